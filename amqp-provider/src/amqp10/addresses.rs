//! How a broker spells its destinations.

use fe2o3_amqp::types::definitions::Fields;
use fe2o3_amqp::types::primitives::{Symbol, Value};
use jms::{Destination, DestinationKind};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const UNRESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

const RABBIT_QUEUE: &str = "/queues/";
const RABBIT_TOPIC: &str = "/exchanges/amq.topic/";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Addresses {
    RabbitMq,
    /// The names as they are, after the prefixes that the broker announced, if any.
    Prefixed {
        queue: String,
        topic: String,
    },
}

impl Addresses {
    /// From the properties of the broker's open frame.
    pub fn of(broker: &Fields) -> Result<Self, &'static str> {
        let property = |name| match broker.get(&Symbol::from(name)) {
            Some(Value::String(text)) => text.clone(),
            Some(Value::Symbol(text)) => text.to_string(),
            _ => String::new(),
        };
        match property("product").as_str() {
            "RabbitMQ" if property("version").starts_with("3.") => {
                Err("RabbitMQ 3 has too little of AMQP 1.0; use amqp://")
            }
            "RabbitMQ" => Ok(Self::RabbitMq),
            _ => Ok(Self::Prefixed { queue: property("queue-prefix"), topic: property("topic-prefix") }),
        }
    }

    pub fn address(&self, Destination { kind, name }: &Destination) -> String {
        match self {
            // A reply address that is neither a queue nor one of our topics.
            Self::RabbitMq if name.starts_with("/exchanges/") => name.clone(),
            Self::RabbitMq => format!("{}{}", self.prefix(*kind), utf8_percent_encode(name, UNRESERVED)),
            Self::Prefixed { .. } => format!("{}{name}", self.prefix(*kind)),
        }
    }

    pub fn destination(&self, kind: DestinationKind, address: &str) -> Destination {
        match (address.strip_prefix(self.prefix(kind)), self) {
            (Some(name), Self::RabbitMq) => {
                Destination::new(kind, percent_decode_str(name).decode_utf8_lossy())
            }
            (name, _) => Destination::new(kind, name.unwrap_or(address)),
        }
    }

    fn prefix(&self, kind: DestinationKind) -> &str {
        match (self, kind) {
            (Self::RabbitMq, _) if kind.is_topic() => RABBIT_TOPIC,
            (Self::RabbitMq, _) => RABBIT_QUEUE,
            (Self::Prefixed { queue, .. }, DestinationKind::Queue) => queue,
            (Self::Prefixed { topic, .. }, DestinationKind::Topic) => topic,
            _ => "",
        }
    }
}
