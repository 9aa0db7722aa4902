//! The JSON form of a message.

use bytes::Bytes;
use jms::{Body, Headers, Message, MessageType, Properties};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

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
}

impl MessageFile {
    /// Reads a file in UTF-8, or in UTF-16 with a byte order mark.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            return Err(format!("the file is not valid {}; save it as UTF-8", encoding.name()));
        }
        serde_json::from_str(&text).map_err(|error| format!("not a message file: {error}"))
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
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"{"text": ...} or {"base64": ...}"#)]
struct JsonBody {
    text: Option<String>,
    base64: Option<String>,
}

impl TryFrom<Json> for MessageFile {
    type Error = &'static str;

    fn try_from(json: Json) -> Result<Self, Self::Error> {
        let data = match json.body.unwrap_or_default() {
            JsonBody { text: Some(_), base64: Some(_) } => return Err("the body has both text and base64"),
            JsonBody { base64: Some(base64), .. } => Some(
                base64_simd::forgiving_decode_to_vec(base64.as_bytes())
                    .map_err(|_| "the body is not valid base64")?,
            ),
            JsonBody { text, .. } => text.map(String::into_bytes),
        };
        let body = match (json.kind, data.map(Bytes::from)) {
            (MessageType::Bytes, Some(data)) => Body::Bytes(data),
            (MessageType::Text, Some(data)) => {
                Body::Text(Some(data.try_into().map_err(|_| "the base64 of a text body must hold UTF-8")?))
            }
            (kind, _) => Body::empty(kind),
        };
        let headers = json.headers.unwrap_or_default();
        let context = *json.context.unwrap_or_default();
        let role = json.role.unwrap_or(if headers.reply_to.is_some() { Role::Request } else { Role::OneWay });
        if context.request.is_some() && role != Role::Response {
            return Err(r#"only a response has a request in its context: add "role": "response""#);
        }
        Ok(Self {
            role,
            message: Message { headers, properties: json.properties.unwrap_or_default(), body },
            context,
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
