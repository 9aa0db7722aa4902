//! JUnit XML, for CI systems. It holds a failure or an error whenever the exit code is not 0.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::terminal::plain;
use super::text::{at_fault, parties, printable, shortfall};
use crate::{CaseResult, SavedResult, Verdict};

/// One test suite for each result, with one test for each case.
pub fn junit(results: &[SavedResult]) -> String {
    document(results.iter().map(suite))
}

pub(super) fn document(suites: impl IntoIterator<Item = TestSuite>) -> String {
    let mut report = Report::new("sjms");
    report.add_test_suites(suites);
    report.to_string().expect("writing to a string cannot fail")
}

fn suite(saved: &SavedResult) -> TestSuite {
    let mut suite = TestSuite::new(parties(&saved.run));
    suite.set_timestamp(saved.started);
    suite.set_time(Duration::try_from_secs_f64(saved.run.seconds).unwrap_or_default());
    suite.add_test_cases(saved.run.cases.iter().map(|case| test(saved, case)));
    if let Some(shortfall) = shortfall(&saved.run) {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(shortfall);
        let mut test = TestCase::new("the run", status);
        test.set_classname("sjms");
        suite.add_test_case(test);
    }
    suite
}

fn test(saved: &SavedResult, case: &CaseResult) -> TestCase {
    let failure = || TestCaseStatus::non_success(NonSuccessKind::Failure);
    let blame = case.blamed_defect().map(at_fault);
    let (mut status, message) = match (case.verdict, &case.known_failure) {
        (Verdict::Failed, Some(reason)) => {
            (TestCaseStatus::skipped(), Some(format!("known failure: {reason}")))
        }
        (Verdict::Passed | Verdict::Warned, Some(_)) => {
            (failure(), Some("it passes, so take it off the known failures".into()))
        }
        (Verdict::Failed, None) => (failure(), blame),
        (Verdict::Warned, None) if saved.strict => (failure(), blame),
        (Verdict::Passed | Verdict::Warned, None) => (TestCaseStatus::success(), None),
        (Verdict::Errored, _) => (TestCaseStatus::non_success(NonSuccessKind::Error), case.reason.clone()),
        (Verdict::Skipped, _) => (TestCaseStatus::skipped(), case.reason.clone()),
    };
    if let Some(message) = &message {
        status.set_message(printable(message)).set_description(plain(saved, case));
    }
    let mut test = TestCase::new(printable(&case.id), status);
    test.set_classname(printable(case.id.split_once('/').map_or("sjms", |(subject, _)| subject)));
    if message.is_none() && (case.verdict == Verdict::Warned || case.outcome.is_some()) {
        test.set_system_out(plain(saved, case));
    }
    test
}

/// A test with this verdict. The words, which may have styles, are shown unless it passes.
pub(super) fn judged(
    class: &str,
    name: &str,
    conforms: Option<bool>,
    message: &str,
    details: &str,
) -> TestCase {
    let mut status = match conforms {
        Some(true) => TestCaseStatus::success(),
        Some(false) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        None => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    status.set_message(printable(message)).set_description(anstream::adapter::strip_str(details).to_string());
    let mut test = TestCase::new(printable(name), status);
    test.set_classname(class);
    test
}
