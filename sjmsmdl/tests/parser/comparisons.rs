//! Matching allows what the standard allows, and no more. Fidelity allows nothing.

use sjmsmdl::jms::{Destination, DestinationKind, Message, Value};
use sjmsmdl::{Context, Difference, Expected, MessageParser, Role};

use crate::support::*;

fn paths(differences: Vec<Difference>) -> Vec<String> {
    differences.into_iter().map(|difference| difference.path).collect()
}

fn mismatches(message: &Message, expected: &str) -> Vec<String> {
    let expected = Expected::parse(&format!("<request>{expected}</request>")).unwrap();
    paths(
        MessageParser::default()
            .parse(Role::Request, message, &Context::default())
            .unwrap()
            .matching(&expected),
    )
}

fn payload_mismatches(sent: &str, expected: &str) -> Vec<String> {
    let found = mismatches(
        &request().holding(soap11(sent)),
        &format!("<body><soap-version>1.1</soap-version><payload>{expected}</payload></body>"),
    );
    found.into_iter().map(|path| path.replace("body/Envelope/Body/", "")).collect()
}

fn property_matches(name: &str, sent: impl Into<Value>, expected: &str) -> bool {
    let expected = format!("<properties><property name='SOAPJMS_{name}'>{expected}</property></properties>");
    mismatches(&request().with(name, sent), &expected).is_empty()
}

const NONE: [&str; 0] = [];

#[test]
fn the_way_that_xml_is_written_does_not_count() {
    let xsi = "xmlns:i='http://www.w3.org/2001/XMLSchema-instance'";
    for (sent, expected) in [
        ("<p:a xmlns:p='urn:a' x='1' y='2'/>", "<a xmlns='urn:a' y='2' x='1'></a>"),
        ("<a>\n  <b>x</b>\n</a>", "<a><b>x</b></a>"),
        ("<a>x<!-- c --><![CDATA[<]]>&#121;</a>", "<a>x&lt;y</a>"),
        ("<p:a xmlns:p='urn:a'><b/></p:a>", "<a xmlns='urn:a'><b xmlns=''/></a>"),
        (
            &format!("<a {xsi} xmlns:p='urn:t' i:type='p:T'/>"),
            &format!("<a {xsi} xmlns:q='urn:t' i:type='q:T'/>"),
        ),
    ] {
        assert_eq!(payload_mismatches(sent, expected), NONE);
    }
}

#[test]
fn every_difference_in_a_payload_is_listed_with_its_path() {
    assert_eq!(
        payload_mismatches(
            "<a x='2' z='1'><b>1</b><b>3</b><d/><e/></a>",
            "<a x='1' y='1'><b>1</b><b>2</b><c/></a>"
        ),
        ["a/@x", "a/@y", "a/@z", "a/b[2]", "a/c", "a/e"]
    );
    assert_eq!(payload_mismatches("<a xmlns='urn:b'/>", "<a xmlns='urn:a'/>"), ["a"]);
    assert_eq!(payload_mismatches("<a> x</a>", "<a>x</a>"), ["a"]);
    assert_eq!(payload_mismatches("<a>x<b/></a>", "<a><b/>x</a>"), ["a/text()"]);
    assert_eq!(payload_mismatches("<a/>", "<a><b/></a>"), ["a/b"]);
}

#[test]
fn header_blocks_may_be_added_but_not_dropped() {
    let envelope = |blocks: &str| {
        soap11(ECHO).replace("<env:Body>", &format!("<env:Header>{blocks}</env:Header><env:Body>"))
    };
    let (ours, theirs) = ("<a xmlns='urn:a'>1</a>", "<To xmlns='urn:addressing'/>");
    let expected = format!("<body><envelope>{}</envelope></body>", envelope(ours));
    assert_eq!(mismatches(&request().holding(envelope(&format!("{theirs}{ours}"))), &expected), NONE);
    assert_eq!(mismatches(&request().holding(envelope(theirs)), &expected), ["body/Envelope/Header/a"]);
}

#[test]
fn properties_match_by_what_they_mean() {
    assert!(property_matches("contentType", r#"Text/XML; a=1; charset="utf-8""#, "text/xml; charset=UTF-8"));
    assert!(property_matches("contentType", SWA, r#"multipart/related; boundary=other; type="text/xml""#));
    assert!(property_matches("requestURI", "jms:jndi:a%2Fb?y=2&x=1", "jms:jndi:a/b?x=1&amp;y=2"));
    assert!(property_matches("soapAction", r#""echo""#, "echo"));
    assert!(property_matches("soapAction", r#""""#, "<absent/>"));
    assert!(property_matches("isFault", false, "<absent/>"));

    assert!(!property_matches("contentType", "text/xml; charset=UTF-16", "text/xml; charset=UTF-8"));
    assert!(!property_matches("contentType", "text/xml", "text/xml; charset=UTF-8"));
    assert!(!property_matches("requestURI", "jms:jndi:A", "jms:jndi:a"));
    assert!(!property_matches("soapAction", "Echo", "echo"));
    assert!(!property_matches("isFault", true, "<absent/>"));
}

#[test]
fn a_users_property_must_have_its_type() {
    let expected = "<properties><property name='n' type='int'>1</property></properties>";
    assert_eq!(mismatches(&request().plus("n", 1), expected), NONE);
    assert_eq!(mismatches(&request().plus("n", 1i64), expected), ["n"]);
    assert_eq!(mismatches(&request().plus("n", "1"), expected), ["n"]);
}

#[test]
fn choices_and_wildcards_can_fail() {
    let headers = |inner: &str| mismatches(&request(), &format!("<headers>{inner}</headers>"));
    assert_eq!(
        headers(
            "<JMSReplyTo><any/></JMSReplyTo><JMSType><absent/></JMSType><JMSPriority><one-of><value>8</value><value>4</value></one-of></JMSPriority>"
        ),
        NONE
    );
    assert_eq!(
        headers(
            "<JMSReplyTo><absent/></JMSReplyTo><JMSType><any/></JMSType><JMSPriority><one-of><value>8</value><absent/></one-of></JMSPriority><time-to-live>5</time-to-live>"
        ),
        ["JMSReplyTo", "JMSType", "JMSPriority", "time-to-live"]
    );
}

#[test]
fn the_provider_names_temporary_queues() {
    let expected = "<headers><JMSReplyTo>temp-queue://r1</JMSReplyTo></headers>";
    let mut message = request();
    assert_eq!(mismatches(&message, expected), ["JMSReplyTo"]);
    message.headers.reply_to = Some(Destination::new(DestinationKind::TemporaryQueue, "other"));
    assert_eq!(mismatches(&message, expected), NONE);
}

#[test]
fn a_response_can_refer_to_its_request() {
    let expected = Expected::parse(
        "<response><headers><JMSCorrelationID><request-message-id/></JMSCorrelationID></headers></response>",
    )
    .unwrap();
    let (mut request, response) = (request(), response());
    let differences = |request: &Message| {
        paths(
            MessageParser::default()
                .parse(Role::Response, &response, &Context::answering(request.clone()))
                .unwrap()
                .matching(&expected),
        )
    };
    assert_eq!(differences(&request), NONE);
    request.headers.message_id = Some("ID:2".into());
    assert_eq!(differences(&request), ["JMSCorrelationID"]);
}

#[test]
fn mtom_is_matched_by_the_bytes_that_it_stands_for() {
    let expected = "<body><soap-version>1.1</soap-version><payload><photo><x:Include xmlns:x='http://www.w3.org/2004/08/xop/include' href='cid:p'/></photo></payload>\
                    <attachment id='p' content-type='image/png'>abc</attachment></body>";
    let packaged = |content| {
        request().with("contentType", MTOM).holding(mtom(
            "own@id",
            "Content-Type: application/octet-stream",
            content,
        ))
    };
    assert_eq!(mismatches(&packaged("abc"), expected), NONE);
    assert_eq!(mismatches(&request().holding(soap11("<photo>YWJj</photo>")), expected), NONE);
    assert_eq!(mismatches(&packaged("abd"), expected), ["body/Envelope/Body/photo"]);
}

#[test]
fn attachments_are_matched_by_id_type_and_bytes() {
    let expected = "<body><attachment id='a' content-type='text/plain'>abc</attachment></body>";
    let sent = |headers, content| {
        mismatches(
            &request()
                .with("contentType", SWA)
                .holding(mime(&[("Content-Type: text/xml", &soap11(ECHO)), (headers, content)])),
            expected,
        )
    };
    assert_eq!(sent("Content-ID: <a>", "abc"), NONE);
    assert_eq!(
        sent("Content-ID: <a>\r\nContent-Type: image/png", "abd"),
        ["body/attachment[a]/content-type", "body/attachment[a]"]
    );
    assert_eq!(sent("Content-ID: <b>", "abc"), ["body/attachment[a]", "body/attachment[b]"]);
}

#[test]
fn fidelity_ignores_only_what_a_provider_may_add() {
    let sent = request().plus("n", 1).plus("JMSXGroupID", "g");
    let changes = |received: &Message| {
        let (parser, context) = (MessageParser::default(), Context::default());
        paths(
            parser
                .parse(Role::Request, received, &context)
                .unwrap()
                .fidelity(&parser.parse(Role::Request, &sent, &context).unwrap()),
        )
    };
    let mut received = sent.clone().plus("JMSXDeliveryCount", 1).plus("JMS_IBM_Format", "x");
    received.headers.redelivered = Some(true);
    assert_eq!(changes(&received), NONE);

    received = received
        .plus("n", 1i64)
        .plus("added", true)
        .with("contentType", "TEXT/XML")
        .holding_text(soap11(ECHO) + " ");
    received.properties.remove("JMSXGroupID");
    received.headers.timestamp = Some(1);
    assert_eq!(
        changes(&received),
        ["type", "JMSTimestamp", "JMSXGroupID", "SOAPJMS_contentType", "added", "n", "body"]
    );
}

#[test]
fn a_mistake_in_an_expected_description_is_never_skipped() {
    for (inner, cause) in [
        (
            "<headers>\n<JMSPriorty>8</JMSPriorty></headers>",
            r#"line 2: <headers>: unknown element "JMSPriorty"; did you mean "JMSPriority"?"#,
        ),
        ("<headers><JMSPriority>high</JMSPriority></headers>", "not a valid int"),
        ("<headers><JMSType>a</JMSType><JMSType>b</JMSType></headers>", "given twice"),
        ("<properties><property name='a' typ='int'>1</property></properties>", r#"did you mean "type""#),
        ("<body><payload><a/></payload></body>", "soap-version"),
        ("<body>hello</body>", "cannot stand here"),
        ("<findings><finding rule='priority-headr'/></findings>", r#"did you mean "priority-header""#),
    ] {
        let error = Expected::parse(&format!("<request>{inner}</request>")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
