use std::time::{SystemTime, UNIX_EPOCH};

use bytes::Bytes;
use bytestring::ByteString;

use crate::{DeliveryMode, Destination, Error, Headers, Properties};

/// The body of a message, which decides its type. Clones share their data.
///
/// SOAP over JMS forbids the last four types, so their content is not modelled.
#[derive(Clone, Debug, PartialEq, Eq, strum::EnumDiscriminants)]
#[strum_discriminants(
    name(MessageType),
    doc = "The six JMS message types.",
    derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantNames),
    derive(serde::Serialize, serde::Deserialize),
    strum(serialize_all = "lowercase"),
    serde(rename_all = "lowercase")
)]
pub enum Body {
    /// `BytesMessage`
    Bytes(Bytes),
    /// `TextMessage`, whose text may be null.
    Text(Option<ByteString>),
    /// `MapMessage`
    Map,
    /// `StreamMessage`
    Stream,
    /// `ObjectMessage`
    Object,
    /// A plain `Message`, which has no body.
    Message,
}

impl Body {
    /// The body that a new message of this type has.
    pub fn empty(kind: MessageType) -> Self {
        match kind {
            MessageType::Bytes => Self::Bytes(Bytes::new()),
            MessageType::Text => Self::Text(None),
            MessageType::Map => Self::Map,
            MessageType::Stream => Self::Stream,
            MessageType::Object => Self::Object,
            MessageType::Message => Self::Message,
        }
    }

    /// The type of the message.
    pub fn kind(&self) -> MessageType {
        self.into()
    }

    /// The bytes, or the text in UTF-8. `None` for null text and for the other types.
    pub fn data(&self) -> Option<&Bytes> {
        match self {
            Self::Bytes(bytes) => Some(bytes),
            Self::Text(text) => text.as_ref().map(ByteString::as_bytes),
            _ => None,
        }
    }
}

/// A JMS message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// The header fields.
    pub headers: Headers,
    /// The application's and the provider's properties.
    pub properties: Properties,
    /// The body.
    pub body: Body,
}

/// The arguments of a send call. The default is that of JMS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SendOptions {
    /// Persistent by default.
    pub delivery_mode: DeliveryMode,
    /// 0 to 9; 4 by default.
    pub priority: i32,
    /// In milliseconds; 0, the default, is for ever.
    pub time_to_live: i64,
}

impl Default for SendOptions {
    fn default() -> Self {
        Self { delivery_mode: DeliveryMode::Persistent, priority: 4, time_to_live: 0 }
    }
}

impl SendOptions {
    /// Refuses arguments that JMS forbids.
    pub fn validate(self) -> Result<(), Error> {
        let Self { priority, time_to_live, .. } = self;
        if !(0..=9).contains(&priority) {
            return Err(Error::Invalid(format!("priority {priority} is outside 0 to 9")));
        }
        if time_to_live < 0 {
            return Err(Error::Invalid(format!("time to live {time_to_live} is negative")));
        }
        Ok(())
    }
}

impl Message {
    /// A message with no headers or properties.
    pub fn new(body: Body) -> Self {
        Self { headers: Headers::default(), properties: Properties::default(), body }
    }

    /// A `BytesMessage`.
    pub fn bytes(bytes: impl Into<Bytes>) -> Self {
        Self::new(Body::Bytes(bytes.into()))
    }

    /// A `TextMessage`.
    pub fn text(text: impl Into<ByteString>) -> Self {
        Self::new(Body::Text(Some(text.into())))
    }

    /// Sets the headers that belong to the send call, replacing what was there. Providers call this.
    pub fn stamp(mut self, to: &Destination, options: SendOptions) -> Result<Self, Error> {
        options.validate()?;
        let timestamp = now();
        self.headers = Headers {
            destination: Some(to.clone()),
            message_id: Some(format!("ID:{}", uuid::Uuid::new_v4())),
            delivery_mode: Some(options.delivery_mode),
            priority: Some(options.priority),
            timestamp: Some(timestamp),
            expiration: Some(match options.time_to_live {
                0 => 0,
                time_to_live => timestamp.saturating_add(time_to_live),
            }),
            delivery_time: None,
            redelivered: Some(false),
            ..self.headers
        };
        Ok(self)
    }
}

/// The present, in the unit of `JMSTimestamp`.
pub fn now() -> i64 {
    let elapsed = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    elapsed.as_millis().try_into().unwrap_or(i64::MAX)
}
