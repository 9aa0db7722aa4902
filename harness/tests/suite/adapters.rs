//! Adapters: a good one passes, and a bad one costs one case and no more.

use std::process::{Child, Command};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::*;

/// The fault strikes in the second case.
fn three_cases() -> Scratch {
    Scratch::with_copies(PRIORITY_CASE, &["a", "b-bad", "c"])
}

fn verdicts(run: &Value) -> Vec<&str> {
    run["cases"].as_array().unwrap().iter().map(|case| case["verdict"].as_str().unwrap()).collect()
}

#[test]
fn the_example_passes_every_case_that_it_claims_in_one_process_a_role() {
    let (scratch, good) = (Scratch::new(), adapter(""));
    let run = scratch
        .sjms(&["run", "--strict", "--client", &good, "--service", &good, "--format", "json"])
        .exits(0)
        .json();
    assert_eq!((&run["client"], scratch.read("starts").len()), (&json!("python 1.0"), 2));
    assert!(
        run["summary"]["passed"].as_u64() > Some(130) && run["summary"]["skipped"].as_u64() > Some(0),
        "{}",
        run["summary"]
    );
}

#[test]
fn cases_in_which_the_subject_has_no_part_are_left_out() {
    let (scratch, good) = (Scratch::new(), adapter(""));
    scratch
        .sjms(&["run", "-v", "--client", &good])
        .exits(0)
        .says("PASS responses/utf16")
        .hides("faults/missing-content-type");
    scratch
        .sjms(&["run", "-v", "--service", &good])
        .exits(0)
        .says("PASS faults/missing-content-type")
        .hides("responses/utf16")
        .hides("both-reply-names");
    scratch
        .sjms(&["run", "--client", &good, "--filter", "faults/missing-content-type-*"])
        .exits(3)
        .says("no case that was chosen has a part");
}

#[test]
fn the_handshake_fills_the_placeholders() {
    for case in ["addresses/jndi-provider-from-uri", "addresses/jndi-provider-from-environment"] {
        let scratch = Scratch::new();
        scratch.sjms(&["run", "--client", &adapter(""), "--filter", case]).exits(0);
        let expected = json!({"java.naming.factory.initial": "com.example.Own$Factory", "java.naming.provider.url": "tcp://127.0.0.1:1?a=1&b=2"});
        assert_eq!(serde_json::from_str::<Value>(&scratch.read("environment.json")).unwrap(), expected);
    }
}

#[test]
fn a_failure_shows_the_log_of_the_adapter_at_fault() {
    let command = adapter("no-priority");
    three_cases()
        .sjms(&["run", "cases", "--client", &command])
        .exits(1)
        .says("FAIL b-bad   client at fault")
        .says("the end of the client's log:\n    about to use jms:jndi:q?password=***")
        .says("no-priority")
        .says("2 passed, 1 failed");
}

#[track_caller]
fn assert_costs_one_case(fault: &str, cause: &str, options: &[&str]) {
    for role in ["--client", "--service"] {
        let scratch = three_cases();
        let output =
            scratch.sjms(&[&["run", "cases", "--format", "json", role, &adapter(fault)], options].concat());
        let run = output.exits(3).says(cause).hides("hunter2").json();
        assert_eq!(verdicts(&run), ["passed", "errored", "passed"], "{role} {fault}");
        assert!(
            run["cases"][1]["blame"].is_null() && run["cases"][1]["logs"][0]["lines"][0].is_string(),
            "{:#}",
            run["cases"][1]
        );
        assert_eq!(scratch.read("starts").len(), 2, "it is started anew, once");
    }
}

#[test]
fn one_that_prints_junk() {
    assert_costs_one_case("junk", "INFO starting up", &[]);
    assert_costs_one_case("unknown-op", "unknown variant `publish`", &[]);
}

#[test]
fn one_that_answers_the_wrong_request() {
    assert_costs_one_case("wrong-case", "during the case", &[]);
}

#[test]
fn one_that_hangs() {
    assert_costs_one_case("hang", "it hung", &["--timeout", "1.5"]);
}

#[test]
fn one_that_floods_its_log() {
    assert_costs_one_case("flood", "logged more than 64 MiB", &["--timeout", "30"]);
    three_cases().sjms(&["run", "cases", "--client", &adapter("chatter")]).exits(0);
}

#[test]
fn one_that_never_ends_its_line() {
    assert_costs_one_case("endless-line", "longer than the limit", &["--max-body", "10000"]);
}

#[test]
fn one_that_dies() {
    assert_costs_one_case("die", "it ended (exit status: 7)", &[]);
}

#[test]
fn one_that_does_not_start() {
    let hello = |rest: &str| {
        format!(r#"echo '{{"op": "hello", "name": "n", "version": "1", {rest}}}'; cat >/dev/null"#)
    };
    for (command, cause) in [
        ("no-such-adapter".into(), "not found"),
        ("echo 'no such class' >&2; exit 1".into(), "the end of the client's log:\n    no such class"),
        (hello(r#""protocol": 2, "roles": ["client"]"#), "it speaks protocol 2"),
        (hello(r#""protocol": 1, "roles": ["service"]"#), "does not list the role client"),
        (
            hello(r#""protocol": 1, "roles": ["client"], "features": ["send-txt"]"#),
            r#"did you mean "send-text""#,
        ),
    ] {
        Scratch::new()
            .sjms(&["run", "--client", &command])
            .exits(3)
            .says("the client adapter did not start")
            .says(cause)
            .says("0 passed");
    }
    three_cases()
        .sjms(&["run", "cases", "--client", "cat >/dev/null", "--timeout", "0.02"])
        .exits(3)
        .says("must be flushed");

    let second_time_lucky = format!("if [ -e tried ]; then exec {}; fi; touch tried", adapter(""));
    let run = three_cases()
        .sjms(&["run", "cases", "--client", &second_time_lucky, "--format", "json"])
        .exits(3)
        .json();
    assert_eq!(verdicts(&run), ["errored", "passed", "passed"]);
}

/// An adapter in the shell, which does `work` for each job; `$c` holds the case.
fn scripted(work: &str) -> String {
    let hello = r#"{"op":"hello","protocol":1,"name":"n","version":"1","roles":["client","service"]}"#;
    format!(
        r#"echo '{hello}'; say() {{ echo "{{\"case\":\"a\",$1}}"; }}; while read -r job; do {work}; done"#
    )
}

#[test]
fn a_set_up_error_a_deaf_service_and_a_late_line_give_no_verdict() {
    let subscribe = r#"say '"op":"subscribe","id":1,"from":"queue://orders.in"'; read -r reply"#;
    for (case, role, work, cause) in [
        (
            PRIORITY_CASE,
            "--client",
            r#"say '"op":"done","error":{"kind":"failed","reason":"no module"}'"#.into(),
            "crashed: no module",
        ),
        (
            "malformed/one-way-empty-body",
            "--service",
            format!(r#"{subscribe}; say '"op":"done"'"#),
            "stopped before",
        ),
        (
            "addresses/no-destination",
            "--client",
            r#"say '"op":"done","error":{"kind":"refused"}'; say '"op":"close","id":1'"#.into(),
            "after it was done",
        ),
    ] {
        Scratch::with_copies(case, &["a"])
            .sjms(&["run", "cases", role, &scripted(&work)])
            .exits(3)
            .says(cause);
    }
}

#[track_caller]
fn eventually(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(30));
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Signals the harness while its adapter hangs, and waits for the adapter and its child to be gone.
fn signalled(signal: &str) -> Output {
    let scratch = three_cases();
    let harness: Child =
        scratch.command(&["run", "cases", "--timeout", "60", "--client", &adapter("hang")]).spawn().unwrap();
    eventually(|| scratch.path("pids").exists());
    assert!(Command::new("kill").args(["-s", signal, &harness.id().to_string()]).status().unwrap().success());
    let output = harness.wait_with_output().unwrap();
    for pid in scratch.read("pids").split(' ') {
        let state = || Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        eventually(|| state().trim_ascii().first().is_none_or(|state| *state == b'Z'));
    }
    output.into()
}

#[test]
fn ctrl_c_prints_the_results_so_far_and_leaves_no_child() {
    signalled("INT").exits(3).says("NO VERDICT  interrupted after 1 passed");
}

#[test]
fn no_child_outlives_a_harness_that_is_killed() {
    assert_eq!(signalled("KILL").code, None);
}

#[test]
fn a_line_after_the_last_does_not_hide_a_failure() {
    let scratch = Scratch::with_copies(PRIORITY_CASE, &["bad"]);
    for (fault, code, verdict) in [("none", 3, "errored"), ("no-priority", 1, "failed")] {
        let client = format!("{}; echo {{}}", adapter(fault));
        let run = scratch
            .sjms(&["run", "cases", "--client", &client, "--format", "json"])
            .exits(code)
            .says("wrote more");
        assert_eq!(run.json()["cases"][0]["verdict"], verdict);
    }
}

#[test]
fn the_rerun_is_as_strict_as_the_run_and_has_no_password() {
    let scratch = Scratch::with_copies(PRIORITY_CASE, &["bad"]);
    let client = adapter("no-priority --password 'hun ter2' 'amqp://u:hun&ter2@h'");
    scratch
        .sjms(&["run", "cases", "--strict", "--client", &client])
        .exits(1)
        .says("--strict --filter bad")
        .hides("ter2");
}
