//! The JSON form of a message.

use bytes::Bytes;
use jms::{Body, Headers, Message, MessageType, Properties};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::json;

use super::base64;
use crate::source::json_error;
use crate::{Context, JmsUri, Role};

/// A message with its role and context, as a file or an adapter gives it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Json")]
pub struct MessageFile {
    /// As given. If none is, a message with `JMSReplyTo` is a request, and any other is one-way.
    pub role: Role,
    /// The message.
    pub message: Message,
    /// As given, or else empty.
    pub context: Context,
    /// In a recording, where the message was seen.
    pub event: Option<Event>,
}

/// Where a recorded message was seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    /// As the send call left it.
    Sent,
    /// As it was delivered.
    Received,
}

impl MessageFile {
    /// Reads the text of a file with one message, or of a recording with many. Each comes with its line.
    pub fn read_all(text: &str) -> impl Iterator<Item = Result<(usize, Self), String>> {
        let mut messages = serde_json::Deserializer::from_str(text).into_iter();
        let (mut counted, mut line) = (0, 1);
        std::iter::from_fn(move || {
            let start = text.len() - text[messages.byte_offset()..].trim_start().len();
            line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..start]).count();
            counted = start;
            let start = text[start..].chars().next();
            let cause = match (messages.next()?, start) {
                (_, Some('[')) => format!("line {line} starts a list; give one message, or one on each line"),
                (Ok(file), _) => return Some(Ok((line, file))),
                (Err(_), _) if text.contains('\0') => {
                    "it has NUL bytes, as UTF-16 with no byte order mark does; save it as UTF-8".into()
                }
                (Err(error), Some('{')) => json_error(text, &error),
                (Err(_), other) => format!(
                    "line {line} starts with {:?}; give a JSON object, or a dump from \"JMSMessage class:\" on",
                    other.unwrap_or_default()
                ),
            };
            Some(Err(format!("not a message file: {cause}")))
        })
    }

    /// The JSON for a message, with no role or context. Bytes are always in base64.
    pub fn json(message: &Message) -> serde_json::Value {
        let mut json = json!({ "type": message.body.kind(), "headers": message.headers, "properties": message.properties });
        match &message.body {
            Body::Bytes(bytes) => {
                json["body"] = json!({ "base64": base64_simd::STANDARD.encode_to_string(bytes) })
            }
            Body::Text(text) => json["body"] = json!({ "text": text.as_deref() }),
            _ => {}
        }
        json
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a JSON object with type, headers, properties and body")]
struct Json {
    role: Option<Role>,
    #[serde(rename = "type")]
    kind: MessageType,
    headers: Option<Headers>,
    properties: Option<Properties>,
    body: Option<JsonBody>,
    context: Option<Box<Context>>,
    event: Option<Event>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"{"text": ...} or {"base64": ...}"#)]
struct JsonBody {
    text: Option<String>,
    base64: Option<base64::Decoded>,
}

impl TryFrom<Json> for MessageFile {
    type Error = &'static str;

    fn try_from(json: Json) -> Result<Self, Self::Error> {
        let data = match json.body.unwrap_or_default() {
            JsonBody { text: Some(_), base64: Some(_) } => return Err("the body has both text and base64"),
            JsonBody { base64: Some(decoded), .. } => Some(decoded.0),
            JsonBody { text, .. } => text.map(Bytes::from),
        };
        let body = match (json.kind, data) {
            (MessageType::Bytes, Some(data)) => Body::Bytes(data),
            (MessageType::Text, Some(data)) => {
                Body::Text(Some(data.try_into().map_err(|_| "the base64 of a text body must hold UTF-8")?))
            }
            (kind, _) => Body::empty(kind),
        };
        let headers = json.headers.unwrap_or_default();
        let context = *json.context.unwrap_or_default();
        let role = json.role.unwrap_or(Role::implied_by(&headers));
        if context.request.is_some() && role != Role::Response {
            return Err(r#"only a response has a request in its context: add "role": "response""#);
        }
        Ok(Self {
            role,
            message: Message { headers, properties: json.properties.unwrap_or_default(), body },
            context,
            event: json.event,
        })
    }
}

/// Reads the request inside a context.
pub(crate) fn nested<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Message>, D::Error> {
    Ok(Option::<MessageFile>::deserialize(input)?.map(|file| file.message))
}

/// Reads the address inside a context.
pub(crate) fn address<'de, D: Deserializer<'de>>(input: D) -> Result<Option<JmsUri>, D::Error> {
    let parse = |text: String| {
        text.try_into().map_err(|cause| D::Error::custom(format!("context.uri is no jms: URI: {cause}")))
    };
    Option::<String>::deserialize(input)?.map(parse).transpose()
}
