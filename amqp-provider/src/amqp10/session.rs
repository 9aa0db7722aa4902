//! The operations of JMS in terms of links.

use std::collections::HashMap;
use std::mem::take;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use fe2o3_amqp::link::{SendError, SenderAttachError};
use fe2o3_amqp::types::definitions::SenderSettleMode;
use fe2o3_amqp::types::messaging::{DeleteOnClose, Outcome, Target, TerminusExpiryPolicy};
use fe2o3_amqp::types::primitives::Symbol;
use fe2o3_amqp::{Sendable, Sender};
use futures_util::future::join_all;
use jms::{
    Destination, DestinationKind, Error, Inspection, Message, SendOptions, Session, Subscription, async_trait,
};
use tokio::sync::{Mutex, Semaphore, watch};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::addresses::Addresses;
use super::connection::{Connection, Linked, Trouble};
use super::encode::encode;
use super::layout::capability;
use super::subscription::{Amqp10Subscription, Taking};
use crate::AmqpProvider;
use crate::amqp091::encode::short_string;
use crate::amqp091::queues::{Life, refuse_pattern, source_name};
use crate::conduct::{CONCURRENT_CALLS, unique_name};

/// RabbitMQ allows a connection 64 sessions, and each link has one.
const MOST_SENDERS: usize = 16;

/// How long a look at a queue waits for the copy of a message.
const GLANCE: Duration = Duration::from_millis(500);

type SharedSender = Arc<Mutex<Linked<Sender>>>;

pub struct Amqp10Session {
    connection: Arc<Connection>,
    rabbit: Arc<AmqpProvider>,
    closed: watch::Sender<bool>,
    senders: Mutex<HashMap<Destination, SharedSender>>,
    sends: Semaphore,
    owned: Mutex<Owned>,
}

/// What `close` has to clean up. It stays locked while something is added, so that `close` misses nothing.
#[derive(Default)]
struct Owned {
    /// Those declared on RabbitMQ.
    queues: Vec<String>,
    /// Each keeps a node of the broker's making alive.
    anchors: Vec<Linked<Sender>>,
    /// Each finishes when its subscription has ended on the broker.
    subscriptions: Vec<JoinHandle<()>>,
}

impl Amqp10Session {
    pub fn new(connection: Arc<Connection>, rabbit: Arc<AmqpProvider>) -> Self {
        let (closed, senders, owned) = Default::default();
        Self { connection, rabbit, closed, senders, owned, sends: Semaphore::new(CONCURRENT_CALLS.into()) }
    }

    async fn check(&self) -> Result<(), Error> {
        if *self.closed.borrow() { Err(Error::Closed) } else { self.connection.check().await }
    }

    fn is_rabbit(&self) -> bool {
        self.connection.addresses == Addresses::RabbitMq
    }

    async fn declare(&self, name: &str, topic: Option<&Destination>) -> Result<Destination, Error> {
        let topic = topic.map(|topic| short_string("the name of the topic", &topic.name)).transpose()?;
        self.rabbit.connection().await?.declare(name.into(), Life::Lasting, topic).await?;
        Ok(Destination::queue(name))
    }

    async fn attach(&self, node: &Destination, target: Target) -> Result<Linked<Sender>, Error> {
        let sender = Sender::builder()
            .name(unique_name())
            .target(target)
            .sender_settle_mode(SenderSettleMode::Unsettled);
        let attach = async |session: &mut _| {
            sender.attach(session).await.map_err(|error| match error {
                SenderAttachError::RemoteClosedWithError(error) => Trouble::Told(error),
                SenderAttachError::SessionStopped(reason) => reason.into(),
                other => Trouble::other(other),
            })
        };
        self.connection.attach(node, attach).await
    }

    async fn sender(&self, to: &Destination) -> Result<SharedSender, Error> {
        let mut senders = self.senders.lock().await;
        if let Some(sender) = senders.get(to) {
            return Ok(sender.clone());
        }
        if senders.len() >= MOST_SENDERS {
            senders.retain(|_, sender| Arc::strong_count(sender) > 1);
        }
        let target = Target::builder()
            .address(self.connection.addresses.address(to))
            .capabilities(vec![Symbol::from(capability(to.kind))]);
        let sender = Arc::new(Mutex::new(Box::pin(self.attach(to, target.build())).await?));
        senders.insert(to.clone(), sender.clone());
        Ok(sender)
    }

    async fn transfer(
        &self,
        to: &Destination,
        message: Message,
        options: SendOptions,
    ) -> Result<Message, Error> {
        self.check().await?;
        let message = message.stamp(to, options)?;
        let sendable = Sendable::builder().message(encode(&message, &self.connection.addresses)?).build();
        let sender = self.sender(to).await?;
        let outcome = async {
            // The link is free again while the outcome is awaited.
            let outcome = sender.lock().await.link.send_batchable(sendable).await;
            match async { outcome?.await }.await {
                Ok(Outcome::Rejected(rejected)) => {
                    Err(rejected.error.map_or(Trouble::other("it rejected the message"), Trouble::Told))
                }
                Ok(Outcome::Accepted(_)) => Ok(Ok(())),
                // This is how RabbitMQ says that no queue took it.
                Ok(Outcome::Released(_)) if self.is_rabbit() && to.kind.is_topic() => Ok(Ok(())),
                Ok(Outcome::Released(_)) if self.is_rabbit() => {
                    Ok(Err(Error::NoSuchDestination(to.to_string())))
                }
                Ok(_) => Ok(Err(Error::Refused(format!("{to} did not take the message")))),
                Err(SendError::MessageSizeExceeded(limit)) => Ok(Err(Error::CannotCarry(limit.to_string()))),
                Err(SendError::LinkStateError(error)) => Err(error.into()),
                Err(other) => Err(Trouble::other(other)),
            }
        };
        let outcome = self.connection.answer(to, pin!(outcome)).await;
        if outcome.is_err() {
            self.senders.lock().await.remove(to);
        }
        outcome?.map(|()| message)
    }

    async fn consume(&self, from: &Destination, taking: Taking<'_>) -> Result<Box<dyn Subscription>, Error> {
        let mut owned = self.owned.lock().await;
        self.check().await?;
        let node = if self.is_rabbit() && from.kind.is_topic() {
            refuse_pattern(from)?;
            let name = unique_name();
            owned.queues.push(name.clone());
            &self.declare(&name, Some(from)).await?
        } else {
            from
        };
        let (subscription, ended) =
            Amqp10Subscription::start(self.connection.clone(), from, node, taking, self.closed.subscribe())
                .await?;
        owned.subscriptions.retain(|ended| !ended.is_finished());
        owned.subscriptions.push(ended);
        Ok(Box::new(subscription))
    }

    /// Has the broker make a node that lasts as long as the link to it.
    async fn dynamic(&self, kind: DestinationKind, owned: &mut Owned) -> Result<Destination, Error> {
        let temporary =
            if kind.is_topic() { DestinationKind::TemporaryTopic } else { DestinationKind::TemporaryQueue };
        let target = Target::builder()
            .dynamic(true)
            .expiry_policy(TerminusExpiryPolicy::LinkDetach)
            .add_lifetime_policy(DeleteOnClose {})
            .capabilities(vec![Symbol::from(capability(temporary))]);
        let anchor = self.attach(&Destination::new(kind, "of the broker's naming"), target.build()).await?;
        let address =
            anchor.link.target().as_ref().and_then(|target| target.address.clone()).unwrap_or_default();
        owned.anchors.push(anchor);
        Ok(self.connection.addresses.destination(kind, &address))
    }
}

#[async_trait]
impl Session for Amqp10Session {
    async fn create(&self, kind: DestinationKind) -> Result<Destination, Error> {
        let mut owned = self.owned.lock().await;
        self.check().await?;
        let name = unique_name();
        match (&self.connection.addresses, kind) {
            (Addresses::RabbitMq, DestinationKind::Queue) => {
                owned.queues.push(name.clone());
                self.declare(&name, None).await
            }
            (Addresses::RabbitMq, DestinationKind::TemporaryTopic) | (_, DestinationKind::Topic) => {
                Ok(Destination::new(kind, name))
            }
            // A broker that has a prefix for queues would not know a dynamic node by it.
            (Addresses::Prefixed { queue, .. }, DestinationKind::Queue) if !queue.is_empty() => {
                Ok(Destination::queue(name))
            }
            _ => self.dynamic(kind, &mut owned).await,
        }
    }

    async fn create_lasting(&self) -> Result<Destination, Error> {
        self.check().await?;
        if self.is_rabbit() {
            self.declare(&unique_name(), None).await
        } else {
            Ok(Destination::queue(unique_name()))
        }
    }

    async fn delete(&self, queue: &Destination) -> Result<(), Error> {
        if self.is_rabbit() {
            self.rabbit.connection().await?.delete(source_name(queue)?).await
        } else {
            Ok(())
        }
    }

    async fn send(&self, to: &Destination, message: Message, options: SendOptions) -> Result<Message, Error> {
        // Thousands may wait here, so they hold no more than their message.
        let _turn = self.sends.acquire().await;
        Box::pin(self.transfer(to, message, options)).await
    }

    async fn subscribe(&self, from: &Destination) -> Result<Box<dyn Subscription>, Error> {
        self.consume(from, Taking::All).await
    }

    async fn select(&self, from: &Destination, selector: &str) -> Result<Box<dyn Subscription>, Error> {
        match self.is_rabbit() {
            true => Err(Error::Invalid("RabbitMQ cannot select messages".into())),
            false => self.consume(from, Taking::Selected(selector)).await,
        }
    }

    async fn inspect(&self, queue: &Destination) -> Result<Inspection, Error> {
        if self.is_rabbit() {
            return self.rabbit.connection().await?.inspect(source_name(queue)?).await;
        }
        let mut copies = self.consume(queue, Taking::Copies).await?;
        let first = timeout(GLANCE, copies.receive()).await.ok().transpose()?;
        Ok(Inspection { has_messages: first.flatten().map(|_| true), consumers: None })
    }

    async fn close(&self) -> Result<(), Error> {
        let mut owned = self.owned.lock().await;
        if self.closed.send_replace(true) {
            return Ok(());
        }
        let Owned { queues, anchors, subscriptions } = take(&mut *owned);
        // Acknowledgements must be out before the connection ends.
        let links_closed = async {
            self.senders.lock().await.clear();
            join_all(subscriptions).await;
            join_all(anchors.into_iter().map(async |Linked { link, session: _session }| link.close().await))
                .await;
            Ok(())
        };
        let links_closed = self.connection.answer(&"", links_closed).await;
        let closed = self.connection.close().await;
        let deleted =
            join_all(queues.into_iter().map(async |queue| self.delete(&Destination::queue(queue)).await))
                .await;
        [links_closed, closed].into_iter().chain(deleted).collect()
    }
}
