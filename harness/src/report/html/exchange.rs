//! An exchange, drawn as its three parties with the four checkpoints between them.

use maud::{Markup, html};

use crate::{CaseResult, Checkpoint, Party, Sighting, Verdict};

/// Each checkpoint with its place in the drawing.
const PLACES: [(Checkpoint, &str); 4] = [
    (Checkpoint::RequestSent, "out near"),
    (Checkpoint::RequestReceived, "out far"),
    (Checkpoint::ResponseSent, "back far"),
    (Checkpoint::ResponseReceived, "back near"),
];

pub fn exchange(case: &CaseResult) -> Markup {
    let tone = if case.verdict == Verdict::Failed { "failed" } else { "warned" };
    html! {
        div .exchange {
            @for party in [Party::Client, Party::Provider, Party::Service] {
                @if case.blame == Some(party) { div .party .(party) .(tone) { (party) small { "at fault" } } }
                @else if case.blame == Some(Party::ServiceOrProvider) && party != Party::Client {
                    div .party .(party) .(tone) { (party) small { "may be at fault" } }
                }
                @else { div .party .(party) { (party) } }
            }
            @for (at, place) in PLACES { (checkpoint(case, at, place, tone)) }
        }
    }
}

fn checkpoint(case: &CaseResult, at: Checkpoint, place: &str, fault_tone: &str) -> Markup {
    let seen = case.checkpoints.iter().find(|(checkpoint, _)| *checkpoint == at).map(|(_, seen)| *seen);
    let is_fault = case.blamed_defect().is_some_and(|defect| defect.checkpoint == at);
    let tone = match seen {
        _ if is_fault => fault_tone,
        Some(Sighting::Differs | Sighting::Changed) => "failed",
        Some(Sighting::Conforms | Sighting::SameAsSent) => "passed",
        Some(Sighting::Injected | Sighting::Nothing) | None => "skipped",
    };
    let words = match seen {
        // Good news alone would read oddly in the colour of a fault.
        Some(seen @ (Sighting::Conforms | Sighting::SameAsSent)) if is_fault => {
            format!("{seen}, but see below")
        }
        Some(seen) => seen.to_string(),
        None if case.messages.iter().any(|message| message.checkpoint == at) => "not judged".into(),
        None => "not reached".into(),
    };
    html! {
        div .checkpoint .(place) .(tone) .empty[seen.is_none_or(|seen| seen == Sighting::Nothing)] {
            span { (at) } i {} small { (words) }
        }
    }
}
