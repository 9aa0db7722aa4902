//! Implementations against rules, on a terminal.

use super::standing::{Standing, rows};
use super::terminal::conclusion;
use super::text::{BOLD, DIM, GREEN, RED, YELLOW, strength};
use crate::{SavedResult, Verdict};

/// A row for each rule and a numbered column for each result, then each result's verdict.
pub fn matrix(results: &[SavedResult]) -> String {
    let rows = rows(results);
    let name_width = rows.iter().map(|row| row.rule.name.len()).max().unwrap_or(0);
    let widths: Vec<_> = (0..results.len())
        .map(|column| rows.iter().map(|row| words(row.standings[column].as_ref()).len()).max().unwrap_or(0))
        .collect();

    let numbers: String =
        widths.iter().zip(1..).map(|(width, number)| format!("  {number:<width$}")).collect();
    let mut out = format!("{BOLD}{:name_width$}  level {}{BOLD:#}\n", "rule", numbers.trim_end());
    for row in &rows {
        out += &format!("{:name_width$}  {:6}", row.rule.name, strength(row.rule));
        let mut padding = 0;
        for (standing, width) in row.standings.iter().zip(&widths) {
            let style = match standing.as_ref().map(|standing| standing.status.verdict()) {
                Some(Verdict::Passed) => GREEN,
                Some(Verdict::Warned) => YELLOW,
                Some(Verdict::Failed | Verdict::Errored) => RED,
                Some(Verdict::Skipped) | None => DIM,
            };
            let words = words(standing.as_ref());
            out += &format!("{:padding$}  {style}{words}{style:#}", "");
            padding = width - words.len();
        }
        out.push('\n');
    }
    out.push('\n');
    out.extend(results.iter().zip(1..).map(|(saved, number)| format!("{number}  {}\n", conclusion(saved))));
    out
}

fn words(standing: Option<&Standing>) -> String {
    standing.map_or("-".into(), |standing| format!("{} ({standing})", standing.status))
}
