//! One case: a line, which opens to all that is known of it.

use maud::{Markup, html};
use sjmsmdl::{Level, rules};

use super::exchange::exchange;
use super::tables::{source, taken};
use crate::report::standing::touched;
use crate::report::text::{at_fault, printable};
use crate::{CaseResult, Defect, SavedResult, Verdict};

/// How many characters of a message or a log are shown.
const SHOWN: usize = 50_000;

/// What the filter searches.
pub fn keywords(case: &CaseResult) -> String {
    printable(&format!("{} {} {}", case.id, case.title, Vec::from_iter(touched(case)).join(" ")))
}

pub fn case(saved: &SavedResult, case: &CaseResult, is_open: bool) -> Markup {
    let known = case.known_failure.as_deref().and_then(|reason| match case.verdict {
        Verdict::Failed => Some(("known failure", reason)),
        Verdict::Passed | Verdict::Warned => Some(("listed as a known failure, but passing", reason)),
        Verdict::Errored | Verdict::Skipped => None,
    });
    html! {
        details .case data-text=(keywords(case)) data-verdict=(case.verdict) open[is_open] {
            summary {
                span .badge .(case.verdict) { (case.verdict) }
                span {
                    code { (printable(&case.id)) }
                    @if let Some(party) = case.blame { " " span .quiet { (party) " at fault" } }
                    @if let Some((label, _)) = known { " " span .tag { (label) } }
                    span .title { (printable(&case.title)) }
                }
            }
            div .body {
                @if let Some((_, reason)) = known { p { "Listed because: " (printable(reason)) } }
                @if let Some(reason) = &case.reason { p { (printable(reason)) } }
                @if !case.defects.is_empty() { (exchange(case)) }
                @for each in &case.defects { (defect(each)) }
                (expectations(case))
                (evidence(case))
                @if let Some(command) = saved.rerun(case) {
                    h3 { "Rerun" } pre .command { (printable(&command)) }
                }
            }
        }
    }
}

fn defect(defect: &Defect) -> Markup {
    html! {
        h3 .defect { (at_fault(defect)) }
        @for finding in defect.findings.iter().filter(|finding| finding.rule.level > Level::Note) {
            div .finding .(if finding.is_error() { "failed" } else { "warned" }) {
                p { (printable(&finding.message)) }
                p .quiet {
                    code { (finding.rule.name) } " " (source(finding.rule)) br; (finding.rule.summary)
                }
            }
        }
        @if !defect.differences.is_empty() {
            table .differences {
                thead { tr { th { "Where" } th { "Expected" } th { "Got" } } }
                tbody {
                    @for difference in &defect.differences {
                        tr {
                            td {
                                code { (printable(&difference.path)) }
                                @if let Some((file, line)) = defect.expected.as_ref().zip(difference.line) {
                                    p .quiet { (printable(&file.display().to_string())) ":" (line) }
                                }
                            }
                            td data-label="Expected" { code { (printable(&difference.expected)) } }
                            td data-label="Got" { code { (printable(&difference.got)) } }
                        }
                    }
                }
            }
        }
    }
}

fn expectations(case: &CaseResult) -> Markup {
    html! {
        @if !case.rules.is_empty() {
            h3 { "The case tests" }
            ul {
                @for rule in case.rules.iter().copied().flat_map(rules::find) {
                    li { code { (rule.name) } " " (rule.summary) }
                }
            }
        }
        @if !case.allowed.is_empty() {
            h3 { "The standard allows" }
            ul { @for outcome in &case.allowed { li { (printable(outcome)) } } }
            @if let Some(outcome) = taken(case) { p { "Taken: " b { (outcome) } } }
        }
    }
}

fn evidence(case: &CaseResult) -> Markup {
    let judged: Vec<_> = case.defects.iter().filter_map(|it| Some((it, it.description.as_ref()?))).collect();
    html! {
        @if !(judged.is_empty() && case.messages.is_empty() && case.logs.is_empty()) { h3 { "Evidence" } }
        @for (defect, description) in judged {
            (listing(&format!("the message on which the {} was judged", defect.party), description))
        }
        @for message in &case.messages {
            (listing(&format!("the {}", message.checkpoint), &message.description))
        }
        @for log in &case.logs {
            (listing(&format!("the end of the {}'s log", log.party), &log.lines.join("\n")))
        }
    }
}

fn listing(heading: &str, text: &str) -> Markup {
    let shown: String = text.chars().take(SHOWN).collect();
    html! {
        details {
            summary { (heading) }
            pre { (printable(&shown)) }
            @if shown.len() < text.len() { p .quiet { "Cut short here. The JSON result has all of it." } }
        }
    }
}
