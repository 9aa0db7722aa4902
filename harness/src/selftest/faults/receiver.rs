//! What a client and a service can both get wrong with a message that they receive: being over-strict, being
//! careless, or changing it.

use jms::{Message, Value};
use sjmsmdl::rules::*;
use sjmsmdl::{Charset, Context, Description, MessageParser, Role};

use super::catalogue::Planter;
use crate::Party;
use crate::selftest::edits::Edits;
use crate::selftest::twist::{handing_over, receiving};

type Test = fn(&Description<'_>) -> bool;

/// Things that a receiver must accept.
const ALLOWED: &[(&str, Test)] = &[
    ("text", |found| found.message.is_text()),
    ("soap12", |found| found.message.value("contentType").contains("soap+xml")),
    ("utf16", |found| {
        matches!(found.content.charset, Some(Charset::Utf16 | Charset::Utf16Be | Charset::Utf16Le))
    }),
    ("latin1", |found| found.content.charset == Some(Charset::Latin1)),
    ("a-byte-order-mark", |found| found.content.byte_order_mark),
    ("a-charset-that-only-the-xml-names", |found| {
        found.content.charset.is_some_and(|charset| charset != Charset::Utf8)
            && !found.message.value("contentType").contains("charset")
    }),
    ("a-content-type-that-is-not-as-it-writes-one", |found| {
        let kind = found.message.value("contentType");
        kind.contains("charset=\"") || kind.contains("action") || kind.starts_with(char::is_uppercase)
    }),
    ("a-content-coding", |found| !found.message.value("contentEncoding").is_empty()),
    ("attachments", |found| !found.content.attachments.is_empty()),
    ("header-blocks", |found| found.message.holds("Header>")),
    ("unknown-properties", |found| {
        found.message.properties.iter().any(|(name, _)| !name.starts_with("SOAPJMS_"))
    }),
    ("is-fault-false", |found| {
        found.message.properties.get("SOAPJMS_isFault") == Some(&Value::Boolean(false))
    }),
    ("characters-beyond-ascii", |found| {
        found.content.envelope.as_ref().is_some_and(|envelope| !envelope.text().is_ascii())
    }),
];

const ALLOWED_IN_REQUESTS: &[(&str, Test)] = &[
    ("one-way-messages", |found| found.role == Role::OneWay),
    ("an-action", |found| !found.message.value("soapAction").is_empty()),
    ("parameters-in-the-request-uri", |found| found.message.value("requestURI").contains('?')),
    ("topics", |found| {
        [&found.message.headers.destination, &found.message.headers.reply_to]
            .into_iter()
            .flatten()
            .any(|to| to.kind.is_topic())
    }),
];

const ALLOWED_IN_RESPONSES: &[(&str, Test)] = &[("faults", |found| found.fault().is_some())];

/// Defects that a receiver must notice.
const UNPROCESSABLE: &[&Rule] =
    &[&ENVELOPE_WELL_FORMED, &ENVELOPE_VERSION, &ENVELOPE_STRUCTURE, &MESSAGE_TYPE];

pub fn plant(bed: &mut Planter<'_>) {
    let is_client = bed.party == Party::Client;
    let role =
        move |message: &Message| if is_client { Role::Response } else { Role::implied_by(&message.headers) };

    for (what, test) in [ALLOWED, if is_client { ALLOWED_IN_RESPONSES } else { ALLOWED_IN_REQUESTS }].concat()
    {
        bed.plant(
            &format!("refuses-{what}"),
            &PAYLOAD_DELIVERED,
            receiving(move |incoming| {
                if incoming.message.is(role(&incoming.message), |found| found.conforms() && test(found)) {
                    incoming.refuse();
                }
            }),
        );
    }
    // A service must also notice each defect that earns a fault.
    let owed =
        ALL.iter().filter(|rule| !is_client && rule.duty == Duty::Fault && !UNPROCESSABLE.contains(rule));
    for &rule in UNPROCESSABLE.iter().chain(owed) {
        bed.plant(
            &format!("overlooks-{}", rule.name),
            &DEFECT_REFUSED,
            receiving(move |incoming| {
                if incoming.message.breaks(role(&incoming.message), rule) {
                    incoming.accept();
                }
            }),
        );
    }
    bed.plant(
        "hands-over-something-else-for-a-flawed-message",
        &PAYLOAD_DELIVERED,
        receiving(move |incoming| {
            let context = Context { request: incoming.request.clone(), ..Context::default() };
            let found = MessageParser::default().parse(role(&incoming.message), &incoming.message, &context);
            if found.is_ok_and(|found| !found.findings.is_empty() && found.content.envelope.is_some()) {
                incoming.accept();
            }
        }),
    );
    bed.plant(
        "decodes-as-ascii",
        &PAYLOAD_DELIVERED,
        handing_over(|payload| payload.envelope = payload.envelope.replace(|c: char| !c.is_ascii(), "?")),
    );
    bed.plant(
        "flips-a-byte-of-an-attachment",
        &PAYLOAD_DELIVERED,
        handing_over(|payload| {
            if let Some(part) = payload.attachments.iter_mut().find(|part| !part.data.is_empty()) {
                part.data = [&[part.data[0] ^ 1], &part.data[1..]].concat().into();
            }
        }),
    );
}
