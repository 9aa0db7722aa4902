//! From an AMQP delivery to a JMS message.
//!
//! Every header starts as a property, and leaves the properties only when it is understood. So a header
//! that is malformed, or that contradicts its native field, stays in sight.

use std::str::FromStr;

use jms::{
    Body, Bytes, DeliveryMode, Destination, DestinationKind, Headers, Message, MessageType, Properties, Value,
};
use lapin::BasicProperties;
use lapin::message::Delivery;
use lapin::types::{AMQPValue, FieldTable, ShortString};

use super::layout::*;

/// The message in a delivery to a consumer of `from`.
pub(crate) fn decode(delivery: Delivery, from: &Destination) -> Message {
    let native = &delivery.properties;
    let mut table = Table::new(native.headers().as_ref());
    let kind = table.take::<DestinationKind>(DESTINATION_KIND);
    let is_text = table.take_if(TYPE, &TEXT_MESSAGE.to_owned());

    let mut headers = native_fields(native);
    headers.destination = Some(match kind {
        Some(kind) => Destination::new(kind, delivery.routing_key.as_str()),
        None => from.clone(),
    });
    if let Some(reply_to) = &mut headers.reply_to {
        reply_to.kind = table.take(REPLY_TO_KIND).unwrap_or(reply_to.kind);
    }
    headers.message_id = table.take(MESSAGE_ID).or(headers.message_id);
    headers.timestamp = table.take(TIMESTAMP).or(headers.timestamp);
    headers.expiration = expiration(native, headers.timestamp);
    headers.jms_type = table.take(REAL_TYPE).or_else(|| table.take(TYPE));
    headers.redelivered = Some(delivery.redelivered);

    // We write these facts twice, and believe the native field: it is the one that a broker acts on.
    // Other senders may write either, and are read as the RabbitMQ JMS client reads them.
    let foreign = kind.is_none();
    table.reconcile(CORRELATION_ID, &mut headers.correlation_id, foreign);
    table.reconcile(PRIORITY, &mut headers.priority, foreign);
    table.reconcile(EXPIRATION, &mut headers.expiration, foreign);
    table.reconcile(DELIVERY_MODE, &mut headers.delivery_mode, false);

    let data = Bytes::from(delivery.data);
    let body = match data.is_empty().then(|| table.take::<MessageType>(BODILESS)).flatten() {
        Some(kind) => Body::empty(kind),
        // Text that is not UTF-8 stays bytes, as any repair would lose some.
        None if is_text => data.clone().try_into().map_or(Body::Bytes(data), |text| Body::Text(Some(text))),
        None => Body::Bytes(data),
    };
    Message { headers, properties: table.0, body }
}

fn native_fields(native: &BasicProperties) -> Headers {
    let text = |field: &Option<ShortString>| field.as_ref().map(ToString::to_string);
    Headers {
        reply_to: text(native.reply_to()).map(Destination::queue),
        message_id: text(native.message_id()),
        correlation_id: text(native.correlation_id()),
        delivery_mode: match native.delivery_mode() {
            Some(1) => Some(DeliveryMode::NonPersistent),
            Some(2) => Some(DeliveryMode::Persistent),
            _ => None,
        },
        priority: native.priority().map(i32::from),
        timestamp: native.timestamp().and_then(|seconds| seconds.checked_mul(1000)?.try_into().ok()),
        ..Headers::default()
    }
}

/// AMQP gives a time to live, and JMS wants the time of death.
fn expiration(native: &BasicProperties, timestamp: Option<i64>) -> Option<i64> {
    let Some(time_to_live) = native.expiration() else { return Some(0) };
    let sent = timestamp.filter(|&at| at != 0).unwrap_or_else(jms::now);
    Some(sent.saturating_add(time_to_live.as_str().parse().ok()?))
}

/// The headers that are not yet accounted for.
struct Table(Properties);

impl Table {
    fn new(headers: Option<&FieldTable>) -> Self {
        let mut properties = Properties::default();
        for (name, field) in headers.into_iter().flat_map(FieldTable::inner) {
            match field {
                AMQPValue::FieldArray(nulls) if name.as_str() == NULLS => {
                    for name in nulls.as_slice() {
                        properties.insert(value(name).to_string(), Value::Null);
                    }
                }
                _ => _ = properties.insert(name.as_str(), value(field)),
            }
        }
        Self(properties)
    }

    fn read<T: FromStr>(&self, name: &str) -> Option<T> {
        self.0.string(name)?.parse().ok()
    }

    fn take<T: FromStr>(&mut self, name: &str) -> Option<T> {
        self.read(name).inspect(|_| _ = self.0.remove(name))
    }

    fn take_if<T: FromStr + PartialEq>(&mut self, name: &str, expected: &T) -> bool {
        self.read(name).as_ref() == Some(expected) && self.0.remove(name).is_some()
    }

    /// Accounts for the header `name`, which repeats the `native` field.
    fn reconcile<T: FromStr + PartialEq>(&mut self, name: &str, native: &mut Option<T>, header_wins: bool) {
        if header_wins {
            *native = self.take(name).or(native.take());
        } else if let Some(native) = native {
            self.take_if(name, native);
        }
    }
}

/// A type that JMS lacks becomes the next wider number, or else a string.
fn value(field: &AMQPValue) -> Value {
    let list = |items: Vec<String>| items.join(", ");
    match field {
        AMQPValue::Void => Value::Null,
        &AMQPValue::Boolean(value) => value.into(),
        &AMQPValue::ShortShortInt(value) => value.into(),
        &AMQPValue::ShortShortUInt(value) => Value::Short(value.into()),
        &AMQPValue::ShortInt(value) => value.into(),
        &AMQPValue::ShortUInt(value) => Value::Int(value.into()),
        &AMQPValue::LongInt(value) => value.into(),
        &AMQPValue::LongUInt(value) => Value::Long(value.into()),
        &AMQPValue::LongLongInt(value) => value.into(),
        &AMQPValue::Timestamp(value) => value.try_into().map_or(value.to_string().into(), Value::Long),
        &AMQPValue::Float(value) => value.into(),
        &AMQPValue::Double(value) => value.into(),
        AMQPValue::DecimalValue(decimal) => format!("{}E-{}", decimal.value, decimal.scale).into(),
        AMQPValue::ShortString(text) => text.as_str().into(),
        AMQPValue::LongString(text) => String::from_utf8_lossy(text.as_bytes()).as_ref().into(),
        AMQPValue::ByteArray(bytes) => String::from_utf8_lossy(bytes.as_slice()).as_ref().into(),
        AMQPValue::FieldArray(items) => {
            let items = items.as_slice().iter().map(|item| value(item).to_string());
            format!("[{}]", list(items.collect())).into()
        }
        AMQPValue::FieldTable(table) => {
            let entries = table.inner().iter().map(|(name, item)| format!("{name}={}", value(item)));
            format!("{{{}}}", list(entries.collect())).into()
        }
    }
}
