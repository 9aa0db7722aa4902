//! One exchange held against one allowed outcome: the order of the questions, and the record of the answers.

use party::Failure;
use sjmsmdl::{Content, Description, Difference, Finding, Level, LimitExceeded, Payload, Role, Rule};

use super::Judge;
use crate::corpus::{Case, ClientOutcome, Outcome};
use crate::run::Observations;
use crate::{Checkpoint, Defect, Party, Sighting};

pub struct Trial<'a> {
    pub judge: &'a Judge,
    pub case: &'a Case,
    pub seen: &'a Observations,
    pub outcome: &'a Outcome,
    pub defects: Vec<Defect>,
    pub checkpoints: Vec<(Checkpoint, Sighting)>,
    /// Why the exchange proves nothing, unless a defect shows all the same.
    pub no_verdict: Option<String>,
}

impl<'a> Trial<'a> {
    pub fn hold(judge: &'a Judge, case: &'a Case, seen: &'a Observations, outcome: &'a Outcome) -> Self {
        let mut trial = Self {
            judge,
            case,
            seen,
            outcome,
            defects: Vec::new(),
            checkpoints: Vec::new(),
            no_verdict: None,
        };
        if let Err(limit) = trial.follow() {
            trial.cannot_tell(limit.to_string());
        }
        trial.defects.retain(|defect| defect.level() > Level::Note);
        trial
    }

    fn follow(&mut self) -> Result<(), LimitExceeded> {
        if !self.service_listened() {
            return Ok(());
        }
        if self.outcome.client == Some(ClientOutcome::Refuses) {
            self.client_refused();
            return Ok(());
        }
        let Some(request) = self.request_sent()? else { return Ok(()) };
        self.carried(Party::Client)?;
        self.request_handled()?;
        if self.case.role == Role::Request {
            self.carried(Party::Service)?;
        }
        self.call_ended(request)
    }

    pub fn errors(&self) -> impl Iterator<Item = &Defect> {
        self.defects.iter().filter(|defect| defect.level() == Level::Error)
    }

    /// Whether all has gone as the case intends so far, so that its expectations still apply.
    pub fn is_on_course(&self) -> bool {
        self.errors().next().is_none() && self.no_verdict.is_none()
    }

    /// The record of a party at a checkpoint, begun if need be.
    pub fn defect(&mut self, party: Party, checkpoint: Checkpoint) -> &mut Defect {
        let known =
            self.defects.iter().position(|defect| (defect.party, defect.checkpoint) == (party, checkpoint));
        let index = known.unwrap_or_else(|| {
            self.defects.push(Defect {
                party,
                checkpoint,
                findings: Vec::new(),
                differences: Vec::new(),
                expected: None,
                description: None,
            });
            self.defects.len() - 1
        });
        &mut self.defects[index]
    }

    pub fn blame(
        &mut self,
        party: Party,
        checkpoint: Checkpoint,
        rule: &'static Rule,
        message: impl Into<String>,
    ) {
        self.defect(party, checkpoint).findings.push(rule.broken(message));
    }

    /// Blames a party for findings and differences, if there are any, and keeps the message that they concern.
    pub fn record(
        &mut self,
        party: Party,
        checkpoint: Checkpoint,
        findings: Vec<Finding>,
        differences: Vec<Difference>,
        about: &Description<'_>,
    ) {
        if !(findings.is_empty() && differences.is_empty()) {
            let defect = self.defect(party, checkpoint);
            defect.findings.extend(findings);
            defect.differences.extend(differences);
            defect.description.get_or_insert_with(|| about.to_xml());
        }
    }

    pub fn cannot_tell(&mut self, reason: String) {
        self.no_verdict.get_or_insert(sjmsmdl::mask_text(&reason));
    }

    /// Notes a crash, and says whether there was one. What a crashed party left undone is not held against it.
    pub fn crashed<T>(&mut self, party: Party, ending: &Option<Result<T, Failure>>) -> bool {
        let Some(Err(Failure::Crashed(cause))) = ending else { return false };
        self.cannot_tell(format!("the {party} crashed: {}", cause));
        true
    }

    /// Checks that a party gave its application what it had received.
    pub fn handed_over(
        &mut self,
        party: Party,
        checkpoint: Checkpoint,
        received: &Description<'_>,
        payload: &Payload,
    ) {
        let (message, differences) = match Content::of(payload, &self.judge.parser.limits) {
            _ if received.content.envelope.is_none() => return,
            Err(cause) => (format!("the application got no SOAP envelope: {cause}"), Vec::new()),
            Ok(content) => match content.matching(&received.content) {
                differences if differences.is_empty() => return,
                differences => {
                    (format!("the application did not get what the {party} received"), differences)
                }
            },
        };
        self.record(
            party,
            checkpoint,
            vec![sjmsmdl::rules::PAYLOAD_DELIVERED.broken(message)],
            differences,
            received,
        );
    }
}

/// How a party's work ended, as the second half of a sentence.
pub fn ending<T>(ending: &Option<Result<T, Failure>>) -> String {
    match ending {
        None => "it was still busy when the time ran out".into(),
        Some(Ok(_)) => "it reported success".into(),
        Some(Err(failure)) => failure.to_string(),
    }
}
