//! `selftest`, `rules`, `new` and `export`.

use serde_json::{Value, json};

use crate::support::*;

#[test]
#[ignore = "takes a minute without optimisation: run make test"]
fn every_fault_is_caught_and_blamed_rightly_and_every_case_is_proved() {
    let proof = Scratch::new().sjms(&["selftest", "--format", "json"]).exits(0).json();
    assert!(proof["planted"].as_u64() >= Some(60) && proof["cases"].as_u64() >= Some(200));
    assert_eq!(
        [&proof["caught"], &proof["blamed_right"], &proof["unproved"]],
        [&proof["planted"], &proof["planted"], &json!([])]
    );
}

#[test]
fn a_case_is_proved_only_by_a_fault_for_a_rule_that_it_names() {
    let scratch = Scratch::with_copies(PRIORITY_CASE, &["right", "misnamed"]);
    scratch.edit("cases/misnamed/case.xml", "priority-header", "reply-to-name");
    scratch.sjms(&["selftest", "cases"]).exits(1).says("UNPROVED misnamed").says("1 of 2 cases proved");
}

#[test]
fn a_fault_that_fails_everything_proves_nothing() {
    let scratch = Scratch::with_copies(PRIORITY_CASE, &["a"]);
    scratch.edit("cases/a/case.xml", "priority-header", "request-uri-present");
    scratch.sjms(&["selftest", "cases"]).exits(1).says("UNPROVED a");
}

#[test]
fn a_case_that_is_stricter_than_the_standard_is_found_out() {
    let scratch = Scratch::with_copies(PRIORITY_CASE, &["a"]);
    scratch.edit("cases/a/request.xml", "<headers>", "<type>bytes</type><headers>");
    scratch.sjms(&["selftest", "cases"]).exits(1).says("TOO STRICT for client/prefers-text   a");
}

#[test]
fn a_case_that_does_not_pass_is_not_put_to_the_proof() {
    let scratch = Scratch::with_copies(PRIORITY_CASE, &["a"]);
    scratch.edit("cases/a/case.xml", "priority=8", "priority=9");
    scratch.sjms(&["selftest", "cases"]).exits(2).says("a does not pass");
}

#[test]
fn every_testable_rule_has_a_case_and_a_fault() {
    let report = Scratch::new().sjms(&["rules", "--format", "json"]).exits(0).json();
    let is_bare = |rule: &&Value| {
        rule["testable"] == true && (rule["cases"] == json!([]) || rule["faults"] == json!([]))
    };
    assert_eq!(report["rules"].as_array().unwrap().iter().find(is_bare), None);
    assert_eq!(report["w3c_tests"]["1106"], json!(["faults/missing-content-type-soap12"]));
}

#[test]
fn rules_shows_one_or_all() {
    let scratch = Scratch::new();
    scratch.sjms(&["rules"]).exits(0).says("Protocol-2038").says("W3C test");
    scratch.sjms(&["rules", "priority-header"]).exits(0).says(PRIORITY_CASE).says("client/ignores-priority");
    scratch.sjms(&["rules", "priority-heder"]).exits(2).says("did you mean");
}

#[test]
fn a_new_case_passes_and_is_proved() {
    let scratch = Scratch::new();
    scratch.sjms(&["new", "mine/first"]).exits(0).says("sjms run mine/first");
    scratch.sjms(&["run", "mine"]).exits(0).says("1 passed");
    scratch.sjms(&["selftest", "mine/first"]).exits(0).says("1 of 1 cases proved");
    scratch.sjms(&["new", "mine/first"]).exits(2).says("not empty");
    scratch.sjms(&["new", "other", "--like", "topics/one-wya"]).exits(2).says("topics/one-way");
}

#[test]
fn the_exported_corpus_is_the_built_in_one() {
    let scratch = Scratch::new();
    scratch.sjms(&["export", "all"]).exits(0);
    assert_eq!(scratch.sjms(&["list", "all"]).exits(0), scratch.sjms(&["list"]));
    scratch.sjms(&["run", "all", "--strict"]).exits(0);
    scratch.sjms(&["export", "all"]).exits(2).says("not empty");
}
