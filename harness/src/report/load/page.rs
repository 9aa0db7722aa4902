//! The HTML report of one run, or of two side by side.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::chart::{Series, chart, short, steps};
use super::tables::{comparison, counts, figures, problems, remarks, seconds, shortfall, thresholds};
use crate::load::{LoadResult, Row, Shape, Slice};
use crate::report::html::{banner, frame};
use crate::report::text::printable;

/// The name and class of a line, and the value that it shows.
type Line<T> = (&'static str, &'static str, fn(&T, f64) -> Option<f64>);

/// The report of one run, or the comparison of the first with the last.
pub fn html(results: &[LoadResult]) -> String {
    let (title, verdicts, tables) = match results {
        [result] => (
            format!("Load: {}", printable(&result.plan)),
            verdict(result),
            html! {
                (thresholds(result).html("Thresholds"))
                (problems(result).html("Problems"))
                (figures(result).html("Stages"))
                @for remark in remarks(result) { p .quiet { (remark) } }
            },
        ),
        _ => (
            "Load: two runs compared".into(),
            html! { div .runs { @for (number, result) in (1..).zip(results) {
                div { h2 { (number) ". " (printable(&result.plan)) } (verdict(result)) }
            } } },
            html! { @if let [before, .., after] = results { (comparison(before, after).html("From the first to the second")) } },
        ),
    };
    frame(
        "load report",
        &title,
        &verdicts,
        &html! { main { div .charts { (over_time(results)) (against_users(results)) } (tables) } },
    )
}

fn verdict(result: &LoadResult) -> Markup {
    let details = html! {
        p { (counts(result)) @if result.strict { ". A warning counts as a failure" } }
        @if let Some(shortfall) = shortfall(result) { p { "Incomplete: " (shortfall) } }
        @for warning in result.warnings() { p { "Warning, " (printable(&warning)) } }
    };
    let facts = [
        ("Provider", printable(&result.provider)),
        ("Service", if result.stand_in { "a stand-in" } else { "as in the plan" }.into()),
        ("Generators", result.generators.len().to_string()),
        ("Run", format!("{}, {:.1} s", result.timeline.started.format("%F %R UTC"), seconds(result))),
        ("Suite", format!("sjms {}", printable(&result.sjms))),
    ];
    banner(result.conforms(), None, &details, &facts)
}

/// Each line for each run. `points` gives a run's places, each with its figures and their length in seconds.
fn series<T>(
    results: &[LoadResult],
    lines: &[Line<T>],
    points: impl Fn(&LoadResult) -> Vec<(f64, T, f64)>,
) -> Vec<Series> {
    let of_run = |(number, result): (usize, &LoadResult)| {
        let points = points(result);
        lines.iter().map(move |(name, class, value)| Series {
            name: if results.len() > 1 { format!("{name}, run {number}") } else { (*name).into() },
            class: format!("{class}{}", if number < results.len() { " earlier" } else { "" }),
            points: points.iter().map(|(at, figures, seconds)| (*at, value(figures, *seconds))).collect(),
        })
    };
    (1..).zip(results).flat_map(of_run).collect()
}

fn over_time(results: &[LoadResult]) -> Markup {
    let points = |result: &LoadResult| {
        let length = result.timeline.slice_seconds;
        Vec::from_iter(
            (0..)
                .zip(&result.timeline.slices)
                .map(|(index, slice)| ((f64::from(index) + 0.5) * length, slice.clone(), length)),
        )
    };
    let longest =
        results.iter().map(|result| result.timeline.slices.len() as f64 * result.timeline.slice_seconds);
    let marks = Vec::from_iter(steps(longest.fold(0.0, f64::max)).into_iter().map(|at| (at, short(at))));
    let latency: [Line<Slice>; 2] = [
        ("p50", "first", |slice, _| slice.from_schedule.percentile(50.0)),
        ("p99", "second", |slice, _| slice.from_schedule.percentile(99.0)),
    ];
    let throughput: [Line<Slice>; 3] = [
        ("sent", "skipped", |slice, seconds| Some(slice.sent as f64 / seconds)),
        ("failed", "failed", |slice, seconds| Some(slice.failed as f64 / seconds)),
        ("ok", "passed", |slice, seconds| Some(slice.ok as f64 / seconds)),
    ];
    html! {
        (chart("Latency, ms", "over time, in seconds", &marks, &series(results, &latency, points)))
        (chart("Requests a second", "over time, in seconds", &marks, &series(results, &throughput, points)))
    }
}

fn against_users(results: &[LoadResult]) -> Markup {
    // Stages with the same number of users are one point.
    let by_users = |result: &LoadResult| {
        let mut stages = BTreeMap::<usize, Vec<_>>::new();
        for stage in &result.stages {
            if let Shape::Users(users) = stage.shape {
                stages.entry(users).or_default().push(stage);
            }
        }
        Vec::from_iter(stages.into_iter().map(|(users, stages)| {
            (
                users,
                Row::total(stages.iter().flat_map(|stage| &stage.actions)),
                stages.iter().map(|stage| stage.seconds).sum(),
            )
        }))
    };
    let place = |users: usize| (users.max(1) as f64).ln();
    let points = |result: &LoadResult| {
        Vec::from_iter(by_users(result).into_iter().map(|(users, row, seconds)| (place(users), row, seconds)))
    };
    let all = BTreeSet::from_iter(results.iter().flat_map(by_users).map(|(users, ..)| users));
    let marks = Vec::from_iter(
        all.iter().step_by(all.len().div_ceil(6).max(1)).map(|users| (place(*users), users.to_string())),
    );
    let latency: [Line<Row>; 2] = [
        ("p50", "first", |row, _| row.from_schedule.percentile(50.0)),
        ("p99", "second", |row, _| row.from_schedule.percentile(99.0)),
    ];
    let throughput: [Line<Row>; 1] = [("ok", "passed", |row, seconds| Some(row.ok_per_second(seconds)))];
    html! {
        @if !all.is_empty() {
            (chart("Latency, ms", "against users", &marks, &series(results, &latency, points)))
            (chart("Requests a second", "against users", &marks, &series(results, &throughput, points)))
        }
    }
}
