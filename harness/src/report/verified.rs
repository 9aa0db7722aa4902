//! The result of `sjms verify`, for a terminal.

use std::fmt::Write;

use super::text::{BOLD, DIM, RED, YELLOW, printable, styled_verdict};
use crate::verify::{Coverage, Delivery, Fidelity, Loss, Refusal, Tally, Verified};

/// A description longer than this is only saved.
const LONGEST_SHOWN: usize = 2_000;

/// The whole report, with styles.
pub fn verified(result: &Verified) -> String {
    let mut out = String::new();
    if let Some(part) = &result.fidelity {
        _ = fidelity(&mut out, part);
    }
    if let Some(part) = &result.delivery {
        _ = delivery(&mut out, part);
    }
    let verdict = styled_verdict(result.conforms());
    let (provider, seed) = (printable(&result.provider), result.seed);
    out + &format!("{verdict}  {}  {DIM}(provider {provider}, seed {seed}){DIM:#}\n", counts(&result.summary))
}

fn counts(tally: &Tally) -> String {
    let shown = tally.counts().into_iter().filter(|(name, count)| *count > 0 || *name == "sent");
    Vec::from_iter(shown.map(|(name, count)| format!("{count} {name}"))).join(", ")
}

fn heading(
    out: &mut String,
    part: &str,
    tally: &Tally,
    seconds: f64,
    no_verdict: Option<&String>,
) -> std::fmt::Result {
    writeln!(out, "{BOLD}{part}{BOLD:#}  {}  {DIM}({seconds:.1} s){DIM:#}", counts(tally))?;
    no_verdict
        .iter()
        .try_for_each(|cause| writeln!(out, "  {YELLOW}no verdict{YELLOW:#}: {}", printable(cause)))
}

fn fidelity(out: &mut String, part: &Fidelity) -> std::fmt::Result {
    heading(out, "Fidelity", &part.summary, part.seconds, part.no_verdict.as_ref())?;
    part.losses.iter().try_for_each(|found| loss(out, found))?;
    if !part.refusals.is_empty() {
        writeln!(out, "\n  Refused at the send call, so nothing was lost:")?;
    }
    for Refusal { reason, count, first } in &part.refusals {
        writeln!(
            out,
            "  {count:6}  {:.300}\n          {DIM}first: {}{DIM:#}",
            printable(reason),
            printable(first)
        )?;
    }
    writeln!(out)
}

fn delivery(out: &mut String, part: &Delivery) -> std::fmt::Result {
    heading(out, "Delivery", &part.summary, part.seconds, part.no_verdict.as_ref())?;
    if !part.schedule.is_empty() {
        writeln!(out, "\n  {DIM}{:12} {:>9} {:>9} {:>9}{DIM:#}", "messages at", "up", "down", "restored")?;
        for Coverage { phase, messages: [up, down, restored] } in part.coverage() {
            writeln!(out, "  {:12} {up:9} {down:9} {restored:9}", phase.to_string())?;
        }
    }
    for alike in part.skipped.chunk_by(|one, other| one.1 == other.1) {
        let faults = Vec::from_iter(alike.iter().map(|(fault, _)| fault.to_string())).join(", ");
        writeln!(out, "  {YELLOW}skipped{YELLOW:#} {faults}: {}", printable(&alike[0].1))?;
    }
    part.notes.iter().try_for_each(|note| writeln!(out, "  note: {}", printable(note)))?;
    part.losses.iter().try_for_each(|found| loss(out, found))?;
    writeln!(out)
}

fn loss(out: &mut String, loss: &Loss) -> std::fmt::Result {
    writeln!(
        out,
        "\n  {RED}{}{RED:#} {BOLD}{}{BOLD:#}: {}, first {}",
        loss.class.to_string().to_uppercase(),
        loss.id,
        loss.count,
        printable(&loss.first)
    )?;
    for difference in loss.differences.iter().take(5) {
        writeln!(
            out,
            "    {}",
            printable(&format!(
                "{:.80}   sent {}   got {}",
                difference.path, difference.expected, difference.got
            ))
        )?;
    }
    match (&loss.case, &loss.reduced) {
        (Some(case), _) => writeln!(out, "    saved as the case {}", printable(&case.display().to_string())),
        (None, Some(reduced)) if reduced.len() <= LONGEST_SHOWN => {
            printable(reduced).lines().try_for_each(|line| writeln!(out, "    {DIM}{line}{DIM:#}"))
        }
        _ => Ok(()),
    }
}
