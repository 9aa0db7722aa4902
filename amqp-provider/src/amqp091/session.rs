//! The operations of JMS in terms of queues, bindings and publishes.

use std::mem::take;
use std::panic::resume_unwind;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::join_all;
use jms::{
    Destination, DestinationKind, Error, Inspection, Message, SendOptions, Session, Subscription, async_trait,
};
use lapin::options::BasicPublishOptions;
use lapin::types::ShortString;
use lapin::{Channel, Confirmation};
use tokio::sync::{Mutex, OwnedMutexGuard, watch};
use tokio::task::JoinHandle;

use super::connection::Connection;
use super::encode::{encode, short_string};
use super::layout::TOPIC_EXCHANGE;
use super::queues::{Life, source_name};
use super::subscription::AmqpSubscription;
use crate::conduct::{BACKGROUND, unique_name};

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

    /// Declares a queue that the broker deletes even if this process is killed.
    async fn declare(&self, topic: Option<ShortString>) -> Result<ShortString, Error> {
        let queue = ShortString::from(unique_name());
        let mut owned = self.owned().await?;
        owned.queues.push(queue.clone());
        // A task keeps the lock even if the caller gives up, or `close` could delete before this declares.
        let connection = self.connection.clone();
        let task = BACKGROUND.spawn(async move {
            let _locked = owned;
            connection.declare(queue.clone(), Life::Connection, topic).await.map(|()| queue)
        });
        task.await.unwrap_or_else(|panic| resume_unwind(panic.into_panic()))
    }
}

#[async_trait]
impl Session for AmqpSession {
    async fn create(&self, kind: DestinationKind) -> Result<Destination, Error> {
        self.check()?;
        let name = if kind.is_topic() { unique_name() } else { self.declare(None).await?.into() };
        Ok(Destination::new(kind, name))
    }

    async fn create_lasting(&self) -> Result<Destination, Error> {
        self.check()?;
        let name = unique_name();
        self.connection
            .declare(name.as_str().into(), Life::Lasting, None)
            .await
            .map(|()| Destination::queue(name))
    }

    async fn delete(&self, queue: &Destination) -> Result<(), Error> {
        self.check()?;
        self.connection.delete(source_name(queue)?).await
    }

    async fn send(&self, to: &Destination, message: Message, options: SendOptions) -> Result<Message, Error> {
        self.check()?;
        let message = message.stamp(to, options)?;
        // Thousands may wait here, so they hold no more than their message.
        let turn = self.connection.turn().await;
        let properties = encode(&message, self.connection.frame_max())?;
        let key = short_string("the name of the destination", &to.name)?;
        let exchange = if to.kind.is_topic() { TOPIC_EXCHANGE } else { "" };
        let mandatory = !to.kind.is_topic() && !to.name.starts_with(DIRECT_REPLY_TO);
        let body = message.body.data().cloned().unwrap_or_default();
        let publish = async move |channel: &Channel| {
            let options = BasicPublishOptions { mandatory, immediate: false };
            channel.basic_publish(exchange.into(), key, options, &body, properties).await?.await
        };
        match Box::pin(self.connection.call_in(turn, publish)).await? {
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

    async fn inspect(&self, queue: &Destination) -> Result<Inspection, Error> {
        self.check()?;
        self.connection.inspect(source_name(queue)?).await
    }

    async fn close(&self) -> Result<(), Error> {
        let mut owned = self.owned.lock().await;
        if self.closed.send_replace(true) {
            return Ok(());
        }
        let Owned { queues, subscriptions } = take(&mut *owned);
        self.connection.answer(join_all(subscriptions).map(Ok)).await?;
        join_all(queues.into_iter().map(|queue| self.connection.delete(queue))).await.into_iter().collect()
    }
}
