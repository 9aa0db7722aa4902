//! For a terminal, and for CI systems.

use quick_junit::TestSuite;

use super::tables::{comparison, counts, figures, found, problems, remarks, seconds, shortfall, thresholds};
use crate::load::LoadResult;
use crate::report::junit::{document, judged};
use crate::report::text::{DIM, YELLOW, printable, styled_verdict};

/// The report of one run, or the comparison of the first with the last.
pub fn text(results: &[LoadResult]) -> String {
    let paragraph =
        |lines: Vec<String>| if lines.is_empty() { String::new() } else { lines.join("\n") + "\n\n" };
    let warnings = |result: &LoadResult, lead: &str| {
        paragraph(
            result
                .warnings()
                .iter()
                .map(|warning| format!("{YELLOW}warning{YELLOW:#} {lead}{}", printable(warning)))
                .collect(),
        )
    };
    match results {
        [before, .., after] => {
            let runs = [(1, before), (2, after)];
            let warned = runs.map(|(number, result)| warnings(result, &format!("run {number}, ")));
            let ends = runs.map(|(number, result)| format!("{number}  {}", conclusion(result)));
            comparison(before, after).text() + &warned.concat() + &ends.concat()
        }
        _ => String::from_iter(results.iter().flat_map(|result| {
            let tables = [problems(result).text(), thresholds(result).text()].concat();
            [
                figures(result).text(),
                paragraph(remarks(result)),
                tables,
                warnings(result, ""),
                conclusion(result),
            ]
        })),
    }
}

fn conclusion(result: &LoadResult) -> String {
    let cut_short = shortfall(result).map(|_| "cut short after ").unwrap_or_default();
    let service = if result.stand_in { ", a stand-in as service" } else { "" };
    let generators = match result.generators.len() {
        1 => String::new(),
        several => format!(", {several} generators"),
    };
    format!(
        "{}  {cut_short}{}  {DIM}(provider {}{service}{generators}, {:.2} s){DIM:#}\n",
        styled_verdict(result.conforms()),
        counts(result),
        printable(&result.provider),
        seconds(result)
    )
}

/// A test for each threshold, and one for the run as a whole.
pub fn junit(results: &[LoadResult]) -> String {
    document(results.iter().map(|result| {
        let mut suite = TestSuite::new(printable(&result.plan));
        suite.set_timestamp(result.timeline.started);
        for reading in result.readings() {
            suite.add_test_case(judged(
                "sjms load",
                &reading.threshold.to_string(),
                reading.holds,
                &found(&reading),
                "",
            ));
        }
        let (message, whole) =
            (shortfall(result).unwrap_or(counts(result)), text(std::slice::from_ref(result)));
        suite.add_test_case(judged("sjms load", "the run", result.conforms(), &message, &whole));
        suite
    }))
}
