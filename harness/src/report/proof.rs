//! What `selftest` found.

use std::fmt::{Result, Write};

use super::text::{printable, verdict_word};
use crate::selftest::Proof;

/// Each flaw of the corpus, and the counts. Only the whole corpus must catch every fault.
pub fn proof(proof: &Proof, is_whole: bool) -> String {
    let mut out = String::new();
    _ = write(&mut out, proof, is_whole);
    printable(&out)
}

fn write(out: &mut String, proof: &Proof, is_whole: bool) -> Result {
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
        verdict_word(Some(proof.holds(is_whole))),
        cases - proof.unproved.len(),
        proof.lenient.len() - strict.len(),
        proof.lenient.len(),
    )
}
