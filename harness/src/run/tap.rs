//! The session that a party is given. It serves JNDI, maps names, and records the four checkpoints.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use jms::{
    Destination, DestinationKind, Error, JndiEnvironment, Message, SendOptions, Session, Subscription,
    async_trait,
};
use tokio::sync::{Mutex, mpsc, watch};
use tokio::task::JoinSet;

use super::names::Names;
use super::{Observations, Receipt, Sent};
use crate::Party;

type Inbox = Arc<Mutex<mpsc::UnboundedReceiver<Message>>>;

/// What the two parties of one case share.
pub struct Wire {
    pub session: Arc<dyn Session>,
    pub seen: watch::Sender<Observations>,
    jndi: BTreeMap<String, Destination>,
    names: Names,
    created: AtomicUsize,
    /// The tasks that take messages from the provider as they come, so that "received" does not depend on
    /// whether a party reads.
    pumps: Mutex<JoinSet<()>>,
    stopped: watch::Sender<bool>,
}

/// One party's end of the wire.
pub struct Tap {
    wire: Arc<Wire>,
    party: Party,
    inboxes: Mutex<HashMap<Destination, Inbox>>,
    ended: watch::Sender<bool>,
}

impl Wire {
    pub fn new(session: Arc<dyn Session>, jndi: BTreeMap<String, Destination>) -> Arc<Self> {
        let (seen, stopped) = (watch::Sender::default(), watch::Sender::default());
        Arc::new(Self {
            session,
            seen,
            jndi,
            names: Names::default(),
            created: 0.into(),
            pumps: Mutex::default(),
            stopped,
        })
    }

    pub fn tap(self: &Arc<Self>, party: Party) -> Arc<Tap> {
        Arc::new(Tap {
            wire: self.clone(),
            party,
            inboxes: Mutex::default(),
            ended: watch::Sender::default(),
        })
    }

    /// Records what has come already, and stops receiving.
    pub async fn stop(&self) {
        self.stopped.send_replace(true);
        let mut pumps = std::mem::take(&mut *self.pumps.lock().await);
        while pumps.join_next().await.is_some() {}
    }

    pub fn provider_failed(&self, error: Error) {
        self.seen.send_modify(|seen| _ = seen.provider_error.get_or_insert(error));
    }

    /// Runs an operation of the provider, so that neither its failure nor its delay is held against a party.
    async fn provider<T>(&self, operation: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
        struct Pending<'a>(&'a Wire);
        impl Drop for Pending<'_> {
            fn drop(&mut self) {
                self.0.seen.send_modify(|seen| {
                    (seen.pending, seen.operations) = (seen.pending.saturating_sub(1), seen.operations + 1)
                });
            }
        }
        if self.seen.borrow().operations >= 2 * MOST_OPERATIONS {
            return Err(Error::Invalid(format!(
                "{MOST_OPERATIONS} sends and subscriptions are too many for one case"
            )));
        }
        self.seen
            .send_modify(|seen| (seen.pending, seen.operations) = (seen.pending + 1, seen.operations + 1));
        let _pending = Pending(self);
        operation.await.inspect_err(|error| self.provider_failed(error.clone()))
    }

    async fn physical(&self, logical: &Destination) -> Result<Destination, Error> {
        self.names.physical(&*self.session, logical).await
    }

    async fn pump(
        self: Arc<Self>,
        by: Party,
        from: Destination,
        mut source: Box<dyn Subscription>,
        inbox: mpsc::UnboundedSender<Message>,
    ) {
        let mut stopped = self.stopped.subscribe();
        loop {
            let next = tokio::select! {
                biased;
                next = source.receive() => next,
                _ = stopped.wait_for(|&stopped| stopped) => return,
            };
            let message = match next {
                Ok(Some(message)) => self.names.logical(message).await,
                Ok(None) => {
                    return self.provider_failed(Error::ended(&from));
                }
                Err(error) => return self.provider_failed(error),
            };
            // The party must be able to read it before the runner, seeing the receipt, ends its subscription.
            let mut flooded = false;
            self.seen.send_modify(|seen| {
                _ = inbox.send(message.clone());
                seen.receipts.push(Receipt { by, from: from.clone(), message });
                flooded = seen.receipts.len() > 2 * MOST_OPERATIONS;
            });
            if flooded {
                return;
            }
        }
    }
}

/// A party or provider that never stops sending must not use up the memory.
const MOST_OPERATIONS: usize = 100;

impl Tap {
    /// Ends the party's subscriptions, once it has read what they hold.
    pub fn end(&self) {
        self.ended.send_replace(true);
    }
}

#[async_trait]
impl Session for Tap {
    async fn resolve(&self, name: &str, environment: &JndiEnvironment) -> Result<Destination, Error> {
        let found = self
            .wire
            .jndi
            .get(name)
            .ok_or_else(|| Error::NoSuchDestination(format!("JNDI name {name:?}")))?;
        if self.party == Party::Client {
            self.wire.seen.send_modify(|seen| seen.lookups.push((found.clone(), environment.clone())));
        }
        Ok(found.clone())
    }

    async fn create(&self, kind: DestinationKind) -> Result<Destination, Error> {
        let number = self.wire.created.fetch_add(1, Ordering::Relaxed) + 1;
        Ok(Destination::new(kind, format!("{}-{number}", self.party)))
    }

    async fn send(&self, to: &Destination, given: Message, options: SendOptions) -> Result<Message, Error> {
        options.validate()?;
        let wire = &self.wire;
        let had_audience = wire.seen.borrow().has_audience(to);
        wire.provider(async {
            let mut message = given.clone();
            if let Some(reply_to) = &mut message.headers.reply_to {
                *reply_to = wire.physical(reply_to).await?;
            }
            let stamped = wire.session.send(&wire.physical(to).await?, message, options).await?;
            let stamped = wire.names.logical(stamped).await;
            let sent = Sent {
                by: self.party,
                to: to.clone(),
                options,
                given,
                stamped: stamped.clone(),
                had_audience,
            };
            wire.seen.send_modify(|seen| seen.sent.push(sent));
            Ok(stamped)
        })
        .await
    }

    async fn subscribe(&self, from: &Destination) -> Result<Box<dyn Subscription>, Error> {
        let wire = &self.wire;
        let mut inboxes = self.inboxes.lock().await;
        if !inboxes.contains_key(from) {
            let source =
                wire.provider(async { wire.session.subscribe(&wire.physical(from).await?).await }).await?;
            let (sender, receiver) = mpsc::unbounded_channel();
            wire.pumps.lock().await.spawn(wire.clone().pump(self.party, from.clone(), source, sender));
            wire.seen.send_modify(|seen| seen.subscriptions.push((self.party, from.clone())));
            inboxes.insert(from.clone(), Arc::new(Mutex::new(receiver)));
        }
        Ok(Box::new(Feed {
            inbox: inboxes[from].clone(),
            ended: self.ended.subscribe(),
            wire: wire.clone(),
            party: self.party,
        }))
    }

    /// The harness closes the provider's session, when both parties are done.
    async fn close(&self) -> Result<(), Error> {
        self.end();
        Ok(())
    }
}

struct Feed {
    inbox: Inbox,
    ended: watch::Receiver<bool>,
    wire: Arc<Wire>,
    party: Party,
}

#[async_trait]
impl Subscription for Feed {
    async fn receive(&mut self) -> Result<Option<Message>, Error> {
        let mut inbox = self.inbox.lock().await;
        // A message that came before the end is still read.
        tokio::select! {
            message = inbox.recv() => return Ok(message),
            _ = self.ended.wait_for(|&ended| ended) => {}
        }
        let last = inbox.try_recv().ok();
        if last.is_none() && self.party == Party::Service {
            self.wire.seen.send_modify(|seen| seen.service_read_all = true);
        }
        Ok(last)
    }
}
