//! All that a load test found, as it is saved.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Latency, Shape, Threshold};

/// The result of one generator, or of several that are merged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoadResult {
    /// The version of sjms that ran it.
    pub sjms: String,
    /// The plan's file.
    pub plan: String,
    /// The provider's name.
    pub provider: String,
    /// Whether sjms itself answered.
    pub stand_in: bool,
    /// An ID for each generator.
    pub generators: Vec<String>,
    /// Whether a warning counts as a failure.
    pub strict: bool,
    /// Whether it was stopped before its end.
    pub interrupted: bool,
    /// What else cut it short, such as a lost broker.
    pub error: Option<String>,
    /// Those of the plan.
    pub thresholds: Vec<Threshold>,
    /// Those that began.
    pub stages: Vec<StageResult>,
    /// All stages and actions together, over time.
    pub timeline: Timeline,
}

/// One stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StageResult {
    /// What was asked for.
    pub shape: Shape,
    /// When it began.
    pub started: DateTime<Utc>,
    /// 0 for a burst.
    pub planned_seconds: f64,
    /// What its throughput is measured over.
    pub seconds: f64,
    /// For a rate.
    pub arrivals: Option<Arrivals>,
    /// From when each request was due until the generator sent it.
    pub lag: Latency,
    /// The folder with a burst's replies.
    pub saved_in: Option<String>,
    /// Each action that it sends.
    pub actions: Vec<Row>,
}

/// How far a rate was reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrivals {
    /// How many were due.
    pub due: u64,
    /// Of how many the provider took the first request.
    pub made: u64,
    /// Those, divided by the time that they took.
    pub per_second: f64,
    /// How many had to wait because `most-users` were under way.
    pub held: u64,
    /// How many were never begun.
    pub dropped: u64,
    /// How many had actions left when the stage ended.
    pub unfinished: u64,
}

/// One action in one stage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The action's name.
    pub action: String,
    /// Of requests and replies.
    pub counts: BTreeMap<Count, u64>,
    /// From when each request was due until its reply came, or it was given up.
    pub from_schedule: Latency,
    /// The same from when it was sent.
    pub from_send: Latency,
    /// What went wrong.
    pub problems: Vec<Problem>,
}

/// What is counted. Each request that is sent and ends is ok, or has one of the [failures](Self::FAILURES).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Count {
    /// Requests whose turn came.
    Sent,
    /// The reply came in time, conforms and passes the checks. For a one-way request, the provider took it.
    Ok,
    /// No reply came in time.
    TimedOut,
    /// The reply is a fault, and none was expected.
    Fault,
    /// The reply breaks a MUST.
    Violation,
    /// The reply fails a check, or lacks a value to take.
    Mismatch,
    /// The broker declined the request.
    Refused,
    /// The request could not be made, or the reply is past a limit or in a coding that sjms lacks.
    Errored,
    /// Replies that came after their time-out.
    Late,
    /// Further replies to one request.
    Duplicate,
    /// Replies whose correlation ID is that of no request.
    Miscorrelated,
    /// Replies that break a SHOULD.
    Warned,
}

impl Count {
    /// The ways in which a request can fail.
    pub const FAILURES: [Self; 6] =
        [Self::TimedOut, Self::Fault, Self::Violation, Self::Mismatch, Self::Refused, Self::Errored];
}

/// One thing that went wrong, however often.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// What it counts as.
    pub kind: Count,
    /// The rule or the check, or else empty.
    pub about: String,
    /// How often.
    pub count: u64,
    /// The first case.
    pub first: String,
}

/// The run in slices of equal length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    /// When the first began.
    pub started: DateTime<Utc>,
    /// The length of each.
    pub slice_seconds: f64,
    /// In order.
    pub slices: Vec<Slice>,
}

/// The requests that were sent, and those that ended, within one slice of time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is as in `Row`")]
pub struct Slice {
    pub sent: u64,
    pub ok: u64,
    pub failed: u64,
    pub from_schedule: Latency,
}

impl Row {
    pub(super) fn new(action: &str) -> Self {
        Self {
            action: action.into(),
            counts: Count::VARIANTS.iter().map(|kind| (*kind, 0)).collect(),
            ..Self::default()
        }
    }

    /// One of the counts.
    pub fn count(&self, kind: Count) -> u64 {
        self.counts.get(&kind).copied().unwrap_or_default()
    }

    /// The requests that failed in any way.
    pub fn failed(&self) -> u64 {
        Count::FAILURES.into_iter().map(|kind| self.count(kind)).sum()
    }

    /// The throughput in a stage of this length.
    pub fn ok_per_second(&self, seconds: f64) -> f64 {
        if seconds > 0.0 { self.count(Count::Ok) as f64 / seconds } else { 0.0 }
    }

    pub(super) fn tally(&mut self, kind: Count, more: u64) {
        *self.counts.entry(kind).or_default() += more;
    }

    /// `first` is asked only if the problem is new.
    pub(super) fn note(&mut self, kind: Count, about: &str, count: u64, first: impl FnOnce() -> String) {
        match self.problems.iter_mut().find(|known| known.kind == kind && known.about == about) {
            Some(known) => known.count += count,
            None => self.problems.push(Problem { kind, about: about.into(), count, first: first() }),
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        other.counts.iter().for_each(|(kind, count)| self.tally(*kind, *count));
        self.from_schedule.add(&other.from_schedule);
        self.from_send.add(&other.from_send);
        for Problem { kind, about, count, first } in &other.problems {
            self.note(*kind, about, *count, || first.clone());
        }
    }

    /// These rows as one.
    pub fn total<'a>(rows: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut total = Self::new("(all)");
        rows.into_iter().for_each(|row| total.add(row));
        total
    }
}

impl LoadResult {
    /// Everything, in all stages.
    pub fn total(&self) -> Row {
        Row::total(self.stages.iter().flat_map(|stage| &stage.actions))
    }

    /// The saved form, with what follows from it: `summary`, `readings` and `warnings`.
    pub fn to_json(&self) -> serde_json::Value {
        let (mut json, total) = (crate::saved::labelled("load", self), self.total());
        json["summary"] = serde_json::json!(total.counts);
        json["summary"]["failed"] = total.failed().into();
        json["readings"] = serde_json::json!(self.readings());
        json["warnings"] = self.warnings().into();
        json
    }
}
