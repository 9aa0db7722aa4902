//! Pieces that every command's output shares.

use anstyle::{AnsiColor, Style};
use sjmsmdl::{Finding, Level};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const GREEN: Style = AnsiColor::Green.on_default().bold();
pub(super) const RED: Style = AnsiColor::Red.on_default().bold();
pub(super) const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

/// Text from a message or a file, with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let is_command = |c: char| {
        (c.is_control() && c != '\n' && c != '\t')
            || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|c| if is_command(c) { c.escape_default().to_string() } else { c.into() }).collect()
}

/// A finding with its rule, as `sjms check` prints it.
pub fn finding(finding: &Finding) -> String {
    let rule = finding.rule;
    let style = match rule.level {
        Level::Error => RED,
        Level::Warning => YELLOW,
        Level::Note => BOLD,
    };
    let facts = [
        Some(format!("section {}", rule.section))
            .filter(|_| rule.section.starts_with(char::is_numeric))
            .or(Some(rule.section.into())),
        rule.assertion.map(String::from),
        rule.subcode.map(|subcode| format!("fault subcode {subcode}")),
        Some(format!("the {} is at fault", rule.party)).filter(|_| rule.level > Level::Note),
    ];
    format!(
        "{style}{}{style:#} {BOLD}{}{BOLD:#}: {}\n  {}\n  {DIM}{}{DIM:#}\n",
        rule.level,
        rule.name,
        printable(&finding.message),
        rule.summary,
        facts.into_iter().flatten().collect::<Vec<_>>().join("; "),
    )
}
