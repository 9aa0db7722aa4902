//! The optional features that inputs and messages call for.

use std::collections::BTreeSet;

use jms::MessageType;
use party::{Call, Feature};
use sjmsmdl::binding::property;
use sjmsmdl::{Charset, Description, JmsUri, Payload, Role};

use super::Setup;

pub fn for_address(address: &str) -> Option<Feature> {
    match &*address.parse::<JmsUri>().ok()?.variant() {
        "queue" => Some(Feature::QueueVariant),
        "topic" => Some(Feature::TopicVariant),
        _ => None,
    }
}

pub fn for_payload(payload: &Payload) -> Option<Feature> {
    (!payload.attachments.is_empty()).then(|| if payload.is_mtom() { Feature::Mtom } else { Feature::Swa })
}

/// XML demands only UTF-8 and UTF-16 of a parser.
fn for_charset(charset: Option<Charset>) -> Option<Feature> {
    matches!(charset?, Charset::Latin1 | Charset::Ascii | Charset::Other(_)).then_some(Feature::OtherCharsets)
}

/// What both parties need for a call.
pub fn to_carry(call: &Call, setup: &Setup) -> impl Iterator<Item = Feature> {
    [
        setup.address.as_deref().and_then(for_address),
        for_payload(&call.payload),
        for_charset(call.charset),
        call.gzip.then_some(Feature::Gzip),
    ]
    .into_iter()
    .flatten()
}

/// What the client alone needs for it.
pub fn to_obey(call: &Call) -> impl Iterator<Item = Feature> {
    let kind = call
        .message_type
        .map(|kind| if kind == MessageType::Text { Feature::SendText } else { Feature::SendBytes });
    let correlation = call.correlation_id.as_ref().map(|_| Feature::CorrelationId);
    [kind, call.charset.map(|_| Feature::SendCharset), correlation].into_iter().flatten()
}

/// What the receiver of a message needs to read it.
pub fn to_receive(description: &Description<'_>) -> BTreeSet<Feature> {
    let value = |name| description.message.properties.string(name).unwrap_or_default().to_ascii_lowercase();
    let content_type = value(property::CONTENT_TYPE);
    let packaging = if content_type.contains("application/xop+xml") { Feature::Mtom } else { Feature::Swa };
    let features = [
        for_address(&value(property::REQUEST_URI)).filter(|_| description.role != Role::Response),
        for_charset(description.content.charset),
        content_type.trim_start().starts_with("multipart/").then_some(packaging),
        value(property::CONTENT_ENCODING).contains("gzip").then_some(Feature::Gzip),
    ];
    features.into_iter().flatten().collect()
}
