//! Two JMS providers: [`AmqpProvider`] on AMQP 0-9-1 as RabbitMQ speaks it, and [`Amqp10Provider`] on AMQP 1.0.
//!
//! Messages travel as the usual Java client of each protocol sends them, RabbitMQ JMS and Qpid JMS: the body as it
//! is, and the rest in native AMQP fields. Nothing is wrapped, so whatever the broker does to a message shows in what is received.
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

mod amqp091;
mod amqp10;
mod conduct;
mod url;

pub use amqp10::Amqp10Provider;
pub use amqp091::AmqpProvider;
