//! What is received equals what was sent.

use jms::{Body, DeliveryMode, Destination, Error, Headers, Message, Provider, SendOptions};

use super::samples::{self, KINDS, NAMES};
use super::support::next;

/// Each message type, empty and not, with each `JMSType` that could be mistaken for a type marker.
pub async fn every_body_arrives_unchanged(provider: &dyn Provider) -> Result<(), Error> {
    let mut messages = vec![Message::bytes((0..=250).cycle().take(1 << 20).collect::<Vec<u8>>())];
    for body in samples::bodies() {
        for jms_type in [None, Some(""), Some("order"), Some("TextMessage"), Some("BytesMessage")] {
            let headers = Headers { jms_type: jms_type.map(Into::into), ..Headers::default() };
            messages.push(Message { headers, ..Message::new(body.clone()) });
        }
    }
    arrive_unchanged(provider, messages.into_iter().map(|it| (it, SendOptions::default())).collect()).await
}

/// The headers that the sender sets, and those that follow from the options.
pub async fn every_header_arrives_unchanged(provider: &dyn Provider) -> Result<(), Error> {
    let mut sends = Vec::new();
    for text in ["", " ", "ID:1", "queue://é/𝄞", &"x".repeat(255)] {
        for kind in KINDS {
            let mut message = Message::text("a");
            message.headers.correlation_id = Some(text.into());
            message.headers.reply_to = Some(Destination::new(kind, text));
            sends.push((message, SendOptions::default()));
        }
    }
    for (priority, time_to_live) in (0..=9).zip([0, 600_001, 1 << 33].into_iter().cycle()) {
        for delivery_mode in [DeliveryMode::Persistent, DeliveryMode::NonPersistent] {
            sends.push((Message::text("a"), SendOptions { delivery_mode, priority, time_to_live }));
        }
    }
    arrive_unchanged(provider, sends).await
}

/// The extremes of each type, and names that JMS forbids.
pub async fn every_property_arrives_unchanged(provider: &dyn Provider) -> Result<(), Error> {
    let values = samples::values();
    let sends = (0..values.len()).map(|first| {
        let mut message = Message::new(Body::Message);
        for (name, value) in NAMES.into_iter().zip(values.iter().cycle().skip(first)) {
            message.properties.insert(name, value.clone());
        }
        (message, SendOptions::default())
    });
    arrive_unchanged(provider, sends.collect()).await
}

/// Combinations that nobody thought of. The seed is fixed, so a failure repeats.
pub async fn random_messages_arrive_unchanged(provider: &dyn Provider) -> Result<(), Error> {
    let mut rng = fastrand::Rng::with_seed(6167);
    arrive_unchanged(provider, (0..100).map(|_| samples::random_send(&mut rng)).collect()).await
}

/// Sends each message through each kind of destination.
async fn arrive_unchanged(provider: &dyn Provider, sends: Vec<(Message, SendOptions)>) -> Result<(), Error> {
    let session = provider.open().await?;
    for kind in KINDS {
        let destination = session.create(kind).await?;
        let mut subscription = session.subscribe(&destination).await?;
        for (message, options) in &sends {
            let sent = session.send(&destination, message.clone(), *options).await?;
            assert_eq!(senders_part(&sent), senders_part(message));
            assert_eq!(next(&mut subscription).await?, sent);
        }
    }
    session.close().await
}

fn senders_part(Message { headers, properties, body }: &Message) -> impl PartialEq + std::fmt::Debug {
    (&headers.correlation_id, &headers.reply_to, &headers.jms_type, properties, body)
}
