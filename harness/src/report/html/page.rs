//! The two pages, and what they share.

use maud::{Markup, PreEscaped, html};

use super::{case, frame, tables, verdict};
use crate::report::text::subject;
use crate::{SavedResult, Verdict};

/// The order in which a reader wants the cases.
const WORST_FIRST: [Verdict; 5] =
    [Verdict::Failed, Verdict::Errored, Verdict::Warned, Verdict::Skipped, Verdict::Passed];

/// The report of one run.
pub fn html(saved: &SavedResult) -> String {
    let results = std::slice::from_ref(saved);
    let cases = WORST_FIRST
        .iter()
        .flat_map(|verdict| saved.run.cases.iter().filter(move |case| case.verdict == *verdict));
    let sections = html! {
        (tables::rules(results))
        section #cases {
            h2 { "Cases" }
            @for (index, result) in cases.enumerate() {
                (case::case(saved, result, index == 0 && result.verdict != Verdict::Passed))
            }
        }
        (tables::outcomes(results))
    };
    page(&subject(&saved.run), &verdict::verdict(saved), &sections)
}

/// The matrix of implementations against rules, with a column for each result.
pub fn html_matrix(results: &[SavedResult]) -> String {
    let verdicts = html! {
        div .runs {
            @for (saved, number) in results.iter().zip(1..) {
                div { h2 { (number) ". " (subject(&saved.run)) } (verdict::verdict(saved)) }
            }
        }
    };
    page(
        "Implementations compared",
        &verdicts,
        &html! { (tables::rules(results)) (tables::outcomes(results)) },
    )
}

fn page(title: &str, verdict: &Markup, sections: &Markup) -> String {
    let body = html! {
        // The script shows it, since it does nothing without one.
        form #filter role="search" hidden {
            input name="text" type="search" placeholder="Filter by rule, case or title" aria-label="Text";
            select name="verdict" aria-label="Verdict" {
                option value="" { "All verdicts" }
                @for verdict in WORST_FIRST { option { (verdict) } }
            }
        }
        main { (sections) p #nothing .quiet hidden { "Nothing matches the filter." } }
        script { (PreEscaped(include_str!("filter.js"))) }
    };
    frame("conformance report", title, verdict, &body)
}
