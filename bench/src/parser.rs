//! Times describe + serialise + match, beside a warm JVM that does the same work in the same run.

use std::error::Error;
use std::hint::black_box;

use sjmsmdl::roxmltree::Document;

use crate::jdk::Jdk;
use crate::median;
use crate::pipeline::{Pipeline, rate};
use crate::shapes::Shape;

/// The sides take turns, so that a busy moment of the machine hits them alike. The median counts.
const ROUNDS: usize = 7;
const ROUND_SECONDS: f64 = 0.4;

pub fn print_table(class_path: &str) -> Result<(), Box<dyn Error>> {
    println!("Describe + serialise + match, in messages per CPU-second\n");
    println!("| Envelope | Expected one | sjms | JAXP | Ratio | roxmltree alone | Lean JAXP | Ratio |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for shape in Shape::orders() {
        print_row(class_path, &shape, "identical", &shape.payload.envelope)?;
        print_row(class_path, &shape, "other prefixes", &shape.with_other_prefixes())?;
    }
    for shape in Shape::unusual() {
        print_row(class_path, &shape, "other prefixes", &shape.with_other_prefixes())?;
    }
    Ok(())
}

fn print_row(class_path: &str, shape: &Shape, kind: &str, expected: &str) -> Result<(), Box<dyn Error>> {
    let (ours, sent) =
        (Pipeline::new(shape, expected)?, shape.message().body.data().cloned().unwrap_or_default());
    let mut theirs =
        [Jdk::start(class_path, "dom", &sent, expected)?, Jdk::start(class_path, "lean", &sent, expected)?];
    let mut rates = [const { Vec::new() }; 4];
    for _ in 0..ROUNDS {
        rates[0].push(ours.rate(ROUND_SECONDS));
        rates[1].push(theirs[0].rate(ROUND_SECONDS)?);
        rates[2].push(theirs[1].rate(ROUND_SECONDS)?);
        rates[3].push(rate(ROUND_SECONDS, || _ = black_box(Document::parse(&shape.payload.envelope))));
    }
    let [sjms, dom, lean, tree] = rates.map(median);
    let [ratio, lean_ratio, ceiling] = [sjms / dom, sjms / lean, tree / dom];
    println!(
        "| {} | {kind} | {sjms:.0} | {dom:.0} | {ratio:.1} | {ceiling:.1} | {lean:.0} | {lean_ratio:.1} |",
        shape.name
    );
    Ok(())
}
