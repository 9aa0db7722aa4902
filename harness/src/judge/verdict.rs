use std::cmp::Reverse;
use std::collections::BTreeSet;

use party::Feature;
use sjmsmdl::{Level, MessageParser};

use super::trial::Trial;
use crate::corpus::{Case, ClientOutcome, Response, ServiceOutcome};
use crate::run::Observations;
use crate::{CaseResult, Checkpoint, Party, Verdict};

/// What judging needs besides the case and the observations.
pub struct Judge {
    pub parser: MessageParser,
    pub client_features: BTreeSet<Feature>,
    pub service_features: BTreeSet<Feature>,
}

impl Judge {
    pub fn judge(&self, case: &Case, seen: &Observations) -> CaseResult {
        match &seen.provider_error {
            Some(error @ jms::Error::CannotCarry(_)) => {
                return CaseResult::unjudged(&case.id, Verdict::Skipped, error);
            }
            Some(error) => return CaseResult::unjudged(&case.id, Verdict::Errored, error),
            None if seen.receipts_in_time.is_some_and(|count| count < seen.receipts.len()) => {
                let reason = "the provider delivered a message only after the time-out";
                return CaseResult::unjudged(&case.id, Verdict::Errored, reason);
            }
            None => {}
        }
        // The outcome that fits, or else the one that the exchange followed furthest.
        let trials = case.outcomes.iter().map(|outcome| Trial::hold(self, case, seen, outcome));
        let trial = trials.min_by_key(distance).expect("a case has an outcome");

        let first_at =
            |level| trial.defects.iter().find(|defect| defect.level() == level).map(|defect| defect.party);
        let (verdict, blame) = match (first_at(Level::Error), first_at(Level::Warning)) {
            (Some(party), _) => (Verdict::Failed, Some(party)),
            _ if trial.no_verdict.is_some() => (Verdict::Errored, None),
            (None, Some(party)) => (Verdict::Warned, Some(party)),
            (None, None) => (Verdict::Passed, None),
        };
        let has_choice = case.outcomes.len() > 1;
        CaseResult {
            blame,
            reason: trial.no_verdict,
            outcome: trial.outcome.name.clone().filter(|_| has_choice),
            allowed: case.outcomes.iter().filter(|_| has_choice).map(ToString::to_string).collect(),
            checkpoints: trial.checkpoints,
            messages: if verdict == Verdict::Failed { self.snapshots(case, seen) } else { Vec::new() },
            defects: trial.defects,
            ..CaseResult::unjudged(&case.id, verdict, "")
        }
    }
}

/// How far the client and the service were from an outcome: first by whether they took another road altogether,
/// then by how early they left this one. What the provider did is the same on every road.
fn distance(trial: &Trial<'_>) -> (bool, bool, Option<Reverse<Checkpoint>>, usize) {
    let Trial { seen, outcome, .. } = trial;
    let has_sent = |party| seen.sent_by(party).next().is_some();
    let took_another_road = [
        outcome.client.map(|client| (client == ClientOutcome::Refuses) == has_sent(Party::Client)),
        outcome
            .client
            .map(|client| (client == ClientOutcome::Succeeds) != matches!(seen.client, Some(Ok(_)))),
        outcome.service.map(|service| (service == ServiceOutcome::Delivers) == seen.deliveries.is_empty()),
        outcome
            .response
            .as_ref()
            .map(|response| matches!(response, Response::Silence) == has_sent(Party::Service)),
    ];
    let errors = || trial.errors().filter(|defect| defect.party != Party::Provider);
    let first = errors().next().map(|first| Reverse(first.checkpoint));
    (
        first.is_some(),
        took_another_road.contains(&Some(true)),
        first,
        errors().map(|defect| defect.findings.len()).sum(),
    )
}
