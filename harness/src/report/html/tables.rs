//! The tables that have a column for each result: rules, and the outcomes taken.

use std::collections::BTreeMap;

use maud::{Markup, html};
use sjmsmdl::Rule;

use crate::report::standing::{Row, Status, rows};
use crate::report::text::{printable, section, strength, subject};
use crate::{CaseResult, SavedResult, Verdict};

const CASE_FAILED: &str =
    "“Case failed” means that a case for the rule failed, and no finding names the rule itself.";

pub fn rules(results: &[SavedResult]) -> Markup {
    let rows = rows(results);
    let is_single = results.len() == 1;
    // What is proved wrong comes first, and the rest of one run is folded away.
    let above = |status| rows.partition_point(|row| !is_single || row.statuses().max() > Some(status));
    let (unsettled, calm) = rows.split_at(above(Status::Passed));
    let (wrong, unsettled) = unsettled.split_at(above(Status::CaseFailed));
    let folds = [(unsettled, "With a case that failed or errored"), (calm, "Passed or skipped")];
    let table = |rows: &[Row]| {
        let has_doubt = rows.iter().flat_map(Row::statuses).any(|status| status == Status::CaseFailed);
        let note = Some(CASE_FAILED).filter(|_| has_doubt);
        table("Rule", note, results, &html! { @for row in rows { (rule(row, is_single)) } })
    };
    html! {
        section #rules {
            h2 { "Rules" }
            @if !wrong.is_empty() { (table(wrong)) }
            @for (rows, heading) in folds {
                @if !rows.is_empty() {
                    details .fold { summary { (heading) " (" (rows.len()) ")" } (table(rows)) }
                }
            }
        }
    }
}

fn rule(Row { rule, standings }: &Row, links_to_cases: bool) -> Markup {
    let verdicts: Vec<_> = standings.iter().flatten().map(|it| it.status.verdict().to_string()).collect();
    html! {
        tr data-text={ (rule.name) " " (rule.summary) } data-verdict=(verdicts.join(" ")) {
            th scope="row" {
                @if links_to_cases { a href={ "#text=" (rule.name) } { code { (rule.name) } } }
                @else { code { (rule.name) } }
                " " (source(rule))
                p { (rule.summary) }
            }
            @for standing in standings {
                td {
                    @if let Some(standing) = standing {
                        @let status = standing.status;
                        span .badge .(status.verdict()) .faint[status == Status::CaseFailed] { (status) }
                        p .quiet { (standing) }
                    } @else { span .quiet { "not tested" } }
                }
            }
        }
    }
}

/// How strong a rule is, and where it is written.
pub fn source(rule: &Rule) -> Markup {
    html! {
        span .quiet {
            (strength(rule)) " · "
            (section(rule))
            @if let Some(assertion) = rule.assertion { " · " (assertion) }
        }
    }
}

/// The outcome that a case took. In a failed one it is only the nearest, and so none was taken.
pub fn taken(case: &CaseResult) -> Option<String> {
    case.outcome
        .as_deref()
        .filter(|_| matches!(case.verdict, Verdict::Passed | Verdict::Warned))
        .map(printable)
}

pub fn outcomes(results: &[SavedResult]) -> Markup {
    let mut rows = BTreeMap::new();
    for (column, saved) in results.iter().enumerate() {
        for case in saved.run.cases.iter().filter(|case| case.outcome.is_some()) {
            rows.entry(&case.id).or_insert_with(|| (case, vec![None; results.len()])).1[column] = Some(case);
        }
    }
    let body = html! {
        @for (first, cases) in rows.values() {
            @let verdicts = Vec::from_iter(cases.iter().flatten().map(|case| case.verdict.to_string()));
            tr data-text=(super::case::keywords(first)) data-verdict=(verdicts.join(" ")) {
                th scope="row" { code { (printable(&first.id)) } p { (printable(&first.title)) } }
                @for case in cases {
                    td {
                        @match case.map(|case| (taken(case), case.verdict)) {
                            Some((Some(outcome), _)) => (outcome),
                            Some((None, verdict)) => span .badge .(verdict) { (verdict) },
                            None => span .quiet { "not tested" },
                        }
                    }
                }
            }
        }
    };
    html! {
        @if !rows.is_empty() {
            section #outcomes {
                h2 { "Outcomes taken" }
                (table("Case", Some("In these cases the standard allows several outcomes."), results, &body))
            }
        }
    }
}

fn table(heading: &str, note: Option<&str>, results: &[SavedResult], body: &Markup) -> Markup {
    html! {
        div .scroll {
            @if let Some(note) = note { p .quiet { (note) } }
            table .grid {
                @if results.len() > 1 {
                    thead { tr {
                        th { (heading) }
                        @for (saved, number) in results.iter().zip(1..) {
                            th { (number) ". " (subject(&saved.run)) }
                        }
                    } }
                }
                tbody { (body) }
            }
        }
    }
}
