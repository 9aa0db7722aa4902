//! What follows from a result.

use std::collections::HashSet;

use super::{Count, LoadResult, Measure, Reading, Row, Shape, StageResult, Threshold};

/// A generator is behind if one request in a hundred goes out later than this, in milliseconds.
const TOLERATED_LAG: f64 = 20.0;

/// A rate counts as reached from this part of it.
const REACHED: f64 = 0.95;

impl LoadResult {
    /// Whether the thresholds hold. `None` if the run was cut short, the planned load was not applied, or something could
    /// not be measured or judged.
    pub fn conforms(&self) -> Option<bool> {
        let (readings, total) = (self.readings(), self.total());
        if self.is_cut_short() {
            return None;
        }
        let is_warned = total.count(Count::Warned) > 0 || !self.warnings().is_empty();
        if readings.iter().any(|reading| reading.holds == Some(false)) || (self.strict && is_warned) {
            return Some(false);
        }
        let rows = || self.stages.iter().flat_map(|stage| &stage.actions);
        let sent = HashSet::<&str>::from_iter(
            rows().filter(|row| row.count(Count::Sent) > 0).map(|row| &*row.action),
        );
        let was_loaded = !sent.is_empty()
            && rows().all(|row| sent.contains(&*row.action))
            && self.stages.iter().flat_map(|stage| stage.arrivals).all(|arrivals| arrivals.dropped == 0);
        let is_judged = was_loaded && total.count(Count::Errored) == 0;
        (is_judged && readings.iter().all(|reading| reading.holds.is_some())).then_some(true)
    }

    pub(super) fn is_cut_short(&self) -> bool {
        self.interrupted || self.error.is_some()
    }

    /// Each of the plan's thresholds. Where they are silent, nothing may fail or stray, and a breach is listed too.
    pub fn readings(&self) -> Vec<Reading> {
        let of_plan = self.thresholds.iter().map(|threshold| {
            self.worst(threshold.clone(), |number, stage| {
                let rows =
                    Vec::from_iter(stage.actions.iter().filter(|row| threshold.covers(number, &row.action)));
                (!rows.is_empty()).then(|| Row::total(rows))
            })
        });
        let by_default = [Measure::FailedPercent, Measure::StrayPercent].map(|measure| {
            self.worst(Threshold { measure, limit: 0.0, stage: None, action: None }, |number, stage| {
                let is_covered = |row: &Row| {
                    self.thresholds
                        .iter()
                        .any(|given| given.measure == measure && given.covers(number, &row.action))
                };
                Some(Row::total(stage.actions.iter().filter(|row| !is_covered(row))))
            })
        });
        of_plan.chain(by_default.into_iter().filter(|reading| reading.holds == Some(false))).collect()
    }

    fn worst(&self, threshold: Threshold, row_in: impl Fn(usize, &StageResult) -> Option<Row>) -> Reading {
        let values = (1..).zip(&self.stages).filter_map(|(number, stage)| {
            Some((number, threshold.measure.of(&row_in(number, stage)?, stage.seconds)?))
        });
        let (worst_stage, value) =
            values.max_by(|one, other| threshold.excess(one.1).total_cmp(&threshold.excess(other.1))).unzip();
        Reading {
            holds: value.filter(|_| !self.is_cut_short()).map(|value| threshold.excess(value) <= 0.0),
            value,
            worst_stage,
            threshold,
        }
    }

    /// Where the load was not what the plan asks for.
    pub fn warnings(&self) -> Vec<String> {
        let of_stage = |(number, stage): (usize, &StageResult)| {
            let lag = stage.lag.percentile(99.0).filter(|lag| *lag > TOLERATED_LAG).map(|lag| {
                let late = format!("one request in a hundred went out {lag:.0} ms late or more");
                match stage.arrivals.filter(|arrivals| arrivals.held > 0) {
                    Some(_) => format!("arrivals had to wait, since most-users were under way: {late}"),
                    None => {
                        format!("the generator itself is the limit: {late}. Share the load among several")
                    }
                }
            });
            let shortfall = match (stage.shape, stage.arrivals) {
                (Shape::Rate(target), Some(arrivals))
                    if arrivals.dropped > 0
                        || (arrivals.per_second < REACHED * target && !self.is_cut_short()) =>
                {
                    Some(format!(
                        "the rate was not reached: {:.0} a second of {target}, with {} of {} arrivals made",
                        arrivals.per_second, arrivals.made, arrivals.due
                    ))
                }
                _ => None,
            };
            let unsent =
                stage.actions.iter().filter(|row| row.count(Count::Sent) == 0 && !self.is_cut_short());
            let unsent = unsent.map(|row| format!("no user came to send {}", row.action));
            Vec::from_iter(
                shortfall
                    .into_iter()
                    .chain(lag)
                    .chain(unsent)
                    .map(|warning| format!("stage {number}: {warning}")),
            )
        };
        (1..).zip(&self.stages).flat_map(of_stage).collect()
    }
}
