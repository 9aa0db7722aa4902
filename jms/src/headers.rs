use std::str::FromStr;

use crate::{Destination, Error, SendOptions, Value, ValueType};

/// How far `JMSExpiration - JMSTimestamp` may be from the time to live, in milliseconds. JMS does not promise
/// that both come from one reading of the clock.
const TIME_TOLERANCE: u64 = 1_000;

/// Whether a message must survive a failure of the provider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum DeliveryMode {
    /// The constant 1.
    NonPersistent,
    /// The constant 2.
    #[default]
    Persistent,
}

impl FromStr for DeliveryMode {
    type Err = Error;

    /// Takes the name of the constant or its number.
    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "NON_PERSISTENT" | "1" => Ok(Self::NonPersistent),
            "PERSISTENT" | "2" => Ok(Self::Persistent),
            _ => Err(Error::Invalid(format!("{text:?} is neither PERSISTENT nor NON_PERSISTENT"))),
        }
    }
}

/// The header fields of a message. `None` is null, or not known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Headers {
    /// `JMSDestination`, set by the send call.
    pub destination: Option<Destination>,
    /// `JMSReplyTo`, set by the sender.
    pub reply_to: Option<Destination>,
    /// `JMSMessageID`, set by the send call. It starts with `ID:`.
    pub message_id: Option<String>,
    /// `JMSCorrelationID`, set by the sender.
    pub correlation_id: Option<String>,
    /// `JMSDeliveryMode`, set by the send call.
    pub delivery_mode: Option<DeliveryMode>,
    /// `JMSPriority`, set by the send call.
    pub priority: Option<i32>,
    /// `JMSTimestamp` in milliseconds since 1970, set by the send call. 0 if timestamps are disabled.
    pub timestamp: Option<i64>,
    /// `JMSExpiration` in milliseconds since 1970, set by the send call. 0 is never.
    pub expiration: Option<i64>,
    /// `JMSDeliveryTime` in milliseconds since 1970, set by the send call from JMS 2.0 on.
    pub delivery_time: Option<i64>,
    /// `JMSType`, set by the sender.
    pub jms_type: Option<String>,
    /// `JMSRedelivered`, set by the provider on delivery.
    pub redelivered: Option<bool>,
}

/// The name of a header field, for code that treats them all alike.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::VariantNames,
)]
#[allow(missing_docs, reason = "each is documented on `Headers`")]
pub enum Header {
    #[strum(serialize = "JMSDestination")]
    Destination,
    #[strum(serialize = "JMSReplyTo")]
    ReplyTo,
    #[strum(serialize = "JMSMessageID")]
    MessageId,
    #[strum(serialize = "JMSCorrelationID")]
    CorrelationId,
    #[strum(serialize = "JMSDeliveryMode")]
    DeliveryMode,
    #[strum(serialize = "JMSPriority")]
    Priority,
    #[strum(serialize = "JMSTimestamp")]
    Timestamp,
    #[strum(serialize = "JMSExpiration")]
    Expiration,
    #[strum(serialize = "JMSDeliveryTime")]
    DeliveryTime,
    #[strum(serialize = "JMSType")]
    Type,
    #[strum(serialize = "JMSRedelivered")]
    Redelivered,
}

impl Headers {
    /// One header as a value. Destinations and the delivery mode are given in their text form.
    pub fn get(&self, header: Header) -> Option<Value> {
        let text = |value: &dyn ToString| Value::String(value.to_string());
        match header {
            Header::Destination => self.destination.as_ref().map(|to| text(to)),
            Header::ReplyTo => self.reply_to.as_ref().map(|to| text(to)),
            Header::MessageId => self.message_id.clone().map(Value::String),
            Header::CorrelationId => self.correlation_id.clone().map(Value::String),
            Header::DeliveryMode => self.delivery_mode.map(|mode| text(&mode)),
            Header::Priority => self.priority.map(Value::Int),
            Header::Timestamp => self.timestamp.map(Value::Long),
            Header::Expiration => self.expiration.map(Value::Long),
            Header::DeliveryTime => self.delivery_time.map(Value::Long),
            Header::Type => self.jms_type.clone().map(Value::String),
            Header::Redelivered => self.redelivered.map(Value::Boolean),
        }
    }

    /// Sets one header from its text form.
    pub fn set(&mut self, header: Header, text: &str) -> Result<(), Error> {
        fn typed<T: FromStr>(text: &str, kind: ValueType) -> Result<T, Error> {
            text.parse().map_err(|_| Error::Invalid(format!("{text:?} is not a valid {kind}")))
        }
        match header {
            Header::Destination => self.destination = Some(text.parse()?),
            Header::ReplyTo => self.reply_to = Some(text.parse()?),
            Header::MessageId => self.message_id = Some(text.into()),
            Header::CorrelationId => self.correlation_id = Some(text.into()),
            Header::DeliveryMode => self.delivery_mode = Some(text.parse()?),
            Header::Priority => self.priority = Some(typed(text, ValueType::Int)?),
            Header::Timestamp => self.timestamp = Some(typed(text, ValueType::Long)?),
            Header::Expiration => self.expiration = Some(typed(text, ValueType::Long)?),
            Header::DeliveryTime => self.delivery_time = Some(typed(text, ValueType::Long)?),
            Header::Type => self.jms_type = Some(text.into()),
            Header::Redelivered => self.redelivered = Some(typed(text, ValueType::Boolean)?),
        }
        Ok(())
    }

    /// The headers that are set.
    pub fn iter(&self) -> impl Iterator<Item = (Header, Value)> {
        let all = <Header as strum::VariantArray>::VARIANTS.iter();
        all.filter_map(|&header| Some((header, self.get(header)?)))
    }

    /// The arguments that would send a message with these headers again.
    pub fn send_options(&self) -> SendOptions {
        let defaults = SendOptions::default();
        SendOptions {
            delivery_mode: self.delivery_mode.unwrap_or(defaults.delivery_mode),
            priority: self.priority.unwrap_or(defaults.priority),
            time_to_live: self.time_to_live().unwrap_or(defaults.time_to_live),
        }
    }

    /// What a response to this message must have as its `JMSCorrelationID`.
    pub fn answer_id(&self) -> Option<&str> {
        self.correlation_id.as_deref().or(self.message_id.as_deref())
    }

    /// Whether `JMSExpiration` has come at this time, in milliseconds since 1970.
    pub fn has_expired(&self, now: i64) -> bool {
        self.expiration.is_some_and(|at| at != 0 && at <= now)
    }

    /// Whether nothing in the stamps contradicts this time to live.
    pub fn allow_time_to_live(&self, time_to_live: i64) -> bool {
        let Some(expiration) = self.expiration else { return true };
        // A very long life overflows the sum, and providers then stamp the end of time.
        let is_close = |implied: i64| {
            implied.abs_diff(time_to_live) <= TIME_TOLERANCE
                || (expiration == i64::MAX && time_to_live > implied)
        };
        (expiration == 0) == (time_to_live == 0) && self.time_to_live().is_none_or(is_close)
    }

    /// The time to live that the stamps imply, in milliseconds. 0 is for ever.
    pub fn time_to_live(&self) -> Option<i64> {
        match (self.expiration?, self.timestamp) {
            (0, _) => Some(0),
            (_, None | Some(0)) => None,
            // A message that expires at once does not live for ever.
            (expiration, Some(timestamp)) if expiration == timestamp => Some(1),
            (expiration, Some(timestamp)) => Some(expiration.saturating_sub(timestamp)),
        }
    }
}
