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
    let fault_at = case.blamed_defect().map(|defect| defect.checkpoint);
    html! {
        div .exchange {
            @for party in [Party::Client, Party::Provider, Party::Service] {
                @if case.blame == Some(party) { div .party .(party) .(tone) { (party) small { "at fault" } } }
                @else { div .party .(party) { (party) } }
            }
            @for (checkpoint, place) in PLACES {
                @let seen = case.checkpoints.iter().find(|(at, _)| *at == checkpoint).map(|(_, seen)| *seen);
                @let class = match seen {
                    _ if fault_at == Some(checkpoint) => tone,
                    Some(Sighting::Differs | Sighting::Changed) => "failed",
                    Some(Sighting::Conforms | Sighting::SameAsSent) => "passed",
                    Some(Sighting::Injected | Sighting::Nothing) | None => "skipped",
                };
                div .checkpoint .(place) .(class) .empty[seen.is_none_or(|seen| seen == Sighting::Nothing)] {
                    span { (checkpoint) }
                    i {}
                    small {
                        @match seen {
                            // The carrying was right, so the words must not seem to blame it.
                            Some(Sighting::SameAsSent) if fault_at == Some(checkpoint) => "same as sent, then mishandled",
                            Some(Sighting::Conforms) if fault_at == Some(checkpoint) => "see below",
                            Some(seen) => (seen),
                            None => "not reached",
                        }
                    }
                }
            }
        }
    }
}
