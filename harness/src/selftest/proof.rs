//! Runs the corpus against each fault and each lenient party, and keeps the score.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::time::Duration;

use serde::Serialize;
use sjmsmdl::Limits;

use super::faults::{Fault, planted};
use super::lenient;
use super::twist::Twist;
use crate::corpus::Corpus;
use crate::{CaseResult, RunResult, Suite, Verdict};

/// Only a fault that loses messages waits this out.
const TIMEOUT: Duration = Duration::from_secs(3);

/// What the corpus was shown to do.
#[derive(Debug, Default, Serialize)]
pub struct Proof {
    /// How many faults were planted.
    pub planted: usize,
    /// How many of them gave the finding of their rule.
    pub caught: usize,
    /// How many were caught, and never blamed on another party.
    pub blamed_right: usize,
    /// How many cases there are.
    pub cases: usize,
    /// The cases that no fault proves.
    pub unproved: Vec<String>,
    /// Each fault.
    pub faults: Vec<Catch>,
    /// Each party that differs from the reference as the standard allows.
    pub lenient: Vec<Tolerance>,
}

/// How the corpus met one fault.
#[derive(Debug, Serialize)]
pub struct Catch {
    /// The fault's name.
    pub name: String,
    /// The rule that it was planted for.
    pub rule: &'static str,
    /// How many cases gave that rule's finding, against the party that has the fault.
    pub caught_by: usize,
    /// The cases that blamed another party, or gave no verdict.
    pub misjudged: Vec<String>,
    /// The cases that caught it and name its rule. None, if it is so blunt that it fails nine cases in ten.
    pub proves: Vec<String>,
}

/// How the corpus met one lenient party.
#[derive(Debug, Serialize)]
pub struct Tolerance {
    /// The party's name.
    pub name: String,
    /// The cases that did not pass, and so are stricter than the standard.
    pub objecting: Vec<String>,
}

impl Proof {
    /// A few cases of one's own need not catch every fault, as the whole corpus must; they only need to be sound.
    pub fn holds(&self, is_whole: bool) -> bool {
        self.is_sound() && (!is_whole || self.caught == self.planted)
    }

    /// Whether every case is proved, none misjudged a fault, and none objected to a lenient party.
    pub fn is_sound(&self) -> bool {
        self.unproved.is_empty()
            && self.faults.iter().all(|fault| fault.misjudged.is_empty())
            && self.lenient.iter().all(|party| party.objecting.is_empty())
    }
}

/// Makes the proof. `progress` is told how many runs are done, and of how many.
pub fn prove(corpus: Corpus, limits: Limits, mut progress: impl FnMut(usize, usize)) -> Proof {
    let (corpus, built_in) =
        (corpus.preloaded(&limits), LazyCell::new(|| Corpus::built_in().preloaded(&limits)));
    let (faults, lenient) = (planted(), lenient::parties());
    let run = |corpus: &Corpus, party, twist: &Twist| {
        twist.planted_in(party, Suite::new().corpus(corpus.clone()).limits(limits).timeout(TIMEOUT)).run()
    };
    let mut steps = 0..;
    let mut step = || progress(steps.next().unwrap_or_default(), faults.len() + lenient.len());

    let mut catches = Vec::new();
    for fault in &faults {
        step();
        let result = run(&corpus, fault.party, &fault.twist);
        let mut catch = Catch::new(fault, &result);
        // A handful of cases may all fail for good reason, so it is the built-in corpus that shows bluntness.
        if !catch.proves.is_empty()
            && fails_nearly_all(&result)
            && fails_nearly_all(&run(&built_in, fault.party, &fault.twist))
        {
            catch.proves.clear();
        }
        catches.push(catch);
    }
    let tolerances = lenient.iter().map(|(name, party, twist)| {
        step();
        Tolerance {
            name: name.clone(),
            objecting: ids(&run(&corpus, *party, twist), |case| case.verdict != Verdict::Passed),
        }
    });
    let tolerances = tolerances.collect();

    let proved: BTreeSet<_> = catches.iter().flat_map(|catch| &catch.proves).map(String::as_str).collect();
    let caught = || catches.iter().filter(|catch| catch.caught_by > 0);
    Proof {
        planted: catches.len(),
        caught: caught().count(),
        blamed_right: caught().filter(|catch| catch.misjudged.is_empty()).count(),
        cases: corpus.cases().len(),
        unproved: corpus
            .cases()
            .iter()
            .map(|case| case.id())
            .filter(|id| !proved.contains(id))
            .map(String::from)
            .collect(),
        faults: catches,
        lenient: tolerances,
    }
}

/// A case that is passed by refusing its inputs has no message for a fault to spoil.
fn fails_nearly_all(run: &RunResult) -> bool {
    let is_refusal = |case: &&CaseResult| case.verdict == Verdict::Passed && case.checkpoints.is_empty();
    run.summary.failed * 10 >= (run.cases.len() - run.cases.iter().filter(is_refusal).count()) * 9
}

fn ids(run: &RunResult, test: impl Fn(&CaseResult) -> bool) -> Vec<String> {
    run.cases.iter().filter(|case| test(case)).map(|case| case.id.clone()).collect()
}

impl Catch {
    fn new(fault: &Fault, run: &RunResult) -> Self {
        let catches = |case: &CaseResult| {
            let mut findings = case
                .defects
                .iter()
                .filter(|defect| defect.party == fault.party)
                .flat_map(|defect| &defect.findings);
            findings.any(|finding| finding.rule == fault.rule)
        };
        Self {
            name: fault.name.clone(),
            rule: fault.rule.name,
            caught_by: ids(run, catches).len(),
            misjudged: ids(run, |case| {
                case.verdict == Verdict::Errored
                    || case.defects.iter().any(|defect| defect.party != fault.party)
            }),
            proves: ids(run, |case| catches(case) && case.rules.contains(&fault.rule.name)),
        }
    }
}
