//! From the sections of AMQP to a JMS message.

use fe2o3_amqp::types::messaging::annotations::OwnedKey;
use fe2o3_amqp::types::messaging::{self as amqp, AmqpValue, MessageAnnotations};
use fe2o3_amqp::types::primitives::{SimpleValue, Value as AmqpData};
use jms::{Body, Bytes, DeliveryMode, Destination, Headers, Message, MessageType, Properties, Value};

use super::addresses::Addresses;
use super::encode::Sections;
use super::ids;
use super::layout::*;

/// The message that a consumer of `from` was given.
pub fn decode(sections: Sections, from: &Destination, addresses: &Addresses) -> Message {
    let annotations = sections.message_annotations.unwrap_or_default();
    let (header, fields) = (sections.header.unwrap_or_default(), sections.properties.unwrap_or_default());
    let destination = |address: Option<String>, annotation| {
        Some(
            addresses.destination(numbered(&annotations, annotation, &KINDS).unwrap_or(from.kind), &address?),
        )
    };
    let headers = Headers {
        destination: destination(fields.to, DESTINATION_KIND).or(Some(from.clone())),
        reply_to: destination(fields.reply_to, REPLY_TO_KIND),
        message_id: fields.message_id.map(ids::message_id),
        correlation_id: fields.correlation_id.map(ids::correlation_id),
        delivery_mode: Some(if header.durable {
            DeliveryMode::Persistent
        } else {
            DeliveryMode::NonPersistent
        }),
        priority: Some(header.priority.0.into()),
        timestamp: Some(fields.creation_time.map_or(0, |at| at.milliseconds())),
        expiration: Some(match (fields.absolute_expiry_time, header.ttl) {
            (Some(at), _) => at.milliseconds(),
            (None, ttl) => ttl.filter(|ttl| *ttl > 0).map_or(0, |ttl| jms::now() + i64::from(ttl)),
        }),
        delivery_time: match annotations.0.get(&OwnedKey::from(DELIVERY_TIME)) {
            Some(AmqpData::Long(at)) => Some(*at),
            Some(AmqpData::Timestamp(at)) => Some(at.milliseconds()),
            _ => None,
        },
        jms_type: fields.subject,
        // RabbitMQ's classic queues keep no count, and say it in a flag that other brokers never set.
        redelivered: Some(
            header.delivery_count > 0 || (*addresses == Addresses::RabbitMq && !header.first_acquirer),
        ),
    };
    let mut properties = Properties::default();
    let own_fields = [
        (GROUP_ID, fields.group_id.map(Value::String)),
        (GROUP_SEQUENCE, fields.group_sequence.map(|number| Value::Int(number.cast_signed()))),
        (USER_ID, fields.user_id.map(|id| String::from_utf8_lossy(&id).as_ref().into())),
    ];
    for (name, value) in own_fields {
        value.and_then(|value| properties.insert(name, value));
    }
    for (name, simple) in sections.application_properties.unwrap_or_default().0 {
        properties.insert(name, value(simple));
    }
    let content_type = fields.content_type.map(|name| name.to_ascii_lowercase()).unwrap_or_default();
    Message {
        headers,
        properties,
        body: body(sections.body, numbered(&annotations, MESSAGE_TYPE, &TYPES), &content_type),
    }
}

fn numbered<T: Copy>(annotations: &MessageAnnotations, name: &str, choices: &[T]) -> Option<T> {
    let AmqpData::Byte(number) = annotations.0.get(&OwnedKey::from(name))? else { return None };
    choices.get(usize::try_from(*number).ok()?).copied()
}

/// The sender's annotation decides the type where it can. Content is never dropped to make it fit.
fn body(body: amqp::Body<AmqpData>, annotated: Option<MessageType>, content_type: &str) -> Body {
    let data: Bytes = match body {
        amqp::Body::Value(AmqpValue(AmqpData::String(text))) if annotated != Some(MessageType::Object) => {
            return Body::Text(Some(text.into()));
        }
        amqp::Body::Value(AmqpValue(AmqpData::Binary(bytes))) => bytes.into_vec().into(),
        amqp::Body::Data(sections) => sections
            .into_iter()
            .map(|data| data.0.into_vec())
            .reduce(|mut all, more| {
                all.extend(more);
                all
            })
            .unwrap_or_default()
            .into(),
        amqp::Body::Value(AmqpValue(AmqpData::Null)) => {
            return Body::empty(annotated.unwrap_or(MessageType::Text));
        }
        amqp::Body::Empty => return Body::empty(annotated.unwrap_or(MessageType::Bytes)),
        amqp::Body::Value(_) | amqp::Body::Sequence(_) => {
            return Body::empty(
                annotated
                    .filter(|kind| matches!(kind, MessageType::Map | MessageType::Stream))
                    .unwrap_or(MessageType::Object),
            );
        }
    };
    let essence = content_type.split(';').next().unwrap_or_default().trim();
    let is_textual = essence.starts_with("text/")
        || ["/xml", "+xml", "/json", "+json"].iter().any(|end| essence.ends_with(end));
    match annotated {
        Some(MessageType::Object) => Body::Object,
        None if essence == SERIALIZED_OBJECT => Body::Object,
        // Text that is not UTF-8 stays bytes, as any repair would lose some.
        Some(MessageType::Text) | None if annotated.is_some() || is_textual => {
            data.clone().try_into().map_or(Body::Bytes(data), |text| Body::Text(Some(text)))
        }
        _ => Body::Bytes(data),
    }
}

/// A type that JMS lacks becomes the next wider number, or else a string.
fn value(simple: SimpleValue) -> Value {
    match simple {
        SimpleValue::Null => Value::Null,
        SimpleValue::Bool(value) => value.into(),
        SimpleValue::Byte(value) => value.into(),
        SimpleValue::Ubyte(value) => Value::Short(value.into()),
        SimpleValue::Short(value) => value.into(),
        SimpleValue::Ushort(value) => Value::Int(value.into()),
        SimpleValue::Int(value) => value.into(),
        SimpleValue::Uint(value) => Value::Long(value.into()),
        SimpleValue::Long(value) => value.into(),
        SimpleValue::Ulong(value) => value.try_into().map_or(value.to_string().into(), Value::Long),
        SimpleValue::Timestamp(at) => at.milliseconds().into(),
        SimpleValue::Float(value) => value.0.into(),
        SimpleValue::Double(value) => value.0.into(),
        SimpleValue::String(text) => text.into(),
        SimpleValue::Symbol(text) => text.as_str().into(),
        SimpleValue::Char(character) => character.to_string().into(),
        SimpleValue::Binary(bytes) => String::from_utf8_lossy(&bytes).as_ref().into(),
        other => format!("{other:?}").into(),
    }
}
