//! Pieces that every command's output shares.

use anstyle::{AnsiColor, Style};
use sjmsmdl::{Finding, Level, Rule};

use crate::{Defect, RunResult, Summary};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const GREEN: Style = AnsiColor::Green.on_default().bold();
pub(super) const RED: Style = AnsiColor::Red.on_default().bold();
pub(super) const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

/// Text from a message or a file, with nothing left in it that a terminal would obey or XML refuse.
pub fn printable(text: &str) -> String {
    let is_command = |c: char| {
        (c.is_control() && c != '\n' && c != '\t')
            || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
    };
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_command(character) { shown.extend(character.escape_default()) } else { shown.push(character) }
    }
    shown
}

/// A finding with its rule, as `sjms check` prints it.
pub fn finding(finding: &Finding) -> String {
    finding_against(finding, &finding.rule.party)
}

/// The same, with the blame on this party.
pub fn finding_against(finding: &Finding, party: &dyn std::fmt::Display) -> String {
    let rule = finding.rule;
    let style = match rule.level {
        Level::Error => RED,
        Level::Warning => YELLOW,
        Level::Note => BOLD,
    };
    let facts = [
        Some(section(rule)),
        rule.assertion.map(String::from),
        rule.subcode.map(|subcode| format!("fault subcode {subcode}")),
        Some(format!("the {party} is at fault")).filter(|_| rule.level > Level::Note),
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

/// The word for a verdict, which is `None` where there is none.
pub fn verdict_word(conforms: Option<bool>) -> &'static str {
    conforms.map_or("NO VERDICT", |conforms| if conforms { "PASS" } else { "FAIL" })
}

pub(super) fn styled_verdict(conforms: Option<bool>) -> String {
    let style = conforms.map_or(YELLOW, |conforms| if conforms { GREEN } else { RED });
    format!("{style}{}{style:#}", verdict_word(conforms))
}

/// Where a rule is written.
pub(super) fn section(rule: &Rule) -> String {
    let lead = if rule.section.starts_with(char::is_numeric) { "section " } else { "" };
    format!("{lead}{}", rule.section)
}

pub(super) fn at_fault(defect: &Defect) -> String {
    format!("{} at fault, seen at \"{}\"", defect.party, defect.checkpoint)
}

pub(super) fn counts(Summary { passed, warned, failed, errored, skipped, known, fixed }: Summary) -> String {
    let others = [
        (warned, "warned"),
        (failed - known, "failed"),
        (known, "failed as known"),
        (fixed, "listed but passing"),
        (errored, "errored"),
        (skipped, "skipped"),
    ];
    let others =
        others.into_iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!(", {count} {word}"));
    std::iter::once(format!("{passed} passed")).chain(others).collect()
}

pub(super) fn strength(rule: &Rule) -> &'static str {
    match rule.level {
        Level::Error => "MUST",
        Level::Warning => "SHOULD",
        Level::Note => "note",
    }
}

/// The provider, and the parties that are not the reference.
pub(super) fn parties(run: &RunResult) -> String {
    let parties = [
        ("client", run.client.as_ref()),
        ("provider", Some(&run.provider)),
        ("service", run.service.as_ref()),
    ];
    let named = parties.into_iter().filter_map(|(party, name)| Some(format!("{party} {}", printable(name?))));
    named.collect::<Vec<_>>().join(", ")
}

/// What a run put under test, as a heading.
pub(super) fn subject(run: &RunResult) -> String {
    printable(&match (&run.client, &run.service) {
        (Some(client), Some(service)) if client == service => format!("{client} as client and service"),
        (Some(client), Some(service)) => format!("{client} as client, {service} as service"),
        (Some(client), None) => format!("{client} as client"),
        (None, Some(service)) => format!("{service} as service"),
        (None, None) => format!("The reference parties on provider {}", run.provider),
    })
}

/// Why a run has a hole in it, if it has.
pub(super) fn shortfall(run: &RunResult) -> Option<String> {
    let is_empty = run.summary.skipped == run.cases.len();
    cut_short(run.provider_error.as_deref(), run.interrupted).or(is_empty.then(|| "no case ran".into()))
}

/// What ended a run early, if anything did.
pub(super) fn cut_short(error: Option<&str>, interrupted: bool) -> Option<String> {
    error.map(printable).or(interrupted.then(|| "the run was interrupted".into()))
}

/// As in "1 case" and "2 cases".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
