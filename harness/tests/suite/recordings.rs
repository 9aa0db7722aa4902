//! `sjms check message` on a recording: it pairs requests with responses, and checks the exchanges.

use serde_json::{Value, json};

use crate::support::*;

fn request(event: &str, id: &str) -> Value {
    let mut message: Value = serde_json::from_str(MESSAGE).unwrap();
    message["event"] = event.into();
    message["headers"]["JMSMessageID"] = id.into();
    message["headers"]["JMSReplyTo"] = "queue://replies".into();
    message
}

fn response(event: &str, id: &str, correlation_id: &str) -> Value {
    header(
        header(header(request(event, id), "JMSReplyTo", ()), "JMSDestination", "queue://replies"),
        "JMSCorrelationID",
        correlation_id,
    )
}

fn header(mut message: Value, name: &str, value: impl Into<Value>) -> Value {
    message["headers"][name] = value.into();
    message
}

/// Each finding as its line and rule.
fn findings(lines: &[Value]) -> Vec<String> {
    let scratch = Scratch::new();
    scratch.write("log.jsonl", lines.iter().map(|line| format!("{line}\n")).collect::<String>());
    let report = scratch.sjms(&["check", "message", "log.jsonl", "--format", "json"]).json();
    let brief = |finding: &Value| {
        format!(
            "{} {}",
            finding["message"].as_str().unwrap().split(':').next().unwrap(),
            finding["rule"].as_str().unwrap()
        )
    };
    report["findings"].as_array().unwrap().iter().map(brief).collect()
}

const NONE: [&str; 0] = [];

#[test]
fn overlapping_exchanges_conform_from_either_end_or_both() {
    let (a, b) = (("ID:1", "ID:3"), ("ID:2", "ID:4"));
    assert_eq!(
        findings(&[
            request("sent", a.0),
            request("sent", b.0),
            response("received", b.1, b.0),
            response("received", a.1, a.0)
        ]),
        NONE
    );
    assert_eq!(findings(&[request("received", a.0), response("sent", a.1, a.0)]), NONE);
    // A send is recorded when it returns, which may be after all the rest.
    assert_eq!(
        findings(&[
            request("received", a.0),
            response("received", a.1, a.0),
            response("sent", a.1, a.0),
            request("sent", a.0)
        ]),
        NONE
    );
    assert_eq!(findings(&[response("received", a.1, a.0), request("sent", a.0)]), NONE);
}

#[test]
fn one_correlation_id_may_serve_many_messages() {
    let with_id = |message| header(message, "JMSCorrelationID", "order-1");
    let one_way = header(with_id(request("sent", "ID:5")), "JMSReplyTo", ());
    let lines = [
        with_id(request("sent", "ID:1")),
        response("received", "ID:2", "order-1"),
        with_id(request("sent", "ID:3")),
        response("received", "ID:4", "order-1"),
        one_way,
    ];
    assert_eq!(findings(&lines), NONE);
}

#[test]
fn a_wrong_correlation_id_is_traced_to_its_request() {
    let with_own_id = header(request("sent", "ID:1"), "JMSCorrelationID", "abc");
    assert_eq!(
        findings(&[with_own_id, response("received", "ID:2", "ID:1")]),
        ["line 2 response-correlation"]
    );
    assert_eq!(
        findings(&[request("received", "ID:1"), response("sent", "ID:2", "made-up")]),
        ["line 2 response-correlation"]
    );
}

#[test]
fn a_reply_on_a_temporary_queue_can_only_be_ours() {
    let request = header(request("sent", "ID:1"), "JMSReplyTo", "temp-queue://t");
    let reply = header(response("received", "ID:2", "made-up"), "JMSDestination", "temp-queue://t");
    assert_eq!(findings(&[request, reply]), ["line 2 response-correlation"]);
}

#[test]
fn somebody_elses_reply_is_no_defect_and_no_answer() {
    assert_eq!(
        findings(&[request("sent", "ID:1"), response("received", "ID:2", "theirs")]),
        ["line 1 response-recorded"]
    );
}

#[test]
fn the_response_is_held_against_its_request() {
    let mut as_text = response("sent", "ID:2", "ID:1");
    as_text["type"] = "text".into();
    assert_eq!(findings(&[request("received", "ID:1"), as_text]), ["line 2 response-message-type"]);
    assert_eq!(
        findings(&[
            request("received", "ID:1"),
            response("sent", "ID:2", "ID:1"),
            response("sent", "ID:3", "ID:1")
        ]),
        ["line 3 response-sent"]
    );
}

#[test]
fn what_the_provider_lost_is_not_held_against_the_ends() {
    let mut arrived = request("received", "ID:1");
    arrived["properties"] = json!({"SOAPJMS_contentType": "text/xml", "SOAPJMS_requestURI": "jms:jndi:orders", "retries": {"int": 3}, "_vendor": "x"});
    let answer = response("sent", "ID:2", "ID:1");
    assert_eq!(
        findings(&[request("sent", "ID:1"), arrived.clone(), answer.clone()]),
        ["line 2 provider-fidelity"]
    );
    assert_eq!(findings(&[arrived, request("sent", "ID:1"), answer]), ["line 2 provider-fidelity"]);
}

#[test]
fn a_response_may_come_long_after_its_request() {
    let exchange = |number| {
        [
            request("sent", &format!("ID:q{number}")),
            response("received", &format!("ID:a{number}"), &format!("ID:q{number}")),
        ]
    };
    let mut lines: Vec<_> = (0..1_000).flat_map(exchange).collect();
    let late = lines.remove(1);
    lines.push(late);
    assert_eq!(findings(&lines), NONE);
}

#[test]
fn what_real_traffic_does_is_no_error() {
    let (first, second) = (response("sent", "ID:2", "ID:1"), response("sent", "ID:3", "ID:1"));
    let on_topic = header(request("received", "ID:1"), "JMSDestination", "topic://news");
    assert_eq!(findings(&[on_topic, first.clone(), second.clone()]), NONE);
    let again = header(request("received", "ID:1"), "JMSRedelivered", true);
    assert_eq!(findings(&[request("received", "ID:1"), first.clone(), again, second.clone()]), NONE);
    let passed_on = header(second, "JMSDestination", "queue://audit");
    assert_eq!(findings(&[request("received", "ID:1"), passed_on, first]), NONE);

    let ids = || (0..600).map(|number| (format!("ID:q{number}"), format!("ID:a{number}")));
    let sent = ids().map(|(id, _)| request("sent", &id));
    let served = ids().flat_map(|(id, answer)| [request("received", &id), response("sent", &answer, &id)]);
    let backlog: Vec<_> =
        sent.chain(served).chain(ids().map(|(id, answer)| response("received", &answer, &id))).collect();
    assert_eq!(findings(&backlog), NONE);
}

#[test]
fn a_line_that_is_cut_short_is_named() {
    let log = format!("{}\n{{\"event\": \"sent\", \"ty", request("sent", "ID:1"));
    Scratch::new().sjms_reading(&["check", "message", "-"], &log).exits(2).says("line 2");
}

#[test]
fn a_recording_may_start_with_the_reply_to_a_request_that_it_lacks() {
    let (stale, asked, answer) =
        (response("sent", "ID:9", "ID:0"), request("received", "ID:1"), response("sent", "ID:2", "ID:1"));
    assert_eq!(findings(&[stale.clone(), asked.clone(), answer.clone()]), ["line 1 response-recorded"]);
    assert_eq!(findings(&[asked.clone(), stale.clone(), answer.clone()]), ["line 2 response-recorded"]);

    // Later on there is no such doubt.
    let filler = (0..300).map(|number| header(request("sent", &format!("ID:f{number}")), "JMSReplyTo", ()));
    let late = findings(&Vec::from_iter(filler.chain([asked.clone(), stale.clone(), answer])));
    assert_eq!(late[0], "line 302 response-correlation");

    // Nor does the answer to another request with the same ID excuse it.
    let [first, second] = [asked, request("received", "ID:3")].map(|it| header(it, "JMSCorrelationID", "c"));
    assert_eq!(
        findings(&[first, stale, second, response("sent", "ID:4", "c")]),
        ["line 2 response-correlation"]
    );
}

#[test]
fn one_line_may_hold_several_messages() {
    let [a, b] = ["ID:1", "ID:2"].map(|id| request("received", id));
    let log = format!("{a}{b}{}{}", response("sent", "ID:3", "ID:1"), response("sent", "ID:4", "ID:2"));
    Scratch::new().sjms_reading(&["check", "message", "-", "--strict"], &log).exits(0);
}

#[test]
fn a_password_that_the_provider_changed_is_not_shown() {
    let holding = |event, password: &str| {
        let mut message = request(event, "ID:1");
        message["type"] = "text".into();
        message["properties"]["dbPassword"] = password.into();
        message["body"]["text"] = format!("<password>{password}</password>").into();
        message
    };
    let log = format!("{}\n{}", holding("sent", "hunter2"), holding("received", "hunter3"));
    Scratch::new()
        .sjms_reading(&["check", "message", "-"], &log)
        .says("dbPassword was sent as")
        .hides("hunter");
}
