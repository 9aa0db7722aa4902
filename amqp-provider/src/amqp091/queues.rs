//! Declares and deletes RabbitMQ's queues.

use jms::{Destination, Error, Inspection};
use lapin::Channel;
use lapin::options::{QueueBindOptions, QueueDeclareOptions, QueueDeleteOptions};
use lapin::types::{AMQPValue, FieldTable, ShortString};

use super::connection::Connection;
use super::encode::short_string;
use super::layout::TOPIC_EXCHANGE;

/// An hour, in milliseconds: after so long unused, the broker deletes a queue that a killed process left behind.
const EXPIRY: i32 = 3_600_000;

/// How long a queue lasts, unless it is deleted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Life {
    /// As long as the connection, which alone can consume from it.
    Connection,
    /// Past the connection and a restart of the broker.
    Lasting,
}

/// Refuses a topic for which the broker would give us somebody else's messages.
pub(crate) fn refuse_pattern(topic: &Destination) -> Result<(), Error> {
    match topic.kind.is_topic() && topic.name.split('.').any(|word| matches!(word, "*" | "#")) {
        true => Err(Error::Invalid(format!("{topic} is a pattern to the broker, not the name of one topic"))),
        false => Ok(()),
    }
}

/// The name to consume, inspect or delete by. Refuses those with which the broker would give us somebody else's messages.
pub(crate) fn source_name(from: &Destination) -> Result<ShortString, Error> {
    refuse_pattern(from)?;
    // RabbitMQ strips line ends from a name, and replaces an empty one.
    let altered = from.name.is_empty() || from.name.contains(['\r', '\n']);
    let name = short_string("the name", &from.name).ok().filter(|_| !altered);
    name.ok_or_else(|| Error::NoSuchDestination(from.to_string()))
}

impl Connection {
    /// A queue that is fed by a `topic` also ends with its consumer.
    pub async fn declare(
        &self,
        queue: ShortString,
        life: Life,
        topic: Option<ShortString>,
    ) -> Result<(), Error> {
        let (durable, auto_delete) = (life == Life::Lasting, topic.is_some());
        let options = QueueDeclareOptions { durable, exclusive: !durable, auto_delete, ..Default::default() };
        let mut arguments = FieldTable::default();
        if durable {
            arguments.insert("x-expires".into(), AMQPValue::LongInt(EXPIRY));
        }
        let declare = async move |channel: &Channel| {
            channel.queue_declare(queue.clone(), options, arguments).await?;
            let Some(topic) = topic else { return Ok(()) };
            channel
                .queue_bind(
                    queue,
                    TOPIC_EXCHANGE.into(),
                    topic,
                    QueueBindOptions::default(),
                    FieldTable::default(),
                )
                .await
        };
        self.call(declare).await
    }

    pub async fn inspect(&self, queue: ShortString) -> Result<Inspection, Error> {
        let passive = QueueDeclareOptions { passive: true, ..Default::default() };
        let found = self
            .call(async |channel: &Channel| {
                channel.queue_declare(queue, passive, FieldTable::default()).await
            })
            .await?;
        Ok(Inspection {
            has_messages: Some(found.message_count() > 0),
            consumers: Some(found.consumer_count()),
        })
    }

    pub async fn delete(&self, queue: ShortString) -> Result<(), Error> {
        let delete =
            async |channel: &Channel| channel.queue_delete(queue, QueueDeleteOptions::default()).await;
        self.call(delete).await.map(drop)
    }
}
