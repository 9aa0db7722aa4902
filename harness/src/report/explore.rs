//! The reports of an exploration.

use std::time::Duration;

use maud::html;
use quick_junit::TestSuite;

use super::Grid;
use super::html::{banner, frame};
use super::junit::{document, judged};
use super::text::{BOLD, DIM, YELLOW, counted, cut_short, printable, styled_verdict};
use crate::explore::{Comparison, ExploreResult, Failure, Reached, StepResult};

/// Each step with its own checks. What the observers saw is shown only where it is wrong.
fn steps(results: &[StepResult]) -> Grid {
    let mut grid = Grid::new(&["", "step", "check", "expected", "actual", ""]).with_numbers(0..1);
    for (number, result) in results.iter().enumerate() {
        let cells = |check: &Comparison| {
            [
                check.of.clone(),
                if check.expected.is_empty() { "empty text".into() } else { check.expected.clone() },
                check.found().into(),
                if check.holds { "" } else { "WRONG" }.into(),
            ]
        };
        let wrong = result.observations.iter().filter(|check| !check.holds);
        let mut rows = Vec::from_iter(result.checks.iter().chain(wrong).map(cells));
        if rows.is_empty() && number > 0 {
            rows.push(Default::default());
        }
        for (index, row) in rows.into_iter().enumerate() {
            let start =
                if index == 0 { [number.to_string(), result.step.clone()] } else { Default::default() };
            grid.row(start.into_iter().chain(row));
        }
    }
    grid
}

fn origin(result: &ExploreResult, index: usize, failure: &Failure) -> String {
    let count = result.scenarios.iter().filter(|scenario| scenario.failure == Some(index)).count();
    let others = if count > 1 { format!(", and by {} more", count - 1) } else { String::new() };
    let fate = match failure.recurs {
        Some(true) => "",
        Some(false) => " It did not show again with the same steps.",
        None => " It was not shrunk.",
    };
    let unsaved =
        if failure.recurs.is_some() && failure.saved_in.is_none() { " It could not be saved." } else { "" };
    format!(
        "Found by {} at step {}{others}.{fate}{unsaved}",
        printable(&failure.found_by),
        failure.found_after
    )
}

fn told(result: &ExploreResult, index: usize, failure: &Failure) -> String {
    let rerun = failure.rerun.as_ref().map(|command| format!("  rerun: {}\n", printable(command)));
    format!(
        "{} {BOLD}{}{BOLD:#}\n\n{}  {}\n{}\n",
        styled_verdict(Some(false)),
        printable(&failure.symptom),
        steps(&failure.results).text(),
        origin(result, index, failure),
        rerun.unwrap_or_default()
    )
}

fn kinds(result: &ExploreResult) -> Grid {
    let mut grid = Grid::new(&["kind", "scenarios", "steps", "failed"]).with_numbers(1..4);
    let kind = |name: &str| name.split('/').next().unwrap_or_default().to_owned();
    for all in result.scenarios.chunk_by(|one, next| kind(&one.name) == kind(&next.name)) {
        let counts = [
            all.len(),
            all.iter().map(|it| it.steps).sum(),
            all.iter().filter(|it| it.failure.is_some()).count(),
        ];
        grid.row([kind(&all[0].name)].into_iter().chain(counts.map(|count| count.to_string())));
    }
    grid
}

fn coverage(result: &ExploreResult) -> String {
    let part = |Reached { reached, of }, what| {
        format!("{reached}{} {what}", of.map(|all| format!(" of {all}")).unwrap_or_default())
    };
    let parts = [
        part(result.coverage.states, "states"),
        part(result.coverage.transitions, "transitions"),
        part(result.coverage.rejections, "rejections"),
    ];
    let caveat =
        if result.coverage.states.of.is_none() { ", of a model that is too large to count" } else { "" };
    format!("Covered, for one user: {}{caveat}.", parts.join(", "))
}

fn counts(result: &ExploreResult) -> String {
    let unplayed = result.planned.saturating_sub(result.scenarios.len());
    let unplayed = if unplayed > 0 { format!(", {unplayed} not played") } else { String::new() };
    format!("{}, {} failed{unplayed}", counted(result.scenarios.len(), "scenario"), result.failed())
}

/// For a terminal. With `verbose`, it has the steps of the named scenarios that pass too.
pub fn text(result: &ExploreResult, verbose: bool) -> String {
    let named = result
        .scenarios
        .iter()
        .filter(|scenario| verbose && scenario.failure.is_none() && !scenario.results.is_empty());
    let named = named.map(|it| {
        format!("{} {}\n\n{}", styled_verdict(Some(true)), printable(&it.name), steps(&it.results).text())
    });
    let failures = result.failures.iter().enumerate().map(|(index, failure)| told(result, index, failure));
    let warnings = result.warnings.iter().map(|(rule, first)| {
        format!("{YELLOW}warning{YELLOW:#} {}\n\n", printable(&format!("{rule}: {first}")))
    });
    format!(
        "{}{}{}\n\n{}  {}{}  {DIM}(provider {}, seed {}, {:.2} s){DIM:#}\n",
        String::from_iter(named.chain(failures).chain(warnings)),
        kinds(result).text(),
        coverage(result),
        styled_verdict(result.conforms()),
        cut_short(result.error.as_deref(), result.interrupted).map_or("", |_| "cut short after "),
        counts(result),
        printable(&result.provider),
        result.seed,
        result.seconds
    )
}

/// A test for each scenario, and one for the run as a whole.
pub fn junit(results: &[ExploreResult]) -> String {
    document(results.iter().map(|result| {
        let mut suite = TestSuite::new(printable(&result.model));
        suite
            .set_timestamp(result.started)
            .set_time(Duration::try_from_secs_f64(result.seconds).unwrap_or_default());
        suite.set_system_out(coverage(result));
        for scenario in &result.scenarios {
            let failure = scenario.failure.and_then(|index| Some((index, result.failures.get(index)?)));
            let (message, details) =
                failure.map(|(index, it)| (it.symptom.clone(), told(result, index, it))).unwrap_or_default();
            suite.add_test_case(judged(
                "sjms explore",
                &scenario.name,
                Some(scenario.failure.is_none()),
                &message,
                &details,
            ));
        }
        let message = cut_short(result.error.as_deref(), result.interrupted).unwrap_or(counts(result));
        suite.add_test_case(judged(
            "sjms explore",
            "the run",
            result.conforms(),
            &message,
            &text(result, false),
        ));
        suite
    }))
}

/// One file that needs no other.
pub fn html(result: &ExploreResult) -> String {
    let details = html! {
        p { (counts(result)) @if result.strict { ". A warning counts as a failure" } }
        p { (coverage(result)) }
        @if let Some(cause) = cut_short(result.error.as_deref(), result.interrupted) { p { "Incomplete: " (cause) } }
        @for (rule, first) in &result.warnings { p { "Warning, " (printable(&format!("{rule}: {first}"))) } }
    };
    let facts = [
        ("Provider", printable(&result.provider)),
        ("Seed", result.seed.to_string()),
        ("Requests", result.requests.to_string()),
        ("Run", format!("{}, {:.1} s", result.started.format("%F %R UTC"), result.seconds)),
        ("Suite", format!("sjms {}", printable(&result.sjms))),
    ];
    let body = html! { main {
        @for (index, failure) in result.failures.iter().enumerate() {
            h2 { span .badge .failed { "failed" } " " (printable(&failure.symptom)) }
            (steps(&failure.results).html(""))
            p .quiet { (origin(result, index, failure)) }
            @if let Some(command) = &failure.rerun { pre .command { (printable(command)) } }
        }
        (kinds(result).html("Scenarios"))
        @for scenario in result.scenarios.iter().filter(|scenario| !scenario.results.is_empty()) {
            details .fold { summary { (printable(&scenario.name)) } (steps(&scenario.results).html("")) }
        }
    } };
    frame(
        "exploration",
        &format!("Explored: {}", printable(&result.model)),
        &banner(result.conforms(), None, &details, &facts),
        &body,
    )
}
