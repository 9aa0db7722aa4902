//! Messages and parts of messages that a mapping is likely to get wrong.

use fastrand::Rng;
use jms::{Body, DeliveryMode, Destination, DestinationKind, Message, SendOptions, Value};

pub(super) const KINDS: [DestinationKind; 4] = [
    DestinationKind::Queue,
    DestinationKind::Topic,
    DestinationKind::TemporaryQueue,
    DestinationKind::TemporaryTopic,
];

/// Names of properties, some of which JMS forbids and brokers deliver all the same.
pub(super) const NAMES: [&str; 9] =
    ["a", "SOAPJMS_isFault", "JMSXGroupID", "JMS_vendor", "größe", "Content-Type", "a b.c", "NULL", ""];

pub(super) fn bodies() -> Vec<Body> {
    vec![
        Body::Bytes("".into()),
        Body::Bytes("<a/>".into()),
        Body::Bytes((0..=255).collect()),
        Body::Text(None),
        Body::Text(Some("".into())),
        Body::Text(Some("\u{feff}<a>é\0\r\n𝄞</a>".into())),
        Body::Map,
        Body::Stream,
        Body::Object,
        Body::Message,
    ]
}

pub(super) fn values() -> Vec<Value> {
    let mut values = vec![Value::Null];
    values.extend([true, false].map(Value::from));
    values.extend([i8::MIN, 0, i8::MAX].map(Value::from));
    values.extend([i16::MIN, 0, i16::MAX].map(Value::from));
    values.extend([i32::MIN, 0, i32::MAX].map(Value::from));
    values.extend([i64::MIN, 0, i64::MAX].map(Value::from));
    values.extend([f32::MIN, -0.0, 0.1, f32::from_bits(1)].map(Value::from));
    values.extend([f64::MAX, -0.0, 0.1, f64::from_bits(1)].map(Value::from));
    values.extend(["", " ", "null", "true", "1", "é\0𝄞", &"long ".repeat(14_000)].map(Value::from));
    values
}

pub(super) fn random_send(rng: &mut Rng) -> (Message, SendOptions) {
    let mut message = Message::new(match rng.u8(..3) {
        0 => Body::Bytes((0..rng.usize(..2000)).map(|_| rng.u8(..)).collect()),
        1 => Body::Text(Some(random_text(rng).into())),
        _ => rng.choice(bodies()).expect("there are bodies"),
    });
    message.headers.correlation_id = rng.bool().then(|| random_text(rng));
    message.headers.jms_type = rng.bool().then(|| random_text(rng));
    message.headers.reply_to = rng.bool().then(|| Destination::new(KINDS[rng.usize(..4)], random_text(rng)));
    for _ in 0..rng.u8(..12) {
        message.properties.insert(random_text(rng), random_value(rng));
    }
    let options = SendOptions {
        delivery_mode: if rng.bool() { DeliveryMode::Persistent } else { DeliveryMode::NonPersistent },
        priority: rng.i32(0..=9),
        time_to_live: if rng.bool() { 0 } else { rng.i64(600_000..1 << 36) },
    };
    (message, options)
}

fn random_text(rng: &mut Rng) -> String {
    (0..rng.u8(..30)).map(|_| if rng.bool() { rng.char('\x01'..='~') } else { rng.char('\x01'..) }).collect()
}

fn random_value(rng: &mut Rng) -> Value {
    match rng.u8(..9) {
        0 => Value::Null,
        1 => rng.bool().into(),
        2 => rng.i8(..).into(),
        3 => rng.i16(..).into(),
        4 => rng.i32(..).into(),
        5 => rng.i64(..).into(),
        6 => f32::from_bits(rng.u32(..=f32::MAX.to_bits())).into(),
        7 => (-f64::from_bits(rng.u64(..=f64::MAX.to_bits()))).into(),
        _ => random_text(rng).into(),
    }
}
