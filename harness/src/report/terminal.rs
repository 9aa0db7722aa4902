//! The report of a run on a terminal. It has ANSI styles, which `anstream` strips where they do not belong.

use std::collections::BTreeMap;
use std::fmt::{Result, Write};

use anstyle::Style;
use sjmsmdl::{Level, Rule, rules};

use super::text::{
    BOLD, DIM, GREEN, RED, YELLOW, at_fault, counts, parties, printable, strength, styled_verdict,
};
use crate::{CaseResult, Defect, RunResult, SavedResult, Verdict};

/// How much of an offending message is shown. The JSON report has all of it.
const MESSAGE_LINES: usize = 40;
const MESSAGE_WIDTH: usize = 200;

/// The choices in rendering a run for a terminal.
#[derive(Clone, Debug, Default)]
pub struct Terminal {
    /// Whether to list the cases that passed, too.
    pub verbose: bool,
}

fn label(case: &CaseResult) -> (Style, &'static str) {
    match case.verdict {
        Verdict::Passed => (GREEN, "PASS"),
        Verdict::Warned => (YELLOW, "WARN"),
        Verdict::Failed => (RED, "FAIL"),
        Verdict::Errored => (RED, "ERROR"),
        Verdict::Skipped => (DIM, "SKIP"),
    }
}

impl Terminal {
    /// Every case that needs attention, then the counts.
    pub fn render(&self, saved: &SavedResult) -> String {
        let mut out = String::new();
        self.write(&mut out, saved).expect("writing to a string cannot fail");
        out
    }

    fn write<'a>(&self, out: &mut String, saved: &'a SavedResult) -> Result {
        let run = &saved.run;
        // Cases without a verdict often share their reason, which is then told once.
        let shared = |case: &'a CaseResult| {
            Some((
                label(case).1,
                case.reason.as_ref().filter(|_| !self.verbose && case.verdict != Verdict::Failed)?,
            ))
        };
        let mut untold = BTreeMap::new();
        for reason in run.cases.iter().filter_map(shared) {
            *untold.entry(reason).or_insert(0) += 1;
        }
        for case in run.cases.iter().filter(|case| case.reason.is_none() || case.reason != run.provider_error)
        {
            let Some(count) = shared(case).map_or(Some(1), |reason| untold.remove(&reason)) else { continue };
            let id = printable(&case.id);
            match (case.verdict, &case.known_failure) {
                (Verdict::Failed, Some(reason)) if !self.verbose => {
                    writeln!(out, "{DIM}KNOWN {id}   {}{DIM:#}", printable(reason))?
                }
                (Verdict::Passed | Verdict::Warned, Some(_)) => {
                    writeln!(
                        out,
                        "{RED}FIXED{RED:#} {BOLD}{id}{BOLD:#}   it passes, so take it off the known failures"
                    )?;
                }
                (Verdict::Passed, None) if !self.verbose => {}
                _ if count > 1 => tell(out, saved, case, &format!("{id} and {} more", count - 1))?,
                _ => tell(out, saved, case, &id)?,
            }
        }
        if !out.is_empty() && !out.ends_with("\n\n") {
            writeln!(out)?;
        }
        if run.provider_error.is_none() {
            subjects(out, run)?;
        }
        writeln!(out, "{}", conclusion(saved))
    }
}

/// The verdict, the counts and the parties, on one line.
pub(super) fn conclusion(saved: &SavedResult) -> String {
    let run = &saved.run;
    let verdict = styled_verdict(saved.conforms());
    let cut_short = if run.interrupted { "interrupted after " } else { "" };
    format!(
        "{verdict}  {cut_short}{}  {DIM}({}, {:.2} s){DIM:#}",
        counts(run.summary),
        parties(run),
        run.seconds
    )
}

/// All that there is to tell of one case, with no styles.
pub(super) fn plain(saved: &SavedResult, case: &CaseResult) -> String {
    let mut out = String::new();
    tell(&mut out, saved, case, &printable(&case.id)).expect("writing to a string cannot fail");
    anstream::adapter::strip_str(out.trim_end()).to_string()
}

fn tell(out: &mut String, saved: &SavedResult, case: &CaseResult, heading: &str) -> Result {
    let (style, word) = label(case);
    let first = case.blamed_defect();
    let remark = match (first, &case.reason, &case.outcome) {
        (Some(defect), ..) => format!("   {}", at_fault(defect)),
        (None, Some(reason), _) => format!("   {}", printable(reason)),
        (None, None, Some(outcome)) => format!("   outcome: {}", printable(outcome)),
        (None, None, None) => String::new(),
    };
    writeln!(out, "{style}{word}{style:#} {BOLD}{heading}{BOLD:#}{remark}")?;
    let Some(first) = first else { return logs(out, case) };

    defect(out, first, case)?;
    for other in case.defects.iter().filter(|other| *other != first) {
        writeln!(out, "\n  {BOLD}also: {}{BOLD:#}", at_fault(other))?;
        defect(out, other, case)?;
    }
    if let Some(reason) = &case.reason {
        writeln!(out, "\n  also: {}", printable(reason))?;
    }
    if case.verdict == Verdict::Failed {
        if !case.allowed.is_empty() {
            writeln!(out, "\n  the standard allows:")?;
            case.allowed.iter().try_for_each(|outcome| writeln!(out, "    {}", printable(outcome)))?;
        }
        writeln!(out)?;
        case.checkpoints
            .iter()
            .try_for_each(|(checkpoint, seen)| writeln!(out, "  {checkpoint:18} {seen}"))?;
        message(out, first)?;
    }
    logs(out, case)?;
    match saved.rerun(case) {
        Some(command) => writeln!(out, "\n  rerun: {}\n", printable(&command)),
        None => writeln!(out),
    }
}

fn rule(out: &mut String, lead: &str, rule: &Rule) -> Result {
    writeln!(out, "  {lead} {BOLD}{}{BOLD:#} ({}): {}", rule.name, strength(rule), rule.summary)
}

fn defect(out: &mut String, defect: &Defect, case: &CaseResult) -> Result {
    writeln!(out)?;
    let findings: Vec<_> =
        defect.findings.iter().filter(|finding| finding.rule.level > Level::Note).collect();
    for finding in &findings {
        rule(out, "rule", finding.rule)?;
        writeln!(out, "    {}", printable(&finding.message))?;
    }
    if !findings.iter().any(|finding| finding.is_error()) && !defect.differences.is_empty() {
        case.rules
            .iter()
            .filter_map(|name| rules::find(name).ok())
            .try_for_each(|tested| rule(out, "the case tests", tested))?;
    }
    let Some(first) = defect.differences.first() else { return Ok(()) };
    if let Some((file, line)) = defect.expected.as_ref().zip(first.line) {
        writeln!(out, "  --> {}:{line}", printable(&file.display().to_string()))?;
    }
    writeln!(out)?;
    let width = defect
        .differences
        .iter()
        .map(|difference| difference.path.len())
        .filter(|width| *width <= 40)
        .max()
        .unwrap_or(0);
    for difference in &defect.differences {
        let [path, expected, got] =
            [&difference.path, &difference.expected, &difference.got].map(|text| printable(text));
        writeln!(out, "  {path:width$}   expected {expected}   got {got}")?;
    }
    Ok(())
}

fn message(out: &mut String, defect: &Defect) -> Result {
    let Some(description) = &defect.description else { return Ok(()) };
    writeln!(out, "\n  the message at \"{}\":", defect.checkpoint)?;
    // The context and the findings have been told already.
    let mut lines =
        description.lines().skip(1).take_while(|line| !matches!(*line, "  <context>" | "  <findings>"));
    lines.by_ref().take(MESSAGE_LINES).try_for_each(|line| quoted(out, "  ", line))?;
    if lines.next().is_some() { writeln!(out, "    {DIM}...{DIM:#}") } else { Ok(()) }
}

fn logs(out: &mut String, case: &CaseResult) -> Result {
    for log in &case.logs {
        writeln!(out, "\n  the end of the {}'s log:", log.party)?;
        log.lines.iter().try_for_each(|line| quoted(out, "    ", line))?;
    }
    if case.verdict == Verdict::Errored && !case.logs.is_empty() { writeln!(out) } else { Ok(()) }
}

fn quoted(out: &mut String, indent: &str, line: &str) -> Result {
    let shown: String = line.chars().take(MESSAGE_WIDTH).collect();
    writeln!(
        out,
        "{indent}{DIM}{}{}{DIM:#}",
        printable(&shown),
        if shown.len() < line.len() { "..." } else { "" }
    )
}

/// One line for each top folder of the corpus.
fn subjects(out: &mut String, run: &RunResult) -> Result {
    let mut subjects: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for case in &run.cases {
        subjects.entry(case.id.split_once('/').map_or(".", |(subject, _)| subject)).or_default().push(case);
    }
    if subjects.len() < 2 {
        return Ok(());
    }
    let width = subjects.keys().map(|subject| subject.len()).max().unwrap_or(0);
    for (subject, cases) in subjects {
        writeln!(out, "  {:width$}  {}", printable(subject), counts(cases.into_iter().collect()))?;
    }
    writeln!(out)
}
