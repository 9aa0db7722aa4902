//! Results rule by rule.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use sjmsmdl::rules::{self, Subject};
use sjmsmdl::{Level, Rule};

use crate::{CaseResult, Checkpoint, Party, RunResult, SavedResult, Sighting, Verdict};

/// What cases show about a rule. The greatest speaks for them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    #[default]
    Skipped,
    Passed,
    Errored,
    /// A case that tests the rule failed, and no finding names the rule, which may yet have been kept.
    #[strum(serialize = "case failed")]
    CaseFailed,
    Warned,
    Broken,
}

impl Status {
    /// The verdict that it is coloured and filtered as.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Skipped => Verdict::Skipped,
            Self::Passed => Verdict::Passed,
            Self::Errored => Verdict::Errored,
            Self::Warned => Verdict::Warned,
            Self::CaseFailed | Self::Broken => Verdict::Failed,
        }
    }
}

/// How one run fared with one rule.
#[derive(Default)]
pub struct Standing {
    pub status: Status,
    /// Who caused the status.
    pub blamed: Vec<Party>,
    /// How many cases have that status.
    pub count: usize,
    /// How many cases test the rule or break it.
    pub cases: usize,
}

impl Standing {
    fn add(&mut self, rule: &Rule, case: &CaseResult) {
        let breakers: Vec<_> =
            breaches(case).filter(|(broken, _)| *broken == rule).map(|(_, by)| by).collect();
        let (status, blamed) = match case.verdict {
            _ if !breakers.is_empty() && rule.level == Level::Error => (Status::Broken, breakers),
            _ if !breakers.is_empty() => (Status::Warned, breakers),
            Verdict::Failed => (Status::CaseFailed, Vec::from_iter(case.blame)),
            Verdict::Passed | Verdict::Warned => (Status::Passed, Vec::new()),
            Verdict::Errored => (Status::Errored, Vec::new()),
            Verdict::Skipped => (Status::Skipped, Vec::new()),
        };
        if status > self.status {
            *self = Self { status, cases: self.cases, ..Self::default() };
        }
        self.cases += 1;
        if status == self.status {
            self.count += 1;
            self.blamed.extend(blamed);
            self.blamed.sort_by_key(|party| *party as u8);
            self.blamed.dedup();
        }
    }
}

/// As in `2 of 5, client`.
impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.count, self.cases)?;
        self.blamed.iter().try_for_each(|party| write!(f, ", {party}"))
    }
}

/// A rule, with its standing in each run that touched it.
pub struct Row {
    pub rule: &'static Rule,
    pub standings: Vec<Option<Standing>>,
}

impl Row {
    pub fn statuses(&self) -> impl Iterator<Item = Status> {
        self.standings.iter().flatten().map(|standing| standing.status)
    }
}

/// The rules that the runs touched, the worst first.
pub fn rows(results: &[SavedResult]) -> Vec<Row> {
    let mut rows = BTreeMap::new();
    for (column, saved) in results.iter().enumerate() {
        for case in &saved.run.cases {
            for rule in touched(case).into_iter().flat_map(rules::find) {
                if is_kept_by_reference(rule, case, &saved.run) {
                    continue;
                }
                let blank = || Row { rule, standings: results.iter().map(|_| None).collect() };
                rows.entry(rule.name).or_insert_with(blank).standings[column]
                    .get_or_insert_default()
                    .add(rule, case);
            }
        }
    }
    let mut rows: Vec<_> = rows.into_values().collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.statuses().max()));
    rows
}

/// Whether it fell to a reference party to keep the rule, which says nothing of the party under test.
/// An injected message does say something: it tests the receiver on a rule of the sender.
fn is_kept_by_reference(rule: &Rule, case: &CaseResult, run: &RunResult) -> bool {
    let sent_at = match (rule.party, &run.client, &run.service) {
        (Subject::Client | Subject::Author, None, Some(_)) => Checkpoint::RequestSent,
        (Subject::Service, Some(_), None) => Checkpoint::ResponseSent,
        _ => return false,
    };
    !case.checkpoints.contains(&(sent_at, Sighting::Injected))
        && breaches(case).all(|(broken, _)| broken != rule)
}

/// The names of the rules that a case tests or breaks.
pub fn touched(case: &CaseResult) -> BTreeSet<&'static str> {
    case.rules.iter().copied().chain(breaches(case).map(|(rule, _)| rule.name)).collect()
}

fn breaches(case: &CaseResult) -> impl Iterator<Item = (&'static Rule, Party)> {
    case.defects
        .iter()
        .flat_map(|defect| defect.findings.iter().map(|finding| (finding.rule, defect.party)))
        .filter(|(rule, _)| rule.level > Level::Note)
}
