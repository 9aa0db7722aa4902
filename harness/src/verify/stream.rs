//! The numbered messages. Each follows from its number, so none needs to be kept.

use fastrand::Rng;
use jms::{DeliveryMode, Destination, Headers, Message, SendOptions};
use sjmsmdl::Difference;

use super::samples::noise;

const BODY_BYTES: usize = 1024;
const NUMBER: &str = "sjmsNumber";
const LONG: &str = "sjmsLong";
const MARKER: &str = "marker";

pub struct Stream {
    seed: u64,
    /// Tells our messages from those of any other run.
    prefix: String,
}

/// What a delivered message says that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Identity {
    Number(u64),
    Marker,
    Unknown,
}

impl Stream {
    pub fn new(seed: u64) -> Self {
        Self { seed, prefix: format!("sjms-{:08x}-", fastrand::u32(..)) }
    }

    /// Seven in eight are.
    pub fn is_persistent(number: u64) -> bool {
        number % 8 != 7
    }

    pub fn message(&self, number: u64) -> (Message, SendOptions) {
        let mut message = Message::new(noise(
            number.is_multiple_of(3),
            BODY_BYTES,
            &mut Rng::with_seed(self.seed ^ number),
        ));
        let label = format!("{}{number}", self.prefix);
        message.properties.insert(NUMBER, label.clone());
        message.properties.insert("sjmsIsEven", number.is_multiple_of(2));
        message.properties.insert(LONG, number.cast_signed());
        message.headers.correlation_id = Some(label);
        let delivery_mode =
            if Self::is_persistent(number) { DeliveryMode::Persistent } else { DeliveryMode::NonPersistent };
        (message, SendOptions { delivery_mode, ..SendOptions::default() })
    }

    /// What is sent last, to show that a drain has reached the end of the queue.
    pub fn marker(&self) -> Message {
        let mut marker = Message::text("the end");
        marker.headers.correlation_id = Some(format!("{}{MARKER}", self.prefix));
        marker.properties.insert(NUMBER, marker.headers.correlation_id.clone().unwrap_or_default());
        marker
    }

    /// The number stands in three places, so that it survives a change to one.
    pub fn identify(&self, message: &Message) -> Identity {
        let read = |label: &str| match label.strip_prefix(&self.prefix)? {
            MARKER => Some(Identity::Marker),
            number => number.parse().ok().map(Identity::Number),
        };
        let by_header = message.headers.correlation_id.as_deref().and_then(read);
        let by_property = message.properties.string(NUMBER).and_then(|label| read(&label));
        let by_long =
            message.properties.string(LONG).and_then(|number| number.parse().ok()).map(Identity::Number);
        by_property
            .filter(|_| by_property == by_long)
            .or(by_header)
            .or(by_property)
            .unwrap_or(Identity::Unknown)
    }

    /// The stamps that are the provider's own choice are left to the test of fidelity.
    pub fn changes(&self, number: u64, to: &Destination, received: &Message) -> Vec<Difference> {
        let (mut sent, options) = self.message(number);
        sent.headers = Headers {
            destination: Some(to.clone()),
            delivery_mode: Some(options.delivery_mode),
            priority: Some(options.priority),
            expiration: Some(0),
            correlation_id: sent.headers.correlation_id,
            reply_to: None,
            jms_type: None,
            ..received.headers.clone()
        };
        Difference::between(&sent, received)
    }
}
