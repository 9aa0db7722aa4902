//! The verdict of a run, and what it covers.

use maud::{Markup, html};

use crate::report::text::{counts, printable, shortfall};
use crate::{SavedResult, Summary};

pub fn verdict(saved: &SavedResult) -> Markup {
    let run = &saved.run;
    let Summary { passed, warned, failed, errored, skipped, known, .. } = run.summary;
    // An excused failure lets a build pass, but it is no conformance.
    let caveat = ((known > 0).then_some(("warned", "Passed, apart from known failures")))
        .or((warned > 0).then_some(("passed", "Passed, with warnings")));
    let shares = [
        ("passed", passed),
        ("warned", warned),
        ("failed", failed),
        ("errored", errored),
        ("skipped", skipped),
    ];
    let name = |party: &Option<String>| printable(party.as_deref().unwrap_or("the reference"));
    let details = html! {
        p { (counts(run.summary)) @if saved.strict { ". A warning counts as a failure" } }
        @if let Some(shortfall) = shortfall(run) { p { "Incomplete: " (shortfall) } }
        div .bar aria-hidden="true" {
            @for (class, count) in shares {
                @if count > 0 { span .(class) style={ "flex-grow:" (count) } {} }
            }
        }
    };
    let mut facts = vec![
        ("Client", name(&run.client)),
        ("Provider", printable(&run.provider)),
        ("Service", name(&run.service)),
        ("Run", format!("{}, {:.1} s", saved.started.format("%F %R UTC"), run.seconds)),
        ("Suite", format!("sjms {}", printable(&saved.sjms))),
    ];
    facts
        .extend((!saved.filters.is_empty()).then(|| ("Only the cases", printable(&saved.filters.join(" ")))));
    super::banner(saved.conforms(), caveat, &details, &facts)
}
