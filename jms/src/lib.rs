//! The part of JMS that SOAP over JMS rests on: messages, destinations and providers.
//!
//! The main trait is [`Provider`]. It opens [`Session`]s, which need only four operations, so that
//! a broker is easy to add and a session is easy to wrap; those that have defaults serve tests under faults and on
//! shared brokers. The harness wraps one to watch every message that a client or service sends and receives. Nothing
//! here knows SOAP.

mod destination;
mod error;
mod headers;
mod json;
mod message;
mod properties;
mod provider;
mod value;

pub use async_trait::async_trait;
pub use bytes::Bytes;
pub use bytestring::ByteString;

pub use destination::{Destination, DestinationKind};
pub use error::Error;
pub use headers::{DeliveryMode, Header, Headers};
pub use message::{Body, Message, MessageType, SendOptions, now};
pub use properties::{Properties, is_property_name, is_provider_property};
pub use provider::{Inspection, JndiEnvironment, Provider, Session, Subscription};
pub use value::{Value, ValueType};
