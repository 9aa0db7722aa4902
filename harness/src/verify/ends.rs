//! The producer and the consumer of the stream. Each connects anew after a fault, and no message is ever sent twice.

use std::cell::RefCell;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use jms::{Destination, Error, Message, Provider, Session, Subscription};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::ledger::{Ledger, Receipt};
use super::stream::{Identity, Stream};
use crate::switch::RECOVERY;

/// How many sends are under way at a time.
const WINDOW: usize = 64;

/// Beyond a second copy of every message.
const MOST_REPEATS: u64 = 1_000;

const RETRY: Duration = Duration::from_millis(100);

/// Tries until it works, for as long as a broker may take to recover.
pub async fn persist<T>(patience: Duration, attempt: impl AsyncFn() -> Result<T, Error>) -> Result<T, Error> {
    let started = Instant::now();
    loop {
        match attempt().await {
            Err(_) if started.elapsed() < patience * RECOVERY => sleep(RETRY).await,
            result => return result,
        }
    }
}

/// Deletes a lasting queue, if the broker can be reached.
pub async fn delete(provider: &dyn Provider, queue: &Destination) {
    if let Ok(session) = provider.connect(None).await {
        _ = session.delete(queue).await;
        _ = session.close().await;
    }
}

/// What the two ends share.
pub struct Line<'a> {
    pub provider: &'a dyn Provider,
    pub via: Option<SocketAddr>,
    pub patience: Duration,
    pub queue: RefCell<Destination>,
    pub stream: Stream,
    pub ledger: RefCell<Ledger>,
    /// False from a strike until it is healed.
    pub is_healthy: watch::Sender<bool>,
}

impl Line<'_> {
    pub fn queue(&self) -> Destination {
        self.queue.borrow().clone()
    }

    /// Waits out a fault. An end that has failed since long before, with no fault to explain it, gives up.
    async fn recover(&self, failing_since: &mut Option<Instant>, error: Error) -> Result<(), String> {
        sleep(RETRY).await;
        if !*self.is_healthy.borrow() {
            _ = self.is_healthy.subscribe().wait_for(|&is_healthy| is_healthy).await;
            *failing_since = None;
        }
        match failing_since.get_or_insert_with(Instant::now).elapsed() > self.patience * RECOVERY {
            true => Err(error.to_string()),
            false => Ok(()),
        }
    }
}

pub struct Producer<'a> {
    line: &'a Line<'a>,
    session: Option<Arc<dyn Session>>,
    failing_since: Option<Instant>,
}

impl<'a> Producer<'a> {
    pub fn new(line: &'a Line<'a>) -> Self {
        Self { line, session: None, failing_since: None }
    }

    /// Sends the next `count` messages.
    pub async fn send(&mut self, count: u64) -> Result<(), String> {
        let end = self.line.ledger.borrow().sent() + count;
        while self.line.ledger.borrow().sent() < end {
            if let Err(error) = self.send_until(end).await {
                self.session = None;
                self.line.recover(&mut self.failing_since, error).await?;
            }
        }
        Ok(())
    }

    /// Ends early at the first error, once every send that was begun has ended too.
    async fn send_until(&mut self, end: u64) -> Result<(), Error> {
        let Line { provider, via, stream, ledger, .. } = self.line;
        let session = match &self.session {
            Some(session) => session.clone(),
            None => self.session.insert(provider.connect(*via).await?).clone(),
        };
        let (queue, mut sends, mut failure) = (self.line.queue(), FuturesUnordered::new(), None);
        loop {
            // After a failure, one message must get through before more are risked.
            let window = if self.failing_since.is_some() { 1 } else { WINDOW };
            while failure.is_none() && sends.len() < window && ledger.borrow().sent() < end {
                let (number, session, queue) = (ledger.borrow_mut().issue(), &session, &queue);
                let (message, options) = stream.message(number);
                sends.push(async move { session.send(queue, message, options).await.map(|_| number) });
            }
            match sends.next().await {
                Some(Ok(number)) => {
                    self.failing_since = None;
                    ledger.borrow_mut().confirm(number);
                }
                Some(Err(error)) => _ = failure.get_or_insert(error),
                None => return failure.map_or(Ok(()), Err),
            }
        }
    }

    pub async fn close(&mut self) {
        if let Some(session) = self.session.take() {
            _ = session.close().await;
        }
    }
}

pub struct Consumer<'a> {
    line: &'a Line<'a>,
    subscribed: Option<(Box<dyn Subscription>, Arc<dyn Session>)>,
    failing_since: Option<Instant>,
    /// How many markers have arrived.
    pub markers: u64,
}

impl<'a> Consumer<'a> {
    pub fn new(line: &'a Line<'a>) -> Self {
        Self { line, subscribed: None, failing_since: None, markers: 0 }
    }

    /// Enters the next message in the ledger. False if a healthy broker has none for the time `quiet`.
    pub async fn take(&mut self, quiet: Duration, acknowledge: bool) -> Result<bool, String> {
        loop {
            let was_healthy = *self.line.is_healthy.borrow();
            match self.next(quiet, acknowledge).await {
                Ok(Some(message)) => {
                    self.failing_since = None;
                    self.enter(&message, acknowledge);
                    let ledger = self.line.ledger.borrow();
                    return match ledger.repeats + self.markers > ledger.sent() + MOST_REPEATS {
                        true => Err("messages keep coming, and none of them is new".into()),
                        false => Ok(true),
                    };
                }
                Ok(None) if was_healthy && *self.line.is_healthy.borrow() => return Ok(false),
                Ok(None) => {}
                Err(error) => {
                    self.subscribed = None;
                    self.line.ledger.borrow_mut().was_disturbed = true;
                    self.line.recover(&mut self.failing_since, error).await?;
                }
            }
        }
    }

    async fn next(&mut self, quiet: Duration, acknowledge: bool) -> Result<Option<Message>, Error> {
        let (subscription, _) = match &mut self.subscribed {
            Some(subscribed) => subscribed,
            none => {
                let session = self.line.provider.connect(self.line.via).await?;
                none.insert((session.subscribe(&self.line.queue()).await?, session))
            }
        };
        let next = if acknowledge { subscription.receive() } else { subscription.receive_unacknowledged() };
        match timeout(quiet, next).await {
            Ok(message) => message?.map(Some).ok_or(Error::Refused("the subscription was ended".into())),
            Err(_) => Ok(None),
        }
    }

    fn enter(&mut self, message: &Message, is_acknowledged: bool) {
        let (stream, mut ledger) = (&self.line.stream, self.line.ledger.borrow_mut());
        match stream.identify(message) {
            Identity::Marker => self.markers += 1,
            Identity::Number(number) if number < ledger.sent() => ledger.receive(Receipt {
                number,
                is_acknowledged,
                is_marked_redelivered: message.headers.redelivered == Some(true),
                changes: stream.changes(number, &self.line.queue.borrow(), message),
            }),
            _ if is_acknowledged => {
                ledger.receive_unexpected(format!(
                    "the message {}",
                    message.headers.message_id.as_deref().unwrap_or("with no ID")
                ));
            }
            _ => {}
        }
    }

    /// Whatever it has not acknowledged goes back.
    pub async fn close(&mut self) {
        if let Some((subscription, session)) = self.subscribed.take() {
            _ = session.close().await;
            drop(subscription);
        }
    }

    /// It waits for no answer.
    pub fn die(&mut self) {
        self.subscribed = None;
    }
}
