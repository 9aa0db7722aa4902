//! Makes the message that a description describes.

use jms::{Body, Destination, DestinationKind, Header, Headers, Message, MessageType, Value};

use super::{Expectation, Expected, Pattern};
use crate::binding::property;
use crate::body::MediaType;
use crate::description::{BodyField, Field};
use crate::source::SourceError;
use crate::{Description, Packaging, Role};

impl Expected {
    /// The described message. A response needs the `request` that it answers.
    ///
    /// Of several choices the first is taken. A property that is left out is absent. But so that a description
    /// need only state its one defect, a request gets a temporary queue to reply to, and a response gets the
    /// type, correlation ID and delivery mode that its request calls for, unless they are given.
    pub fn to_message(&self, request: Option<&Message>) -> Result<Message, SourceError> {
        let asked = request.map(|request| request.headers.clone()).unwrap_or_default();
        let mut message = Message::new(Body::Message);
        message.headers = Headers {
            reply_to: (self.role == Role::Request)
                .then(|| Destination::new(DestinationKind::TemporaryQueue, "reply")),
            correlation_id: asked.answer_id().map(String::from),
            delivery_mode: asked.delivery_mode,
            ..Headers::default()
        };
        for Expectation { field, allowed, line } in &self.fields {
            let error = |cause: String| SourceError { line: *line, cause };
            let value = match &allowed[0] {
                Pattern::Is(value) => Some(value.clone()),
                Pattern::Absent => None,
                Pattern::RequestMessageId => asked.message_id.clone().map(Value::String),
                Pattern::RequestCorrelationId => asked.correlation_id.clone().map(Value::String),
                Pattern::Any if matches!(field, Field::Property(_)) => {
                    return Err(error(format!("{field} needs a value, since this message is injected")));
                }
                Pattern::Any => continue,
            };
            match (field, value) {
                (Field::Property(name), Some(value)) => _ = message.properties.insert(name, value),
                (Field::Header(header), Some(value)) => {
                    message
                        .headers
                        .set(*header, &value.to_string())
                        .map_err(|cause| error(cause.to_string()))?;
                }
                (Field::Header(Header::ReplyTo), None) => message.headers.reply_to = None,
                (Field::Header(Header::CorrelationId), None) => message.headers.correlation_id = None,
                _ => {}
            }
        }
        if let Some(time_to_live) =
            self.parsed::<i64>(&Field::TimeToLive).filter(|_| message.headers.expiration.is_none())
        {
            let timestamp = *message.headers.timestamp.get_or_insert_with(jms::now);
            message.headers.expiration =
                Some(if time_to_live == 0 { 0 } else { timestamp.saturating_add(time_to_live) });
        }
        let kind = self.parsed(&Field::Type).or(request.map(|request| request.body.kind()));
        message.body = self
            .body(
                kind.unwrap_or(MessageType::Bytes),
                message.properties.string(property::CONTENT_TYPE).as_deref(),
            )
            .map_err(|cause| SourceError { line: self.body_line, cause })?;
        Ok(message)
    }

    /// Checks that the injected message breaks every rule that is listed, and no MUST besides.
    pub fn confirm_findings(&self, injected: &Description<'_>) -> Result<(), SourceError> {
        let Some(listed) = &self.broken_rules else { return Ok(()) };
        let found = &injected.findings;
        let unlisted = found.iter().find(|finding| finding.is_error() && !listed.contains(&finding.rule));
        let unbroken = listed.iter().find(|rule| !found.iter().any(|finding| finding.rule == **rule));
        let cause = match (unlisted, unbroken) {
            (Some(finding), _) => {
                format!("the message breaks {}, which is not listed: {}", finding.rule.name, finding.message)
            }
            (None, Some(rule)) => format!("{} is listed, but the message does not break it", rule.name),
            (None, None) => return Ok(()),
        };
        Err(SourceError { line: self.findings_line, cause })
    }

    fn body(&self, kind: MessageType, content_type: Option<&str>) -> Result<Body, String> {
        let envelope = match (kind, &self.raw, &self.content.envelope) {
            (MessageType::Bytes, Some(Some(raw)), _) => return Ok(Body::Bytes(raw.clone())),
            (MessageType::Text, Some(Some(raw)), _) => {
                return Ok(Body::Text(Some(
                    raw.clone().try_into().map_err(|_| "the raw body of a text message must be UTF-8")?,
                )));
            }
            (MessageType::Bytes | MessageType::Text, None, Some(envelope)) => envelope,
            _ => return Ok(Body::empty(kind)),
        };
        let media_type = content_type.and_then(|text| MediaType::parse(text).ok());
        let by_content_type = || media_type.as_ref()?.parameter("charset")?.parse().ok();
        let packaging = Packaging {
            version: envelope.version,
            text: kind == MessageType::Text,
            charset: self.parsed(&Field::Body(BodyField::Charset)).or_else(by_content_type),
            byte_order_mark: self.parsed(&Field::Body(BodyField::ByteOrderMark)).unwrap_or(false),
            gzip: self.literal(&Field::Body(BodyField::ContentCoding)).is_some(),
        };
        let document =
            if self.verbatim { envelope.text().into() } else { packaging.declared(envelope.markup()) };
        packaging.assemble(document, &self.content.attachments, media_type.as_ref())
    }
}
