//! All that an exploration found, as it is saved.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::Comparison;

/// The result of one run of a model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ExploreResult {
    /// The version of sjms that ran it.
    pub sjms: String,
    /// The model's file.
    pub model: String,
    /// The provider's name.
    pub provider: String,
    /// What decided the scenarios.
    pub seed: u64,
    /// When it began.
    pub started: DateTime<Utc>,
    /// How long it took, the shrinking included.
    pub seconds: f64,
    /// Whether a warning counts as a failure.
    pub strict: bool,
    /// Whether it was stopped from outside.
    pub interrupted: bool,
    /// What else cut it short, such as a lost broker or an adapter that died.
    pub error: Option<String>,
    /// How many scenarios were generated.
    pub planned: usize,
    /// Those that were played to their end, or to a failure.
    pub scenarios: Vec<ScenarioResult>,
    /// How many requests were sent, those of the observers and of the shrinking included.
    pub requests: u64,
    /// How much of the model the steps that passed have reached.
    pub coverage: Coverage,
    /// One for each symptom.
    pub failures: Vec<Failure>,
    /// The first finding of each SHOULD that a reply has broken, by rule, and each kill that could not be confirmed.
    pub warnings: BTreeMap<String, String>,
}

/// One scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScenarioResult {
    /// Its kind, a slash, and a name or number.
    pub name: String,
    /// How many steps were taken.
    pub steps: usize,
    /// Its place among the failures, if it failed.
    pub failure: Option<usize>,
    /// What each step showed, if it is a named one.
    pub results: Vec<StepResult>,
}

/// One step, or the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepResult {
    /// In words.
    pub step: String,
    /// On its own reply.
    pub checks: Vec<Comparison>,
    /// On the replies to the observers that followed it.
    pub observations: Vec<Comparison>,
}

/// One way in which the services differ from the model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// The check that failed.
    pub symptom: String,
    /// The first scenario that showed it.
    pub found_by: String,
    /// How many steps that took.
    pub found_after: usize,
    /// Whether it showed again when the same steps were played once more. `None` if they were not.
    pub recurs: Option<bool>,
    /// The shortest scenario that was found to show it, from its start.
    pub results: Vec<StepResult>,
    /// The file that has that scenario.
    pub saved_in: Option<String>,
    /// The shell command that plays it again.
    pub rerun: Option<String>,
}

/// The states of one user, the transitions between them, and the actions that must be refused in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is named above")]
pub struct Coverage {
    pub states: Reached,
    pub transitions: Reached,
    pub rejections: Reached,
}

/// A part of a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reached {
    /// How many.
    pub reached: usize,
    /// `None` if the model is too large to count them.
    pub of: Option<usize>,
}

impl StepResult {
    pub(super) fn new(step: String, checks: Vec<Comparison>, observations: Vec<Comparison>) -> Self {
        Self { step, checks, observations }
    }

    /// Whether all was as the model says.
    pub fn holds(&self) -> bool {
        self.checks.iter().chain(&self.observations).all(|check| check.holds)
    }
}

impl ExploreResult {
    /// How many scenarios failed.
    pub fn failed(&self) -> usize {
        self.scenarios.iter().filter(|scenario| scenario.failure.is_some()).count()
    }

    /// How many steps the scenarios took.
    pub fn steps(&self) -> usize {
        self.scenarios.iter().map(|scenario| scenario.steps).sum()
    }

    /// Whether the services are as the model says. `None` if the run had no scenario, was interrupted, or ended in an
    /// error before any failure had shown twice.
    pub fn conforms(&self) -> Option<bool> {
        let is_sound = self.failures.is_empty() && (!self.strict || self.warnings.is_empty());
        let is_settled =
            self.error.is_none() || self.failures.iter().any(|failure| failure.recurs == Some(true));
        (!self.interrupted && is_settled && !self.scenarios.is_empty()).then_some(is_sound)
    }

    /// The saved form, with its `summary`.
    pub fn to_json(&self) -> serde_json::Value {
        let mut json = crate::saved::labelled("explore", self);
        json["summary"] = serde_json::json!({ "scenarios": self.scenarios.len(), "failed": self.failed(), "steps": self.steps() });
        json
    }
}
