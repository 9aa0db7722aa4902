//! What a plan demands of the figures.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use sjmsmdl::unknown_name;
use strum::VariantNames;

use super::{Count, Plan, Row};
use crate::toml_file::position;

/// A figure of one stage. Latency counts from the scheduled time.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs, reason = "the percentiles have their names")]
pub enum Measure {
    P50Ms,
    P90Ms,
    P95Ms,
    P99Ms,
    P999Ms,
    MaxMs,
    /// Requests that failed, of those sent. One that errored is no fault of the service, and is left out.
    FailedPercent,
    /// Duplicate and miscorrelated replies, beside the requests sent.
    StrayPercent,
    /// Requests that succeeded. Its limit is the only one that is a least value.
    OkPerSecond,
}

impl Measure {
    /// Its value in a stage of this length. `None` if there is nothing to measure.
    pub(crate) fn of(self, row: &Row, seconds: f64) -> Option<f64> {
        let percent = |part: u64| {
            (row.count(Count::Sent) > 0).then(|| 100.0 * part as f64 / row.count(Count::Sent) as f64)
        };
        match self {
            Self::P50Ms => row.from_schedule.percentile(50.0),
            Self::P90Ms => row.from_schedule.percentile(90.0),
            Self::P95Ms => row.from_schedule.percentile(95.0),
            Self::P99Ms => row.from_schedule.percentile(99.0),
            Self::P999Ms => row.from_schedule.percentile(99.9),
            Self::MaxMs => row.from_schedule.percentile(100.0),
            Self::FailedPercent => percent(row.failed() - row.count(Count::Errored)),
            Self::StrayPercent => percent(row.count(Count::Duplicate) + row.count(Count::Miscorrelated)),
            Self::OkPerSecond => Some(row.ok_per_second(seconds)),
        }
    }
}

/// A limit on one measure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Threshold {
    /// What is limited.
    pub measure: Measure,
    /// The worst value that passes.
    pub limit: f64,
    /// From 1. With none, it holds in each stage.
    pub stage: Option<usize>,
    /// With none, it holds of all actions together.
    pub action: Option<String>,
}

impl Threshold {
    pub(super) fn covers(&self, stage: usize, action: &str) -> bool {
        self.stage.is_none_or(|only| only == stage) && self.action.as_ref().is_none_or(|only| only == action)
    }

    /// How far a value is on the wrong side.
    pub(super) fn excess(&self, value: f64) -> f64 {
        if self.measure == Measure::OkPerSecond { self.limit - value } else { value - self.limit }
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = if self.measure == Measure::OkPerSecond { "least" } else { "most" };
        write!(f, "{} at {side} {}", self.measure, self.limit)?;
        self.action.iter().try_for_each(|action| write!(f, " for {action}"))?;
        self.stage.iter().try_for_each(|stage| write!(f, " in stage {stage}"))
    }
}

/// How a threshold fared.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reading {
    /// Which.
    #[serde(flatten)]
    pub threshold: Threshold,
    /// The worst value. `None` if there was nothing to measure.
    pub value: Option<f64>,
    /// The stage that has it.
    pub worst_stage: Option<usize>,
    /// Whether that is within the limit.
    pub holds: Option<bool>,
}

#[derive(Deserialize)]
#[serde(expecting = "a table of thresholds")]
pub struct Written {
    stage: Option<usize>,
    action: Option<String>,
    #[serde(flatten)]
    limits: BTreeMap<String, toml::Value>,
}

impl Written {
    pub fn read(&self, plan: &Plan) -> Result<Vec<Threshold>, String> {
        let stages = match self.stage {
            None => &plan.stages[..],
            Some(number) => (plan.stages.get(number.wrapping_sub(1)..number))
                .ok_or(format!("the stages have the numbers 1 to {}", plan.stages.len()))?,
        };
        if let Some(name) = &self.action {
            let action = position("action", name, plan.actions.iter().map(|action| &action.name))?;
            if !stages.iter().any(|stage| plan.sends(stage, action)) {
                return Err(format!("{name} is never sent there, so the threshold could not fail"));
            }
        }
        if self.limits.is_empty() {
            return Err(format!("give a limit on one of {}", Measure::VARIANTS.join(", ")));
        }
        let threshold = |(name, limit): (&String, &toml::Value)| {
            let keys = [Measure::VARIANTS, &["stage", "action"]].concat();
            let measure = name.parse().map_err(|_| unknown_name("key", name, &keys))?;
            let limit = limit.clone().try_into().ok().filter(|limit| (0.0..f64::INFINITY).contains(limit));
            let limit = limit.ok_or(format!("{name} is a number, 0 or more"))?;
            Ok(Threshold { measure, limit, stage: self.stage, action: self.action.clone() })
        };
        self.limits.iter().map(threshold).collect()
    }
}
