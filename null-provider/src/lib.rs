//! A JMS provider that lives in the process, so that cases run with no broker.
//!
//! It carries every message unchanged and in the order sent, and drops those that have expired.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jms::{
    Destination, DestinationKind, Error, Message, Provider, SendOptions, Session, Subscription, async_trait,
};
use tokio::sync::{Mutex as AsyncMutex, mpsc, watch};

/// The in-process provider. Clones share their destinations.
#[derive(Clone, Default)]
pub struct NullProvider {
    destinations: Arc<Mutex<HashMap<Destination, Store>>>,
}

/// A queue has one inbox, which its consumers share. A topic has one for each subscriber.
struct Store {
    /// A lasting queue has none.
    owner: Option<watch::Sender<bool>>,
    outlets: Vec<mpsc::UnboundedSender<Message>>,
    shared_inbox: Option<Inbox>,
}

type Inbox = Arc<AsyncMutex<mpsc::UnboundedReceiver<Message>>>;

impl Store {
    fn add_inbox(&mut self) -> Inbox {
        let (outlet, inbox) = mpsc::unbounded_channel();
        self.outlets.push(outlet);
        Arc::new(AsyncMutex::new(inbox))
    }
}

#[async_trait]
impl Provider for NullProvider {
    fn name(&self) -> String {
        "null".into()
    }

    async fn open(&self) -> Result<Arc<dyn Session>, Error> {
        Ok(Arc::new(NullSession { provider: self.clone(), closed: watch::Sender::new(false) }))
    }
}

struct NullSession {
    provider: NullProvider,
    closed: watch::Sender<bool>,
}

impl NullSession {
    fn add(&self, kind: DestinationKind, owner: Option<watch::Sender<bool>>) -> Result<Destination, Error> {
        let destination = Destination::new(kind, format!("sjms.{}", uuid::Uuid::new_v4()));
        let mut store = Store { owner, outlets: Vec::new(), shared_inbox: None };
        if !kind.is_topic() {
            store.shared_inbox = Some(store.add_inbox());
        }
        self.destinations()?.insert(destination.clone(), store);
        Ok(destination)
    }

    fn destinations(&self) -> Result<MutexGuard<'_, HashMap<Destination, Store>>, Error> {
        let destinations = self.provider.destinations.lock().unwrap_or_else(PoisonError::into_inner);
        if *self.closed.borrow() { Err(Error::Closed) } else { Ok(destinations) }
    }
}

fn store_of<'a>(
    destinations: &'a mut HashMap<Destination, Store>,
    destination: &Destination,
) -> Result<&'a mut Store, Error> {
    destinations.get_mut(destination).ok_or_else(|| Error::NoSuchDestination(destination.to_string()))
}

#[async_trait]
impl Session for NullSession {
    async fn create(&self, kind: DestinationKind) -> Result<Destination, Error> {
        self.add(kind, Some(self.closed.clone()))
    }

    async fn create_lasting(&self) -> Result<Destination, Error> {
        self.add(DestinationKind::Queue, None)
    }

    async fn delete(&self, queue: &Destination) -> Result<(), Error> {
        self.destinations()?.remove(queue);
        Ok(())
    }

    async fn send(&self, to: &Destination, message: Message, options: SendOptions) -> Result<Message, Error> {
        let message = message.stamp(to, options)?;
        match store_of(&mut *self.destinations()?, to) {
            Ok(store) => store.outlets.retain(|outlet| outlet.send(message.clone()).is_ok()),
            Err(_) if to.kind.is_topic() => {}
            Err(missing) => return Err(missing),
        }
        Ok(message)
    }

    async fn subscribe(&self, from: &Destination) -> Result<Box<dyn Subscription>, Error> {
        let mut destinations = self.destinations()?;
        let store = store_of(&mut destinations, from)?;
        let inbox = store.shared_inbox.clone().unwrap_or_else(|| store.add_inbox());
        let queue =
            store.outlets.first().filter(|_| !from.kind.is_topic()).map(mpsc::UnboundedSender::downgrade);
        Ok(Box::new(NullSubscription {
            inbox,
            closed: self.closed.subscribe(),
            queue,
            unacknowledged: Vec::new(),
        }))
    }

    async fn close(&self) -> Result<(), Error> {
        if let Ok(mut destinations) = self.destinations() {
            self.closed.send_replace(true);
            destinations.retain(|_, store| {
                store.owner.as_ref().is_none_or(|owner| !owner.same_channel(&self.closed))
            });
        }
        Ok(())
    }
}

struct NullSubscription {
    inbox: Inbox,
    closed: watch::Receiver<bool>,
    /// Where unacknowledged messages go back to.
    queue: Option<mpsc::WeakUnboundedSender<Message>>,
    unacknowledged: Vec<Message>,
}

impl Drop for NullSubscription {
    fn drop(&mut self) {
        let Some(queue) = self.queue.as_ref().and_then(mpsc::WeakUnboundedSender::upgrade) else { return };
        for mut message in self.unacknowledged.drain(..) {
            message.headers.redelivered = Some(true);
            _ = queue.send(message);
        }
    }
}

#[async_trait]
impl Subscription for NullSubscription {
    async fn receive_unacknowledged(&mut self) -> Result<Option<Message>, Error> {
        let message = self.receive().await?;
        self.unacknowledged.extend(message.clone());
        Ok(message)
    }

    async fn receive(&mut self) -> Result<Option<Message>, Error> {
        let next = async {
            let mut inbox = self.inbox.lock().await;
            loop {
                let message = inbox.recv().await?;
                if !message.headers.has_expired(jms::now()) {
                    return Some(message);
                }
            }
        };
        tokio::select! {
            biased;
            _ = self.closed.wait_for(|&closed| closed) => Ok(None),
            message = next => Ok(message),
        }
    }
}
