//! AMQP 0-9-1. RabbitMQ's queues are declared through it even when the messages go by AMQP 1.0.

pub(crate) mod encode;
pub(crate) mod queues;

mod connection;
mod decode;
mod layout;
mod liveness;
mod provider;
mod session;
mod subscription;

pub use provider::AmqpProvider;
