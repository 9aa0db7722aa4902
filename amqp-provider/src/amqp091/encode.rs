//! From a JMS message to AMQP properties, refusing what the wire cannot carry.

use jms::{Body, DeliveryMode, Error, Header, Message, Properties, Value};
use lapin::BasicProperties;
use lapin::protocol::basic::gen_properties;
use lapin::types::{AMQPValue, FieldTable, ShortString};

use super::layout::*;

/// Ten years in milliseconds. RabbitMQ takes no more.
const MAX_TIME_TO_LIVE: i64 = 315_360_000_000;

/// What a content header frame holds besides the properties: 8 bytes of framing, and 12 of its own.
const FRAME_OVERHEAD: usize = 20;

/// More than a frame's overhead and the native fields can take together.
const MOST_NATIVE_BYTES: usize = 1_024;

/// The basic properties of a stamped message. They must fit one frame of `frame_max` bytes.
pub(crate) fn encode(message: &Message, frame_max: usize) -> Result<BasicProperties, Error> {
    let mut table = property_table(&message.properties)?;
    for (name, value) in layout_headers(message) {
        table.insert(name.into(), field(&value));
    }
    let is_far_below = most_bytes(&table) + MOST_NATIVE_BYTES < frame_max;
    let properties = native_fields(message)?.with_headers(table);
    if is_far_below {
        return Ok(properties);
    }

    let written = gen_properties(&properties)(Vec::new().into());
    let size = FRAME_OVERHEAD + written.map_err(|error| Error::CannotCarry(error.to_string()))?.write.len();
    if size > frame_max {
        return Err(Error::CannotCarry(format!(
            "its headers and properties take {size} bytes, and the broker's frame size is {frame_max}"
        )));
    }
    Ok(properties)
}

/// A bound that spares nearly every message being written twice.
fn most_bytes(table: &FieldTable) -> usize {
    let value = |value: &AMQPValue| match value {
        AMQPValue::LongString(text) => 5 + text.as_bytes().len(),
        AMQPValue::FieldArray(names) => 5 + names.as_slice().len() * 260,
        _ => 9,
    };
    table.inner().iter().map(|(name, field)| 1 + name.as_str().len() + value(field)).sum()
}

/// `text` as an AMQP short string. `what` names it in the error.
pub(crate) fn short_string(what: &str, text: &str) -> Result<ShortString, Error> {
    if text.contains('\0') {
        return Err(Error::CannotCarry(format!("{what} holds a NUL character")));
    }
    ShortString::try_new(text)
        .map_err(|_| Error::CannotCarry(format!("{what} has {} bytes, and AMQP allows 255", text.len())))
}

fn native_fields(Message { headers, .. }: &Message) -> Result<BasicProperties, Error> {
    let mut native = BasicProperties::default().with_content_type("application/octet-stream".into());
    if let Some(mode) = headers.delivery_mode {
        native = native.with_delivery_mode(if mode == DeliveryMode::Persistent { 2 } else { 1 });
    }
    if let Some(priority) = headers.priority.and_then(|priority| priority.try_into().ok()) {
        native = native.with_priority(priority);
    }
    if let Some(id) = &headers.correlation_id {
        native = native.with_correlation_id(short_string("JMSCorrelationID", id)?);
    }
    if let Some(reply_to) = &headers.reply_to {
        native = native.with_reply_to(short_string("the name of JMSReplyTo", &reply_to.name)?);
    }
    match headers.time_to_live().unwrap_or(0) {
        0 => Ok(native),
        millis @ ..=MAX_TIME_TO_LIVE => Ok(native.with_expiration(millis.to_string().into())),
        _ => Err(Error::CannotCarry(format!("its time to live is above {MAX_TIME_TO_LIVE} ms"))),
    }
}

fn layout_headers(Message { headers, body, .. }: &Message) -> impl Iterator<Item = (&'static str, Value)> {
    let text = |value: &dyn ToString| Value::String(value.to_string());
    let real_type = headers.get(Header::Type);
    let (layout_type, real_type) = match body {
        Body::Text(_) => (Some(TEXT_MESSAGE.into()), real_type),
        _ if real_type == Some(TEXT_MESSAGE.into()) => (None, real_type),
        _ => (real_type, None),
    };
    [
        (MESSAGE_ID, headers.get(Header::MessageId)),
        (CORRELATION_ID, headers.get(Header::CorrelationId)),
        (DELIVERY_MODE, headers.get(Header::DeliveryMode)),
        (PRIORITY, headers.get(Header::Priority)),
        (TIMESTAMP, headers.get(Header::Timestamp)),
        (EXPIRATION, headers.expiration.filter(|&at| at != 0).map(Value::Long)),
        (TYPE, layout_type),
        (REAL_TYPE, real_type),
        (BODILESS, body.data().is_none().then(|| text(&body.kind()))),
        (DESTINATION_KIND, headers.destination.as_ref().map(|to| text(&to.kind))),
        (REPLY_TO_KIND, headers.reply_to.as_ref().map(|to| text(&to.kind))),
    ]
    .into_iter()
    .filter_map(|(name, value)| Some((name, value?)))
}

fn property_table(properties: &Properties) -> Result<FieldTable, Error> {
    let mut table = FieldTable::default();
    let mut nulls = Vec::new();
    for (name, value) in properties.iter() {
        let key = short_string("a property name", name)?;
        if let Some(why) = objection(name, value) {
            return Err(Error::CannotCarry(format!("property {name:?} {why}")));
        }
        match value {
            Value::Null => nulls.push(AMQPValue::LongString(name.into())),
            _ => _ = table.insert(key, field(value)),
        }
    }
    if !nulls.is_empty() {
        table.insert(NULLS.into(), AMQPValue::FieldArray(nulls.into()));
    }
    Ok(table)
}

fn objection(name: &str, value: &Value) -> Option<&'static str> {
    match value {
        _ if is_reserved(name) => Some("has the name of a header that carries the message itself"),
        _ if matches!(name, "CC" | "BCC") => Some("would be read by RabbitMQ as a list of routing keys"),
        Value::Float(number) if !number.is_finite() => Some("is not a finite number"),
        Value::Double(number) if !number.is_finite() => Some("is not a finite number"),
        _ => None,
    }
}

fn field(value: &Value) -> AMQPValue {
    match *value {
        Value::Null => AMQPValue::Void,
        Value::Boolean(value) => AMQPValue::Boolean(value),
        Value::Byte(value) => AMQPValue::ShortShortInt(value),
        Value::Short(value) => AMQPValue::ShortInt(value),
        Value::Int(value) => AMQPValue::LongInt(value),
        Value::Long(value) => AMQPValue::LongLongInt(value),
        Value::Float(value) => AMQPValue::Float(value),
        Value::Double(value) => AMQPValue::Double(value),
        Value::String(ref text) => AMQPValue::LongString(text.as_str().into()),
    }
}
