//! Each limit refuses what is just past it, and takes what is just within it.

use sjmsmdl::jms::Message;
use sjmsmdl::{Context, Expected, LimitExceeded, Limits, MessageParser, Role};

use crate::support::*;

#[track_caller]
fn assert_limit(limits: Limits, most: usize, refusal: LimitExceeded, message: impl Fn(usize) -> Message) {
    let conforms = |size| {
        MessageParser { limits }
            .parse(Role::Request, &message(size), &Context::default())
            .map(|found| found.conforms())
    };
    assert_eq!(conforms(most), Ok(true));
    assert_eq!(conforms(most + 1), Err(refusal));
}

/// Envelope and Body are the first two levels.
fn nested(depth: usize, innermost: &str) -> String {
    soap11(&format!("{}{innermost}{}", "<a>".repeat(depth - 2), "</a>".repeat(depth - 2)))
}

fn padded(size: usize) -> String {
    soap11(&" ".repeat(size - soap11("").len()))
}

#[test]
fn the_body_is_limited_before_and_after_gzip() {
    let limits = Limits { body: 50_000, ..Limits::DEFAULT };
    assert_limit(limits, 50_000, LimitExceeded::Body(50_000), |size| request().holding(padded(size)));
    assert_limit(limits, 50_000, LimitExceeded::Body(50_000), |size| {
        request().with("contentEncoding", "gzip").holding(gzip(padded(size).as_bytes()))
    });
}

#[test]
fn nesting_is_limited() {
    assert_limit(Limits::DEFAULT, 1_000, LimitExceeded::Depth(1_000), |depth| {
        request().holding(nested(depth, ""))
    });
    assert_limit(Limits::DEFAULT, 1_000, LimitExceeded::Depth(1_000), |depth| {
        request().holding(nested(depth - 1, "<b/><b/>"))
    });
}

#[test]
fn the_deepest_envelope_can_be_matched() {
    let expected = Expected::parse(&format!(
        "<request><body><envelope>{}</envelope></body></request>",
        nested(1_000, "x")
    ))
    .unwrap();
    let (message, context) = (request().holding(nested(1_000, "y")), Context::default());
    assert_eq!(
        MessageParser::default().parse(Role::Request, &message, &context).unwrap().matching(&expected).len(),
        1
    );
}

#[test]
fn attributes_are_limited() {
    assert_limit(Limits::DEFAULT, 1_000, LimitExceeded::Attributes(1_000), |count| {
        request().holding(soap11(&format!(
            "<a{}/>",
            (0..count).map(|index| format!(" b{index}='\"'")).collect::<String>()
        )))
    });
}

#[test]
fn parts_are_limited() {
    assert_limit(Limits::DEFAULT, 10_000, LimitExceeded::Parts(10_000), |count| {
        let mut parts = vec![("Content-Type: text/plain", "x"); count];
        let envelope = soap11(ECHO);
        parts[0] = ("Content-Type: text/xml", &envelope);
        request().with("contentType", SWA).holding(mime(&parts))
    });
}

#[test]
fn a_uri_is_limited() {
    let uri = |length: usize| format!("jms:queue:{}", "q".repeat(length - 10));
    assert_limit(Limits::DEFAULT, 65_536, LimitExceeded::Uri(65_536), |length| {
        request().with("requestURI", uri(length))
    });
    assert_eq!(MessageParser::default().check_uri(&uri(65_537)), Err(LimitExceeded::Uri(65_536)));
}

#[test]
fn namespaces_are_limited_where_they_would_cost_too_much() {
    let declaring = |level| {
        format!("<a{}>", (0..990).map(|index| format!(" xmlns:p{level}-{index}='u'")).collect::<String>())
    };
    let outcome = |levels: usize, leaves: usize| {
        let content = (0..levels).map(declaring).collect::<String>()
            + &"<b xmlns:z='z'/>".repeat(leaves)
            + &"</a>".repeat(levels);
        MessageParser::default()
            .parse(Role::Request, &request().holding(soap11(&content)), &Context::default())
            .map(|found| found.conforms())
    };
    assert_eq!((outcome(2, 100), outcome(0, 50_000)), (Ok(true), Ok(true)));
    assert_eq!(
        (outcome(6, 0), outcome(2, 50_000)),
        (Err(LimitExceeded::Namespaces), Err(LimitExceeded::Namespaces))
    );
}
