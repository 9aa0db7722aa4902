//! The list of failures that a project knows of, and so does not want to stop its build for.

use std::fmt;

use globset::GlobSet;
use sjmsmdl::near_miss;

use crate::corpus::{Corpus, matcher};
use crate::{CaseResult, Party, RunResult, Verdict};

/// A known-failures file: on each line a case's id or a glob, then the reason.
#[derive(Debug, Default)]
pub struct KnownFailures {
    lines: Vec<Line>,
}

#[derive(Debug)]
struct Line {
    /// As it was written, so that updating the file disturbs nothing else.
    text: String,
    /// `None` for a comment or an empty line.
    entry: Option<(GlobSet, String)>,
}

impl Line {
    fn parse(text: &str) -> Result<Self, String> {
        let content = text.trim();
        if content.is_empty() || content.starts_with('#') {
            return Ok(Self { text: text.into(), entry: None });
        }
        let (pattern, reason) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
        let reason = reason.trim_start().trim_start_matches(['#', ':']).trim_start();
        if reason.is_empty() {
            return Err(format!("{pattern} has no reason after it"));
        }
        let cases = matcher(&[pattern.trim_end_matches(':')]).map_err(|error| error.to_string())?;
        Ok(Self { text: text.into(), entry: Some((cases, reason.into())) })
    }

    fn listing(id: &str, reason: &str) -> Self {
        // A space would end the pattern, and a # at its start would hide it.
        let pattern =
            globset::escape(id).replace(|c: char| c.is_whitespace() || matches!(c, '#' | '\\'), "?");
        let reason = reason.split_whitespace().collect::<Vec<_>>().join(" ");
        Self::parse(&format!("{pattern}   {reason}"))
            .expect("an escaped id is a glob, and a failure has a reason")
    }

    fn reason_for(&self, id: &str) -> Option<&str> {
        self.entry.as_ref().filter(|(cases, _)| cases.is_match(id)).map(|(_, reason)| reason.as_str())
    }

    fn is_idle_in(&self, corpus: &Corpus) -> bool {
        self.entry.is_some() && !corpus.cases().iter().any(|case| self.reason_for(case.id()).is_some())
    }
}

impl KnownFailures {
    /// Reads a file in UTF-8, or in UTF-16 with a byte order mark. The error names the line.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let text = sjmsmdl::source::text(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
        let line = |(text, number)| Line::parse(text).map_err(|cause| format!("line {number}: {cause}"));
        Ok(Self { lines: text.lines().zip(1..).map(line).collect::<Result<_, _>>()? })
    }

    /// Refuses a pattern that matches no case of the whole corpus, which is a slip or is out of date.
    pub fn check(&self, corpus: &Corpus) -> Result<(), String> {
        match self.lines.iter().zip(1..).find(|(line, _)| line.is_idle_in(corpus)) {
            Some((line, number)) => {
                let pattern = line.text.split_whitespace().next().unwrap_or_default();
                let meant =
                    near_miss(&pattern.replace('\\', "/"), corpus.cases().iter().map(|case| case.id()));
                let help = meant.map(|meant| format!("; did you mean {meant}?")).unwrap_or_default();
                Err(format!("line {number}: {} matches no case{help}", pattern.escape_debug()))
            }
            None => Ok(()),
        }
    }

    fn reason_for(&self, id: &str) -> Option<&str> {
        self.lines.iter().find_map(|line| line.reason_for(id))
    }

    /// Marks the listed cases. One that fails is then excused, and one that passes fails the run.
    pub fn apply(&self, run: &mut RunResult) {
        let reason = |case: &CaseResult| {
            self.reason_for(&case.id).filter(|_| case.verdict != Verdict::Failed || is_excusable(case, run))
        };
        let reasons: Vec<_> = run.cases.iter().map(|case| reason(case).map(String::from)).collect();
        run.cases.iter_mut().zip(reasons).for_each(|(case, reason)| case.known_failure = reason);
        run.summary = run.cases.iter().collect();
    }

    /// Drops what no longer holds, and lists each new failure. Comments and reasons stay, and so do the
    /// entries of cases that this run says nothing about.
    pub fn update(&mut self, run: &RunResult, corpus: &Corpus) {
        let passes = |id: &str| {
            run.cases
                .iter()
                .any(|case| case.id == id && matches!(case.verdict, Verdict::Passed | Verdict::Warned))
        };
        for line in std::mem::take(&mut self.lines) {
            let listed: Vec<_> = corpus
                .cases()
                .iter()
                .filter_map(|case| Some((case.id(), line.reason_for(case.id())?)))
                .collect();
            if listed.iter().any(|(id, _)| passes(id)) {
                self.lines.extend(
                    listed.iter().filter(|(id, _)| !passes(id)).map(|(id, reason)| Line::listing(id, reason)),
                );
            } else {
                self.lines.push(line);
            }
        }
        for case in run.cases.iter().filter(|case| case.verdict == Verdict::Failed && is_excusable(case, run))
        {
            if self.reason_for(&case.id).is_none() {
                self.lines.push(Line::listing(&case.id, &first_defect(case)));
            }
        }
    }
}

/// A failure is not, if a party also crashed, or if it is the reference's while another party is under test.
fn is_excusable(case: &CaseResult, run: &RunResult) -> bool {
    let is_the_references = match case.blame {
        Some(Party::Client) => run.client.is_none() && run.service.is_some(),
        Some(Party::Service) => run.service.is_none() && run.client.is_some(),
        _ => false,
    };
    case.reason.is_none() && !is_the_references
}

fn first_defect(case: &CaseResult) -> String {
    let findings =
        case.defects.iter().flat_map(|defect| &defect.findings).filter(|finding| finding.is_error());
    let differences = case.defects.iter().flat_map(|defect| &defect.differences);
    let mut reasons = findings
        .map(|finding| format!("{}: {}", finding.rule.name, finding.message))
        .chain(differences.map(|found| format!("{} is {}, not {}", found.path, found.got, found.expected)));
    crate::report::printable(&reasons.next().unwrap_or_default())
}

impl fmt::Display for KnownFailures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{}", line.text))
    }
}
