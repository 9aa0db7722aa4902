//! The operations of JMS in terms of queues, bindings and publishes.

use std::mem::take;
use std::panic::resume_unwind;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::join_all;
use jms::{Destination, DestinationKind, Error, Message, SendOptions, Session, Subscription, async_trait};
use lapin::options::{BasicPublishOptions, QueueBindOptions, QueueDeclareOptions, QueueDeleteOptions};
use lapin::types::{FieldTable, ShortString};
use lapin::{Channel, Confirmation};
use tokio::sync::{Mutex, OwnedMutexGuard, watch};
use tokio::task::JoinHandle;

use crate::connection::{BACKGROUND, Connection};
use crate::encode::{encode, short_string};
use crate::layout::TOPIC_EXCHANGE;
use crate::subscription::AmqpSubscription;

/// Starts the reply addresses that are no queue. RabbitMQ calls a message to one unroutable, yet delivers it.
const DIRECT_REPLY_TO: &str = "amq.rabbitmq.reply-to.";

pub(crate) struct AmqpSession {
    connection: Arc<Connection>,
    closed: watch::Sender<bool>,
    owned: Arc<Mutex<Owned>>,
}

/// What `close` has to clean up. It stays locked while something is added, so that `close` misses nothing.
#[derive(Default)]
struct Owned {
    queues: Vec<ShortString>,
    /// Each finishes when its subscription has ended on the broker.
    subscriptions: Vec<JoinHandle<()>>,
}

impl AmqpSession {
    pub fn new(connection: Arc<Connection>) -> Self {
        Self { connection, closed: watch::Sender::new(false), owned: Arc::default() }
    }

    fn check(&self) -> Result<(), Error> {
        if *self.closed.borrow() { Err(Error::Closed) } else { self.connection.check() }
    }

    async fn owned(&self) -> Result<OwnedMutexGuard<Owned>, Error> {
        let owned = self.owned.clone().lock_owned().await;
        self.check().map(|()| owned)
    }

    /// Declares an exclusive queue, which the broker deletes even if this process is killed. One that is fed
    /// by a `topic` also ends with its consumer.
    async fn declare(&self, topic: Option<ShortString>) -> Result<ShortString, Error> {
        let queue = ShortString::from(unique_name());
        let mut owned = self.owned().await?;
        owned.queues.push(queue.clone());
        let options =
            QueueDeclareOptions { exclusive: true, auto_delete: topic.is_some(), ..Default::default() };
        let declare = async move |channel: &Channel| {
            channel.queue_declare(queue.clone(), options, FieldTable::default()).await?;
            if let Some(topic) = topic {
                let (exchange, options) = (TOPIC_EXCHANGE.into(), QueueBindOptions::default());
                channel.queue_bind(queue.clone(), exchange, topic, options, FieldTable::default()).await?;
            }
            Ok(queue)
        };
        // A task keeps the lock even if the caller gives up, or `close` could delete before this declares.
        let connection = self.connection.clone();
        let task = BACKGROUND.spawn(async move {
            let _locked = owned;
            connection.call(declare).await
        });
        task.await.unwrap_or_else(|panic| resume_unwind(panic.into_panic()))
    }

    async fn delete(&self, queue: ShortString) -> Result<(), Error> {
        let delete =
            async |channel: &Channel| channel.queue_delete(queue, QueueDeleteOptions::default()).await;
        self.connection.call(delete).await.map(drop)
    }
}

fn unique_name() -> String {
    format!("sjms.{}", uuid::Uuid::new_v4())
}

/// The name to consume by. Refuses those with which the broker would give us somebody else's messages.
fn source_name(from: &Destination) -> Result<ShortString, Error> {
    if from.kind.is_topic() && from.name.split('.').any(|word| matches!(word, "*" | "#")) {
        return Err(Error::Invalid(format!("{from} is a pattern to the broker, not the name of one topic")));
    }
    // RabbitMQ strips line ends from a name, and replaces an empty one.
    let altered = from.name.is_empty() || from.name.contains(['\r', '\n']);
    let name = short_string("the name", &from.name).ok().filter(|_| !altered);
    name.ok_or_else(|| Error::NoSuchDestination(from.to_string()))
}

#[async_trait]
impl Session for AmqpSession {
    async fn create(&self, kind: DestinationKind) -> Result<Destination, Error> {
        self.check()?;
        let name = if kind.is_topic() { unique_name() } else { self.declare(None).await?.into() };
        Ok(Destination::new(kind, name))
    }

    async fn send(&self, to: &Destination, message: Message, options: SendOptions) -> Result<Message, Error> {
        self.check()?;
        let message = message.stamp(to, options)?;
        let properties = encode(&message, self.connection.frame_max())?;
        let key = short_string("the name of the destination", &to.name)?;
        let exchange = if to.kind.is_topic() { TOPIC_EXCHANGE } else { "" };
        let mandatory = !to.kind.is_topic() && !to.name.starts_with(DIRECT_REPLY_TO);
        let body = message.body.data().cloned().unwrap_or_default();
        let publish = async move |channel: &Channel| {
            let options = BasicPublishOptions { mandatory, immediate: false };
            channel.basic_publish(exchange.into(), key, options, &body, properties).await?.await
        };
        match self.connection.call(publish).await? {
            Confirmation::Ack(None) => Ok(message),
            Confirmation::Ack(Some(_returned)) => Err(Error::NoSuchDestination(to.to_string())),
            _ => Err(Error::Refused(format!("{to} did not take the message"))),
        }
    }

    async fn subscribe(&self, from: &Destination) -> Result<Box<dyn Subscription>, Error> {
        self.check()?;
        let name = source_name(from)?;
        let queue = if from.kind.is_topic() { self.declare(Some(name)).await? } else { name };
        let mut owned = self.owned().await?;
        let (subscription, ended) =
            AmqpSubscription::start(self.connection.clone(), from, queue, self.closed.subscribe()).await?;
        owned.subscriptions.retain(|ended| !ended.is_finished());
        owned.subscriptions.push(ended);
        Ok(Box::new(subscription))
    }

    async fn close(&self) -> Result<(), Error> {
        let mut owned = self.owned.lock().await;
        if self.closed.send_replace(true) {
            return Ok(());
        }
        let Owned { queues, subscriptions } = take(&mut *owned);
        self.connection.answer(join_all(subscriptions).map(Ok)).await?;
        join_all(queues.into_iter().map(|queue| self.delete(queue))).await.into_iter().collect()
    }
}
