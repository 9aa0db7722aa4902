//! `selftest`.

use std::fmt::Write;

use sjms::selftest::{Proof, prove};
use sjms::{Suite, Verdict};
use sjmsmdl::Limits;

use crate::args::{CaseArgs, Format};
use crate::run::progress_bar;
use crate::{Error, Exit, input, print, print_json};

pub fn run(cases: &CaseArgs, format: Format, limits: Limits) -> Result<Exit, Error> {
    let corpus = input::corpus(cases)?;
    if corpus.cases().is_empty() {
        return Ok(Exit::NoVerdict);
    }
    // Every fault would seem misjudged by a case that does not pass to begin with.
    let plain = Suite::new().corpus(corpus.clone()).limits(limits).run();
    if let Some(case) =
        plain.cases.iter().find(|case| matches!(case.verdict, Verdict::Failed | Verdict::Errored))
    {
        return Err(
            format!("{} does not pass with the reference parties; `sjms run` says why", case.id).into()
        );
    }
    let progress = progress_bar("runs");
    let proof = prove(corpus, limits, |done, all| {
        progress.set_length(all as u64);
        progress.set_position(done as u64);
    });
    progress.finish_and_clear();
    // A few cases of one's own need not catch every fault; they only need to be proved, and to be fair.
    let is_whole = cases.directories.is_empty() && cases.filter.is_empty();
    let holds = proof.is_sound() && (!is_whole || proof.caught == proof.planted);
    match format {
        Format::Json => print_json(&proof)?,
        Format::Text => print(&sjms::report::printable(&text(&proof, is_whole, holds)?))?,
    }
    Ok(Some(holds).into())
}

fn text(proof: &Proof, is_whole: bool, holds: bool) -> Result<String, std::fmt::Error> {
    let mut out = String::new();
    for fault in &proof.faults {
        if is_whole && fault.caught_by == 0 {
            writeln!(out, "MISSED {}   no case gave {}", fault.name, fault.rule)?;
        }
        if !fault.misjudged.is_empty() {
            writeln!(out, "MISJUDGED {}   by {}", fault.name, fault.misjudged.join(", "))?;
        }
    }
    for id in &proof.unproved {
        writeln!(out, "UNPROVED {id}   no fault planted for a rule that it names gives that rule's finding")?;
    }
    let strict: Vec<_> = proof.lenient.iter().filter(|party| !party.objecting.is_empty()).collect();
    for party in &strict {
        writeln!(out, "TOO STRICT for {}   {}", party.name, party.objecting.join(", "))?;
    }
    let Proof { planted, caught, blamed_right, cases, .. } = proof;
    writeln!(
        out,
        "{}  {planted} faults planted, {caught} caught, {blamed_right} blamed rightly; {} of {cases} cases proved; {} of {} lenient parties pass",
        if holds { "PASS" } else { "FAIL" },
        cases - proof.unproved.len(),
        proof.lenient.len() - strict.len(),
        proof.lenient.len(),
    )?;
    Ok(out)
}
