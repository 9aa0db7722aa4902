//! Parties that differ from the reference in ways that the standard allows. They must pass every case.

use jms::{Destination, Message, MessageType};
use sjmsmdl::rules;
use sjmsmdl::{Charset, Level, Role, Settings};

use super::edits::Edits;
use super::twist::{Twist, calling, editing, receiving, sending, serving};
use super::wsdl_edits::{WsdlEdits, is_padded, refusing};
use crate::Party;

/// Each with its name.
pub fn parties() -> Vec<(String, Party, Twist)> {
    let either = |party| senders().into_iter().map(move |(name, twist)| (name, party, twist));
    let all = (clients().into_iter().map(|(name, twist)| (name, Party::Client, twist)))
        .chain(either(Party::Client))
        .chain(services().into_iter().map(|(name, twist)| (name, Party::Service, twist)))
        .chain(either(Party::Service))
        .chain([(
            "adds-its-own-properties",
            Party::Provider,
            receiving(|incoming| {
                incoming.message.properties.insert("JMSXDeliveryCount", 1);
                incoming.message.properties.insert("JMS_Vendor_Format", "text");
            }),
        )]);
    all.map(|(name, party, twist)| (format!("{party}/{name}"), party, twist)).collect()
}

fn starts_with_its_envelope(message: &Message) -> bool {
    message.body.data().is_some_and(|bytes| bytes.starts_with(b"<env:Envelope"))
}

fn senders() -> Vec<(&'static str, Twist)> {
    vec![
        (
            "adds-properties",
            editing(|message| {
                message.properties.insert("vendorVersion", 7i16);
                message.set("isFault", message.is_fault());
                if message.value("contentEncoding").is_empty() {
                    message.set("contentEncoding", "identity");
                }
            }),
        ),
        (
            "writes-the-content-type-its-own-way",
            editing(|message| {
                message.change("contentType", |kind| {
                    kind.replace("text/xml; charset=UTF-8", r#"Text/XML;Charset="utf-8""#)
                        .replace("+xml; charset=UTF-8", "+xml")
                });
            }),
        ),
        (
            "writes-xml-its-own-way",
            editing(|message| {
                if starts_with_its_envelope(message) {
                    message.replace("<env:Body>", "\n  <env:Body>\n    <!-- begins -->");
                    while message.replace("env:", "SOAP-ENV:")
                        || message.replace("xmlns:env=", "xmlns:SOAP-ENV=")
                    {}
                    message.replace("<", "<?xml version='1.0'?>\n<");
                }
            }),
        ),
        (
            "adds-a-header-block",
            editing(|message| {
                if starts_with_its_envelope(message) && !message.holds("Header") {
                    message.replace(
                        "<env:Body>",
                        "<env:Header><Trace xmlns='urn:example:trace'>1</Trace></env:Header><env:Body>",
                    );
                }
            }),
        ),
        (
            "starts-with-a-byte-order-mark",
            editing(|message| {
                if starts_with_its_envelope(message) {
                    message.map_bytes(|bytes| ["\u{feff}".as_bytes(), bytes].concat());
                }
            }),
        ),
        (
            "picks-its-own-boundary",
            editing(|message| {
                message.change("contentType", |kind| kind.replace("sjms-part-0", "=_Part 1"));
                while message.replace("sjms-part-0", "=_Part 1") {}
            }),
        ),
    ]
}

fn clients() -> Vec<(&'static str, Twist)> {
    vec![
        (
            "prefers-text",
            calling(|call| {
                if !call.gzip && call.charset.is_none() {
                    call.message_type.get_or_insert(MessageType::Text);
                }
            }),
        ),
        (
            "prefers-utf16",
            calling(|call| {
                if call.message_type != Some(MessageType::Text) {
                    call.charset.get_or_insert(Charset::Utf16);
                }
            }),
        ),
        (
            "sets-its-own-correlation-id",
            calling(|call| _ = call.correlation_id.get_or_insert("conduit-0001".into())),
        ),
        (
            "has-its-own-reply-queue",
            calling(|call| {
                let is_named = call.address.contains("eplyToName")
                    || call.settings.iter().any(|(name, _)| name.contains("eplyToName"));
                if !is_named && call.wsdl.is_none() && !call.address.starts_with("jms:jndi") {
                    _ = call.settings.set("replyToName", "own.replies");
                }
            }),
        ),
        (
            "ranks-the-address-above-the-environment",
            calling(|call| call.settings.retain(|name| !call.address.contains(&format!("{name}=")))),
        ),
        (
            "leaves-a-password-in-the-address-unused",
            calling(|call| {
                if let Some(query) = call.address.find("?jndi-java.naming.security.credentials=") {
                    call.address.truncate(query);
                }
            }),
        ),
        (
            "refuses-a-doubtful-wsdl",
            refusing(Party::Client, |wsdl| {
                wsdl.has(|node| node.has_tag_name("deliveryMode") && is_padded(node))
                    || wsdl.findings().iter().any(|found| found.rule.level == Level::Warning)
            }),
        ),
        (
            "quotes-the-action-as-over-http",
            editing(|message| {
                if message.value("contentType").starts_with("text/xml") {
                    message.set("soapAction", format!("\"{}\"", message.value("soapAction")));
                }
            }),
        ),
        (
            "drops-user-parameters",
            editing(|message| message.change("requestURI", |uri| uri.split('?').take(1).collect())),
        ),
        (
            "reads-a-response-with-no-content-type",
            receiving(|incoming| {
                if incoming.message.value("contentType").is_empty() {
                    incoming.message.set("contentType", incoming.version.media_type());
                }
            }),
        ),
    ]
}

fn services() -> Vec<(&'static str, Twist)> {
    vec![
        (
            "needs-no-action-or-target-service",
            serving(|endpoint| {
                endpoint.settings = Settings::default();
                endpoint
                    .address
                    .truncate(endpoint.address.find("?targetService").unwrap_or(endpoint.address.len()));
            }),
        ),
        (
            "assumes-binding-version-1",
            receiving(|incoming| {
                if incoming.message.value("bindingVersion").is_empty() {
                    incoming.message.set("bindingVersion", "1.0");
                }
            }),
        ),
        (
            "calls-an-unknown-variant-malformed",
            editing(|message| _ = message.replace(":unsupportedLookupVariant", ":malformedRequestURI")),
        ),
        (
            "drops-what-is-not-xml",
            sending(|call| {
                let is_not_xml = |request: &Message| {
                    request.is(Role::implied_by(&request.headers), |found| {
                        found.findings.iter().map(|finding| finding.rule).eq([&rules::ENVELOPE_WELL_FORMED])
                    })
                };
                call.copies -= usize::from(call.request.as_ref().is_some_and(is_not_xml));
            }),
        ),
        (
            "checks-the-soap-version-first",
            receiving(|incoming| {
                let (request, own) = (&mut incoming.message, incoming.version);
                let other = request.is(Role::implied_by(&request.headers), |found| {
                    found.content.envelope.as_ref().is_some_and(|envelope| envelope.version != own)
                });
                if other && request.value("contentType").is_empty() {
                    request.set("contentType", "text/xml");
                }
            }),
        ),
        (
            "checks-the-request-uri-first",
            receiving(|incoming| {
                if incoming.message.value("requestURI").is_empty() {
                    incoming.message.set("bindingVersion", "1.0");
                }
            }),
        ),
        ("answers-with-its-own-priority", sending(|call| call.options.priority = 9)),
        (
            "repeats-what-it-need-not",
            sending(|call| {
                call.message.headers.reply_to = Some(Destination::queue("orders.in"));
                call.request
                    .iter()
                    .filter(|request| request.is(Role::Request, |found| found.conforms()))
                    .for_each(|request| {
                        call.message.set("soapAction", request.value("soapAction"));
                    });
            }),
        ),
    ]
}
