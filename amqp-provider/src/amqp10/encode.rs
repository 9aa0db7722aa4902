//! From a JMS message to the sections of AMQP.

use fe2o3_amqp::types::messaging::{
    self as amqp, AmqpSequence, AmqpValue, ApplicationProperties, Data, Header, MessageAnnotations, Priority,
};
use fe2o3_amqp::types::primitives::{SimpleValue, Timestamp, Value as AmqpData};
use jms::{Body, DeliveryMode, Error, Message, Value};

use super::addresses::Addresses;
use super::ids;
use super::layout::*;

pub type Sections = amqp::Message<amqp::Body<AmqpData>>;

/// Java's serialisation of null.
const NULL_OBJECT: [u8; 5] = [0xAC, 0xED, 0x00, 0x05, 0x70];

/// The sections of a stamped message.
pub fn encode(message: &Message, addresses: &Addresses) -> Result<Sections, Error> {
    let (headers, options) = (&message.headers, message.headers.send_options());
    let (body, content_type) = body(&message.body);
    let mut fields = amqp::Properties {
        message_id: headers.message_id.as_deref().map(ids::on_the_wire).transpose()?,
        correlation_id: headers.correlation_id.as_deref().map(ids::on_the_wire).transpose()?,
        to: headers.destination.as_ref().map(|to| addresses.address(to)),
        reply_to: headers.reply_to.as_ref().map(|to| addresses.address(to)),
        subject: headers.jms_type.clone(),
        content_type: content_type.map(Into::into),
        creation_time: headers.timestamp.map(Timestamp::from),
        absolute_expiry_time: headers.expiration.filter(|at| *at != 0).map(Timestamp::from),
        ..Default::default()
    };
    let mut properties = ApplicationProperties::default();
    for (name, value) in message.properties.iter() {
        match (name, value) {
            (GROUP_ID, Value::String(id)) => fields.group_id = Some(id.clone()),
            (GROUP_SEQUENCE, Value::Int(number @ 1..)) => {
                fields.group_sequence = Some(number.cast_unsigned())
            }
            _ => _ = properties.0.insert(name.into(), simple(value)),
        }
    }
    Ok(Sections {
        header: Some(Header {
            durable: options.delivery_mode == DeliveryMode::Persistent,
            priority: Priority(options.priority.try_into().unwrap_or(u8::MAX)),
            ttl: options.time_to_live.try_into().ok().filter(|ttl| (1..u32::MAX).contains(ttl)),
            ..Header::default()
        }),
        delivery_annotations: None,
        message_annotations: Some(annotations(message)),
        properties: Some(fields),
        application_properties: Some(properties).filter(|properties| !properties.0.is_empty()),
        body,
        footer: None,
    })
}

fn annotations(Message { headers, body, .. }: &Message) -> MessageAnnotations {
    let kind = |to: &Option<jms::Destination>| {
        to.as_ref().and_then(|to| KINDS.iter().position(|kind| *kind == to.kind))
    };
    let numbers = [
        (MESSAGE_TYPE, TYPES.iter().position(|kind| *kind == body.kind())),
        (DESTINATION_KIND, kind(&headers.destination)),
        (REPLY_TO_KIND, kind(&headers.reply_to)),
    ];
    // Qpid JMS discards a message in which these are not signed bytes.
    let annotation =
        |(name, number): (&str, Option<usize>)| Some((name.into(), AmqpData::Byte(number?.try_into().ok()?)));
    MessageAnnotations(numbers.into_iter().filter_map(annotation).collect())
}

/// With its content type, which must never be that of SOAP: a reader would take bytes for text.
fn body(body: &Body) -> (amqp::Body<AmqpData>, Option<&'static str>) {
    let value = |value| (amqp::Body::Value(AmqpValue(value)), None);
    let data = |bytes: &[u8], content_type| {
        (amqp::Body::Data(vec![Data(bytes.to_vec().into())].into()), Some(content_type))
    };
    match body {
        Body::Bytes(bytes) => data(bytes, "application/octet-stream"),
        Body::Text(Some(text)) => value(AmqpData::String(text.to_string())),
        Body::Text(None) | Body::Message => value(AmqpData::Null),
        Body::Map => value(AmqpData::Map(Default::default())),
        Body::Stream => (amqp::Body::Sequence(vec![AmqpSequence(Vec::new())].into()), None),
        Body::Object => data(&NULL_OBJECT, SERIALIZED_OBJECT),
    }
}

fn simple(value: &Value) -> SimpleValue {
    match *value {
        Value::Null => SimpleValue::Null,
        Value::Boolean(value) => SimpleValue::Bool(value),
        Value::Byte(value) => SimpleValue::Byte(value),
        Value::Short(value) => SimpleValue::Short(value),
        Value::Int(value) => SimpleValue::Int(value),
        Value::Long(value) => SimpleValue::Long(value),
        Value::Float(value) => SimpleValue::Float(value.into()),
        Value::Double(value) => SimpleValue::Double(value.into()),
        Value::String(ref text) => SimpleValue::String(text.clone()),
    }
}
