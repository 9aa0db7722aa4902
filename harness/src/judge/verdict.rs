use std::cmp::Reverse;
use std::collections::BTreeSet;

use party::Feature;
use sjmsmdl::{Level, MessageParser};

use super::trial::Trial;
use crate::corpus::Case;
use crate::run::Observations;
use crate::{CaseResult, Verdict};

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
        let trial = trials
            .min_by_key(|trial| {
                (
                    trial.errors().next().map(|first| Reverse(first.checkpoint)),
                    trial.errors().map(|defect| defect.findings.len()).sum::<usize>(),
                )
            })
            .expect("a case has an outcome");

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
            defects: trial.defects,
            ..CaseResult::unjudged(&case.id, verdict, "")
        }
    }
}
