//! For a broker that creates no destination on demand: lends out those that exist.

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{join_all, try_join_all};
use jms::{
    Destination, DestinationKind, Error, Message, Provider, SendOptions, Session, Subscription, async_trait,
};
use tokio::sync::{Mutex, OnceCell};
use tokio::time::timeout;

/// Ten minutes, in milliseconds.
const MARKER_LIFE: i64 = 600_000;

/// How long the emptying of a queue may wait for one message.
const PATIENCE: Duration = Duration::from_secs(10);

/// A provider whose queues and topics come from a list. The queues must be empty, and are left so.
pub struct Listed {
    inner: Arc<dyn Provider>,
    names: Vec<String>,
    free: OnceCell<Result<Free, Error>>,
}

type Free = Arc<Mutex<Vec<Destination>>>;

impl Listed {
    /// Each name is `queue://NAME`, `topic://NAME`, or one for the provider to look up in JNDI.
    pub fn new(inner: Arc<dyn Provider>, names: Vec<String>) -> Self {
        Self { inner, names, free: OnceCell::new() }
    }

    async fn lending(&self, inner: Arc<dyn Session>) -> Result<Arc<dyn Session>, Error> {
        let free = self.free.get_or_init(|| self.survey()).await.clone()?;
        Ok(Arc::new(Borrower { inner, provider: self.inner.clone(), free, borrowed: Mutex::default() }))
    }

    async fn survey(&self) -> Result<Free, Error> {
        let session = self.inner.open().await?;
        let usable = async |name: &String| {
            let found = unused(&*session, name).await;
            found.map_err(|cause| {
                Error::Unavailable(format!("the destination {name:?} cannot be used: {cause}"))
            })
        };
        let found = join_all(BTreeSet::from_iter(&self.names).into_iter().map(usable)).await;
        session.close().await?;
        // Our marker must leave the good queues, though another is bad.
        let good = BTreeSet::from_iter(found.iter().flatten().cloned());
        let queues = good.iter().filter(|destination| !destination.kind.is_topic());
        try_join_all(queues.map(|queue| empty(&*self.inner, queue))).await?;
        found.into_iter().try_for_each(|destination| destination.map(drop))?;
        Ok(Arc::new(Vec::from_iter(good).into()))
    }
}

/// We never consume what is not ours, so a queue that holds a message is refused, and the message stays.
async fn unused(session: &dyn Session, name: &str) -> Result<Destination, Error> {
    let destination = match name.parse() {
        Ok(destination) => destination,
        Err(_) => session.resolve(name, &Default::default()).await?,
    };
    if destination.kind.is_topic() {
        return session.subscribe(&destination).await.map(|_| destination);
    }
    let not_empty = || Err(Error::Invalid("it is not empty".into()));
    // A look is harmless, where each delivery would count towards the broker's limit.
    if session.inspect(&destination).await?.has_messages == Some(true) {
        return not_empty();
    }
    let marker = mark_the_end(session, &destination).await?;
    let first = next(&destination, session.subscribe(&destination).await?.receive_unacknowledged()).await?;
    if first.headers.message_id == marker { Ok(destination) } else { not_empty() }
}

/// Gives the ID of a message that comes after all that is in the queue. If it is left there, it expires.
async fn mark_the_end(session: &dyn Session, queue: &Destination) -> Result<Option<String>, Error> {
    let last = SendOptions { priority: 0, time_to_live: MARKER_LIFE, ..SendOptions::default() };
    Ok(session.send(queue, Message::text("the end"), last).await?.headers.message_id)
}

async fn next(
    queue: &Destination,
    receive: impl Future<Output = Result<Option<Message>, Error>>,
) -> Result<Message, Error> {
    let stuck = || Error::Unavailable(format!("what is sent to {queue} does not come out of it"));
    timeout(PATIENCE, receive).await.map_err(|_| stuck())??.ok_or_else(stuck)
}

/// Consumes all up to a marker.
async fn empty(provider: &dyn Provider, queue: &Destination) -> Result<(), Error> {
    let session = provider.connect(None).await?;
    let marker = mark_the_end(&*session, queue).await?;
    let mut leftovers = session.subscribe(queue).await?;
    while next(queue, leftovers.receive()).await?.headers.message_id != marker {}
    session.close().await
}

#[async_trait]
impl Provider for Listed {
    fn name(&self) -> String {
        self.inner.name()
    }

    async fn open(&self) -> Result<Arc<dyn Session>, Error> {
        self.lending(self.inner.open().await?).await
    }

    fn broker(&self) -> Option<(String, u16)> {
        self.inner.broker()
    }

    async fn connect(&self, via: Option<SocketAddr>) -> Result<Arc<dyn Session>, Error> {
        self.lending(self.inner.connect(via).await?).await
    }

    fn most_sessions(&self) -> usize {
        1
    }
}

struct Borrower {
    inner: Arc<dyn Session>,
    provider: Arc<dyn Provider>,
    free: Free,
    borrowed: Mutex<Vec<Destination>>,
}

impl Borrower {
    async fn borrow(&self, kind: DestinationKind) -> Result<Destination, Error> {
        let mut free = self.free.lock().await;
        let index = free.iter().position(|destination| destination.kind == kind);
        Ok(free.remove(
            index.ok_or_else(|| Error::CannotCarry(format!("it needs one more {kind} than is listed")))?,
        ))
    }

    /// A queue is emptied up to a marker first. One that cannot be is never lent again.
    async fn give_back(&self, destination: Destination) -> Result<(), Error> {
        if !destination.kind.is_topic() {
            empty(&*self.provider, &destination).await?;
        }
        self.free.lock().await.push(destination);
        Ok(())
    }
}

#[async_trait]
impl Session for Borrower {
    async fn create(&self, kind: DestinationKind) -> Result<Destination, Error> {
        if kind.is_temporary() {
            return self.inner.create(kind).await;
        }
        let destination = self.borrow(kind).await?;
        self.borrowed.lock().await.push(destination.clone());
        Ok(destination)
    }

    async fn create_lasting(&self) -> Result<Destination, Error> {
        self.borrow(DestinationKind::Queue).await
    }

    async fn delete(&self, queue: &Destination) -> Result<(), Error> {
        self.give_back(queue.clone()).await
    }

    async fn send(&self, to: &Destination, message: Message, options: SendOptions) -> Result<Message, Error> {
        self.inner.send(to, message, options).await
    }

    async fn subscribe(&self, from: &Destination) -> Result<Box<dyn Subscription>, Error> {
        self.inner.subscribe(from).await
    }

    async fn close(&self) -> Result<(), Error> {
        let closed = self.inner.close().await;
        let borrowed = std::mem::take(&mut *self.borrowed.lock().await);
        try_join_all(borrowed.into_iter().map(|destination| self.give_back(destination))).await?;
        closed
    }
}
