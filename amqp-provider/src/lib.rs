//! A JMS provider on AMQP 0-9-1, as RabbitMQ speaks it.
//!
//! Messages travel in the plain layout of the RabbitMQ JMS client: the body as it is, and the rest in native
//! AMQP fields. Nothing is wrapped, so whatever the broker does to a message shows in what is received.
//!
//! ```no_run
//! use jms::{DestinationKind, Message, Provider, SendOptions};
//! use sjms_amqp_provider::AmqpProvider;
//!
//! # async fn example() -> Result<(), jms::Error> {
//! let session = AmqpProvider::new("amqp://localhost")?.open().await?;
//! let queue = session.create(DestinationKind::Queue).await?;
//! let sent = session.send(&queue, Message::text("hello"), SendOptions::default()).await?;
//! assert_eq!(session.subscribe(&queue).await?.receive().await?, Some(sent));
//! session.close().await
//! # }
//! ```

mod connection;
mod decode;
mod encode;
mod layout;
mod liveness;
mod provider;
mod session;
mod subscription;
mod url;

pub use provider::AmqpProvider;
