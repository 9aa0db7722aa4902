//! Times describe + serialise + match, beside a warm JVM that does the same work in the same run.

use std::error::Error;

use crate::jdk::Jdk;
use crate::pipeline::Pipeline;
use crate::{envelopes, median};

/// The sides take turns, so that a busy moment of the machine hits them alike. The median counts.
const ROUNDS: usize = 7;
const ROUND_SECONDS: f64 = 0.4;

pub fn print_table(class_path: &str) -> Result<(), Box<dyn Error>> {
    println!("Describe + serialise + match, in messages per CPU-second\n");
    println!("| Envelope | Expected one | sjms | JAXP | Ratio | Lean JAXP | Ratio |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for (label, size) in [("1 KB", 1_000), ("100 KB", 100_000), ("1 MB", 1_000_000)] {
        let sent = envelopes::order(size, "soap", "o");
        for (kind, expected) in [
            ("identical", sent.clone()),
            ("other prefixes", envelopes::with_prefixes(&sent, ["soap", "o"], ["env", "ns1"])),
        ] {
            let ours = Pipeline::new(&sent, &expected)?;
            let mut theirs = [
                Jdk::start(class_path, "dom", &sent, &expected)?,
                Jdk::start(class_path, "lean", &sent, &expected)?,
            ];
            let mut rates = [const { Vec::new() }; 3];
            for _ in 0..ROUNDS {
                rates[0].push(ours.rate(ROUND_SECONDS));
                rates[1].push(theirs[0].rate(ROUND_SECONDS)?);
                rates[2].push(theirs[1].rate(ROUND_SECONDS)?);
            }
            let [sjms, dom, lean] = rates.map(median);
            println!(
                "| {label} | {kind} | {sjms:.0} | {dom:.0} | {:.1} | {lean:.0} | {:.1} |",
                sjms / dom,
                sjms / lean
            );
        }
    }
    Ok(())
}
