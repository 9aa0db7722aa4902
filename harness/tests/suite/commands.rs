//! Exit codes, JSON and text of each command.

use serde_json::json;

use crate::support::*;

#[test]
fn the_built_in_corpus_passes_in_an_empty_folder() {
    let run = Scratch::new().sjms(&["run", "--strict", "--format", "json"]).exits(0).json();
    let cases = run["cases"].as_array().unwrap();
    assert_eq!(
        run["summary"],
        json!({"passed": cases.len(), "warned": 0, "failed": 0, "errored": 0, "skipped": 0, "known": 0, "fixed": 0})
    );
    let case = cases.iter().find(|case| case["id"] == PRIORITY_CASE).unwrap();
    assert_eq!((&case["verdict"], &case["blame"]), (&json!("passed"), &json!(null)));
}

#[test]
fn copying_a_directory_adds_a_case() {
    let scratch = Scratch::with_copies(PRIORITY_CASE, &["a", "more/b"]);
    scratch.sjms(&["run", "cases", "-v"]).exits(0).says("PASS a\nPASS more/b\n").says("2 passed");
    scratch.sjms(&["run", "cases/more/b", "-v"]).exits(0).says("PASS b\n");
}

#[test]
fn a_changed_expectation_fails_and_names_the_field() {
    let scratch = Scratch::with_copies(PRIORITY_CASE, &["my case", "other"]);
    let line = scratch.edit("cases/my case/request.xml", "<JMSPriority>8", "<JMSPriority>7");
    scratch
        .sjms(&["run", "cases"])
        .exits(1)
        .says("FAIL my case   client at fault, seen at \"request sent\"")
        .says("priority-header (MUST)")
        .says(&format!("--> cases/my case/request.xml:{line}\n"))
        .says("JMSPriority   expected int 7   got int 8")
        .says("request sent       differs\n  request received   same as sent")
        .says("<JMSPriority>8</JMSPriority>")
        .says("rerun: sjms run cases --filter 'my case'")
        .says("1 passed, 1 failed");
    let run = scratch.sjms(&["run", "cases", "--filter", "my case", "--format", "json"]).exits(1).json();
    assert_eq!((&run["cases"][0]["blame"], &run["summary"]["passed"]), (&json!("client"), &json!(0)));
}

#[test]
fn a_wrong_subcode_blames_the_service_and_shows_every_allowed_outcome() {
    let scratch = Scratch::with_copies("faults/missing-target-service-soap11", &["a"]);
    scratch.edit("cases/a/response.xml", "missingTargetService", "missingSoapAction");
    scratch
        .sjms(&["run", "cases"])
        .exits(1)
        .says("service at fault, seen at \"response sent\"")
        .says("body/fault-subcode")
        .says("accepted: the service delivers");
}

#[test]
fn a_run_of_no_case_is_no_verdict() {
    let scratch = Scratch::new();
    scratch.sjms(&["run", "--filter", "nothing/*"]).exits(3).says("matches the filter");
    scratch.sjms(&["run", "."]).exits(3).says("no case found");
    scratch.sjms(&["check", "cases", "."]).exits(3).says("no case found");
}

#[test]
fn bad_usage_is_exit_2() {
    let scratch = Scratch::new();
    scratch.sjms(&["run", "missing"]).exits(2).says("missing is not a directory");
    scratch.sjms(&["run", "--filter", "["]).exits(2).says("glob");
    scratch
        .sjms(&["run", "--provider", "kafka://u:hunter2@localhost"])
        .exits(2)
        .says("unknown provider")
        .hides("hunter2");
    scratch.sjms(&["run", "amqp://u:hunter2@localhost"]).exits(2).hides("hunter2");
    scratch.sjms(&["run", "--timeout", "0"]).exits(2);
    scratch.sjms(&["list", "--provider=x", "amqp://u:hunter2@localhost"]).exits(2).hides("hunter2");
    scratch.sjms(&["check", "jms:queue:q?password=hunter2"]).exits(2).hides("hunter2");
}

#[test]
fn list_filters_by_glob_or_folder() {
    let scratch = Scratch::new();
    scratch
        .sjms(&["list", "--filter", "headers"])
        .exits(0)
        .says(PRIORITY_CASE)
        .says("(W3C test 0005)")
        .hides("faults/");
    let list = scratch.sjms(&["list", "--filter", "*/priority-from-*", "--format", "json"]).exits(0).json();
    assert_eq!(list["cases"][0]["rules"], json!(["priority-header"]));
}

#[test]
fn check_message_prints_findings() {
    let scratch = Scratch::new();
    let check = |message: &str| scratch.sjms_reading(&["check", "message", "-", "--format", "json"], message);
    assert_eq!(check(MESSAGE).exits(0).json(), json!({"findings": [], "dialect": null, "standard_form": []}));
    let finding = json!({"rule": "binding-version", "level": "error", "subcode": "unrecognizedBindingVersion", "message": "SOAPJMS_bindingVersion is \"0.3\""});
    assert_eq!(check(&MESSAGE.replace("1.0", "0.3")).exits(1).json()["findings"], json!([finding]));
}

#[test]
fn a_warning_fails_only_when_strict() {
    let (scratch, uri) = (Scratch::new(), "jms:queue:orders?priority=1&priority=2");
    scratch.sjms(&["check", "uri", uri]).exits(0).says("warning uri-repeated-parameter");
    scratch
        .sjms_reading(&["check", "uri", "-", "--strict"], &format!("{uri}\r\n"))
        .exits(1)
        .says("0 errors, 1 warning");
    assert_eq!(
        scratch.sjms(&["check", "uri", "jms:orders", "--format", "json"]).exits(1).json()["dialect"],
        "Spring-WS"
    );
}

#[test]
fn an_unreadable_message_names_its_cause() {
    let scratch = Scratch::new();
    let check = |message: &str| scratch.sjms_reading(&["check", "message", "-"], message).exits(2);
    check("").says("not a message file");
    check(&MESSAGE.replace(r#"{"int": 3}"#, "3")).says("must name its JMS type").says("line 6");
    check(&MESSAGE.replace("headers", "header")).says("unknown field `header`");
    check(r#"{"type": "bytes", "body": {"base64": "!"}}"#).says("not valid base64");
    scratch.sjms(&["describe", "message", "missing.json"]).exits(2).says("cannot read missing.json");
}

#[test]
fn each_limit_is_named_and_can_be_set() {
    let scratch = Scratch::new();
    scratch.write("m.json", MESSAGE);
    for (flag, value) in [("max-body", "50"), ("max-depth", "2"), ("max-attributes", "0"), ("max-uri", "5")] {
        scratch
            .sjms(&["describe", "message", "m.json", &format!("--{flag}"), value])
            .exits(2)
            .says(&format!("limit of {value}"))
            .says(flag);
    }
}

#[test]
fn a_described_exchange_is_a_case() {
    let scratch = Scratch::new();
    let description = scratch
        .sjms_reading(&["describe", "message", "-"], MESSAGE)
        .exits(0)
        .says(r#"<property name="retries" type="int">3<"#);
    scratch.write("cases/mine/request.xml", description.out);
    let response = MESSAGE
        .replacen('{', r#"{"role": "response","#, 1)
        .replace(r#""queue://orders.in", "JMSReplyTo": "#, "")
        .replace("JMSMessageID", "JMSCorrelationID")
        .replace(r#", "retries": {"int": 3}"#, "");
    scratch
        .write("cases/mine/response.xml", scratch.sjms_reading(&["describe", "message", "-"], &response).out);
    scratch.sjms(&["run", "cases"]).exits(0).says("1 passed");
}

#[test]
fn passwords_and_terminal_commands_are_never_printed() {
    let scratch = Scratch::new();
    let message = MESSAGE
        .replace("jms:jndi:orders", "jms:jndi:orders?password=hunter2")
        .replace("text/xml", "text/xml\\u001b[2J").replace("orders.in", "q&password=hunter2")
        .replacen('{', r#"{"context": {"uri": "jms:jndi:o?jndiURL=amqp://u:hunter2@h", "environment": {"jndi-java.naming.security.credentials": "hunter2"}, "jndi": {"environment": {}}},"#, 1);
    for command in ["describe", "check"] {
        scratch
            .sjms_reading(&[command, "message", "-"], &message)
            .says("password=***")
            .hides("hunter2")
            .hides("\u{1b}");
    }
}

#[test]
fn a_closed_pipe_keeps_the_verdict() {
    let mut child = Scratch::new().command(&["check", "uri", "-"]).current_dir("/").spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(Output::from(child.wait_with_output().unwrap()).exits(1).err, "");
}
