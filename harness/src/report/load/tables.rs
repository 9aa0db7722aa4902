//! The figures, as every format has them.

use strum::VariantArray;

use crate::load::{Arrivals, Count, Latency, LoadResult, Measure, Reading, Row, Shape, StageResult};
use crate::report::Grid;
use crate::report::text::{cut_short, printable, verdict_word};

/// To three digits, or whole.
pub fn figure(value: impl Into<Option<f64>>) -> String {
    let Some(value) = value.into() else { return "-".into() };
    let decimals = if value == 0.0 { 0.0 } else { (2.0 - value.abs().log10().floor()).clamp(0.0, 6.0) };
    format!("{value:.0$}", decimals as usize)
}

pub fn label(number: usize, stage: &StageResult) -> String {
    format!("{number}: {}", stage.shape)
}

/// Each action, and then all together if there are several.
fn rows(stage: &StageResult) -> impl Iterator<Item = Row> {
    stage.actions.iter().cloned().chain((stage.actions.len() > 1).then(|| Row::total(&stage.actions)))
}

pub fn figures(result: &LoadResult) -> Grid {
    let head = [
        "stage",
        "action",
        "sent",
        "failed",
        "ok/s",
        "from due\np50 ms",
        "p90",
        "p99",
        "p99.9",
        "max",
        "from send\np50 ms",
        "p99",
        "max",
    ];
    let mut grid = Grid::new(&head).with_numbers(2..head.len());
    for (number, stage) in (1..).zip(&result.stages) {
        for (index, row) in rows(stage).enumerate() {
            let start = [
                if index == 0 { label(number, stage) } else { String::new() },
                row.action.clone(),
                row.count(Count::Sent).to_string(),
                row.failed().to_string(),
                figure(row.ok_per_second(stage.seconds)),
            ];
            let due = [50.0, 90.0, 99.0, 99.9, 100.0].map(|percent| row.from_schedule.percentile(percent));
            let sent = [50.0, 99.0, 100.0].map(|percent| row.from_send.percentile(percent));
            grid.row(start.into_iter().chain(due.into_iter().chain(sent).map(figure)));
        }
    }
    grid
}

/// What there is to say of a rate or a burst.
pub fn remarks(result: &LoadResult) -> Vec<String> {
    let remark = |(number, stage): (usize, &StageResult)| match (stage.shape, stage.arrivals) {
        (Shape::Rate(target), Some(Arrivals { per_second, unfinished, .. })) => {
            let left = if unfinished > 0 {
                format!(" It ended before {unfinished} had done all their actions.")
            } else {
                String::new()
            };
            Some(format!(
                "Stage {number} reached {} arrivals a second, of a target of {target}.{left}",
                figure(per_second)
            ))
        }
        (Shape::Burst(_), _) => {
            let saved =
                stage.saved_in.as_ref().map(|folder| format!(" The replies are in {}.", printable(folder)));
            let spread = figure(stage.lag.percentile(100.0));
            Some(format!("Stage {number} was released within {spread} ms.{}", saved.unwrap_or_default()))
        }
        _ => None,
    };
    (1..).zip(&result.stages).filter_map(remark).collect()
}

pub fn problems(result: &LoadResult) -> Grid {
    let mut grid = Grid::new(&["stage", "action", "count", "problem", "the first"]).with_numbers(2..3);
    for (number, stage) in (1..).zip(&result.stages) {
        for (row, problem) in
            stage.actions.iter().flat_map(|row| row.problems.iter().map(move |problem| (row, problem)))
        {
            let what = format!("{} {}", problem.kind.to_string().replace('_', " "), problem.about);
            grid.row([
                &label(number, stage),
                &row.action,
                &problem.count.to_string(),
                what.trim(),
                &problem.first,
            ]);
        }
    }
    grid
}

pub fn found(reading: &Reading) -> String {
    match reading.worst_stage {
        Some(stage) => format!("{} in stage {stage}", figure(reading.value)),
        None => "nothing to measure".into(),
    }
}

pub fn thresholds(result: &LoadResult) -> Grid {
    let mut grid = Grid::new(&["", "threshold", "at worst"]);
    for reading in result.readings() {
        grid.row([verdict_word(reading.holds).into(), reading.threshold.to_string(), found(&reading)]);
    }
    grid
}

/// The stages and actions that two runs share, and then those that only one has.
pub fn comparison(before: &LoadResult, after: &LoadResult) -> Grid {
    let mut grid = Grid::new(&["stage", "action", "measure", "1", "2", "change"]).with_numbers(3..6);
    let keyed = |result: &LoadResult| {
        let of_stage = |(number, stage)| {
            rows(stage).map(move |row| ((label(number, stage), row.action.clone()), (row, stage.seconds)))
        };
        Vec::from_iter((1..).zip(&result.stages).flat_map(of_stage))
    };
    let runs = [keyed(before), keyed(after)];
    let new = runs[1].iter().filter(|(key, _)| runs[0].iter().all(|(old, _)| old != key));
    for (key, _) in runs[0].iter().chain(new) {
        let both = runs.each_ref().map(|run| run.iter().find(|(its, _)| its == key).map(|(_, found)| found));
        for (index, measure) in [Measure::OkPerSecond, Measure::P50Ms, Measure::P99Ms, Measure::FailedPercent]
            .into_iter()
            .enumerate()
        {
            let [old, new] = both.map(|found| found.and_then(|(row, seconds)| measure.of(row, *seconds)));
            let change = old
                .zip(new)
                .filter(|(old, _)| *old > 0.0)
                .map(|(old, new)| format!("{:+.0} %", (new / old - 1.0) * 100.0));
            let (stage, action) = if index == 0 { key.clone() } else { Default::default() };
            grid.row([
                stage,
                action,
                measure.to_string(),
                figure(old),
                figure(new),
                change.unwrap_or_default(),
            ]);
        }
    }
    grid
}

/// A row for each run, stage and action.
pub fn csv(results: &[LoadResult]) -> String {
    const PERCENTILES: [(&str, f64); 6] =
        [("p50", 50.0), ("p90", 90.0), ("p95", 95.0), ("p99", 99.0), ("p999", 99.9), ("max", 100.0)];
    let head =
        ["run", "stage", "shape", "target", "achieved_rate", "seconds", "action", "ok_per_second", "failed"]
            .map(String::from);
    let times =
        ["from_schedule", "from_send"].map(|from| PERCENTILES.map(|(name, _)| format!("{from}_{name}_ms")));
    let head = Vec::from_iter(
        head.into_iter().chain(Count::VARIANTS.iter().map(Count::to_string)).chain(times.concat()),
    );
    let mut grid = Grid::new(&Vec::from_iter(head.iter().map(String::as_str)));
    let exact = |value: Option<f64>| value.map(|value| format!("{value:.3}")).unwrap_or_default();
    let percentiles = |latency: &Latency| PERCENTILES.map(|(_, percent)| exact(latency.percentile(percent)));
    for (run, result) in (1..).zip(results) {
        for (number, stage) in (1..).zip(&result.stages) {
            let (shape, target) = match stage.shape {
                Shape::Users(users) => ("users", users.to_string()),
                Shape::Rate(rate) => ("rate", rate.to_string()),
                Shape::Burst(requests) => ("burst", requests.to_string()),
            };
            for row in &stage.actions {
                let start = [
                    format!("{run}"),
                    format!("{number}"),
                    shape.into(),
                    target.clone(),
                    exact(stage.arrivals.map(|arrivals| arrivals.per_second)),
                    exact(Some(stage.seconds)),
                    row.action.clone(),
                    exact(Some(row.ok_per_second(stage.seconds))),
                    row.failed().to_string(),
                ];
                let counts = Count::VARIANTS.iter().map(|kind| row.count(*kind).to_string());
                grid.row(
                    start
                        .into_iter()
                        .chain(counts)
                        .chain(percentiles(&row.from_schedule))
                        .chain(percentiles(&row.from_send)),
                );
            }
        }
    }
    grid.csv()
}

pub fn counts(result: &LoadResult) -> String {
    let total = result.total();
    let (sent, ok, failed) = (total.count(Count::Sent), total.count(Count::Ok), total.failed());
    let others = [Count::Late, Count::Duplicate, Count::Miscorrelated, Count::Warned]
        .map(|kind| (total.count(kind), kind.to_string()));
    let others = [(sent.saturating_sub(ok + failed), "unfinished".into())].into_iter().chain(others);
    let others = others.filter(|(count, _)| *count > 0).map(|(count, word)| format!(", {count} {word}"));
    format!("{sent} sent, {ok} ok, {failed} failed{}", String::from_iter(others))
}

/// Why the run has a hole in it, if it has.
pub fn shortfall(result: &LoadResult) -> Option<String> {
    cut_short(result.error.as_deref(), result.interrupted)
}

pub fn seconds(result: &LoadResult) -> f64 {
    result.stages.iter().map(|stage| stage.seconds).fold(0.0, |sum, seconds| sum + seconds)
}
