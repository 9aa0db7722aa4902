//! The verdict of a run, and what it covers.

use maud::{Markup, html};

use crate::report::text::{counts, printable, shortfall};
use crate::{SavedResult, Summary};

pub fn verdict(saved: &SavedResult) -> Markup {
    let run = &saved.run;
    let Summary { passed, warned, failed, errored, skipped, known, .. } = run.summary;
    // An excused failure lets a build pass, but it is no conformance.
    let (class, word) = match saved.conforms() {
        Some(true) if known > 0 => ("warned", "Passed, apart from known failures"),
        Some(true) if warned > 0 => ("passed", "Passed, with warnings"),
        Some(true) => ("passed", "Passed"),
        Some(false) => ("failed", "Failed"),
        None => ("errored", "No verdict"),
    };
    let shares = [
        ("passed", passed),
        ("warned", warned),
        ("failed", failed),
        ("errored", errored),
        ("skipped", skipped),
    ];
    let name = |party: &Option<String>| printable(party.as_deref().unwrap_or("the reference"));
    html! {
        div .verdict .(class) {
            strong { (word) }
            p { (counts(run.summary)) @if saved.strict { ". A warning counts as a failure" } }
            @if let Some(shortfall) = shortfall(run) { p { "Incomplete: " (shortfall) } }
            div .bar aria-hidden="true" {
                @for (class, count) in shares {
                    @if count > 0 { span .(class) style={ "flex-grow:" (count) } {} }
                }
            }
        }
        dl .facts {
            div { dt { "Client" } dd { (name(&run.client)) } }
            div { dt { "Provider" } dd { (printable(&run.provider)) } }
            div { dt { "Service" } dd { (name(&run.service)) } }
            div {
                dt { "Run" } dd { (saved.started.format("%F %R UTC")) (format!(", {:.1} s", run.seconds)) }
            }
            div { dt { "Suite" } dd { "sjms " (printable(&saved.sjms)) } }
            @if !saved.filters.is_empty() {
                div { dt { "Only the cases" } dd { code { (printable(&saved.filters.join(" "))) } } }
            }
        }
    }
}
