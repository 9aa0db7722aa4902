//! Plays the rounds of a schedule, and drains the queue at the end.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use jms::{Error, SendOptions};
use tokio::sync::oneshot;
use tokio::time::sleep;

use super::ends::{Consumer, Line, Producer, persist};
use super::outage::Outages;
use super::{Phase, Round, State};

/// A round ends after this much silence, though messages are missing. They still count if they come later.
const LULL: Duration = Duration::from_millis(300);

/// Fewer than any provider hands over ahead of an acknowledgement.
const UNACKNOWLEDGED: u64 = 10;

/// A faulty provider may drop a marker too.
const MARKER_TRIES: usize = 3;

pub struct Play<'a> {
    line: &'a Line<'a>,
    outages: &'a Outages<'a>,
    producer: Producer<'a>,
    consumer: Consumer<'a>,
    notes: &'a RefCell<Vec<String>>,
}

/// The fault of one round, if it has one.
struct Outage<'a> {
    line: &'a Line<'a>,
    outages: &'a Outages<'a>,
    notes: &'a RefCell<Vec<String>>,
    round: Round,
}

impl<'a> Play<'a> {
    pub fn new(line: &'a Line<'a>, outages: &'a Outages<'a>, notes: &'a RefCell<Vec<String>>) -> Self {
        Self { line, outages, producer: Producer::new(line), consumer: Consumer::new(line), notes }
    }

    pub async fn round(&mut self, round: Round) -> Result<(), String> {
        let outage = Outage { line: self.line, outages: self.outages, notes: self.notes, round };
        let Self { line, producer, consumer, .. } = self;
        line.ledger.borrow_mut().begin(round);
        let missing_before = line.ledger.borrow().awaited;
        if round.phase != Phase::Send {
            consumer.close().await;
            producer.send(round.messages).await?;
        }
        match round.phase {
            Phase::Send => {
                let is_sent = Cell::new(false);
                let sending = async {
                    outage.during(async |count| producer.send(count).await).await.map(|()| is_sent.set(true))
                };
                let receiving = async {
                    while !is_sent.get() {
                        consumer.take(Duration::from_millis(10), true).await?;
                    }
                    Ok(())
                };
                tokio::try_join!(sending, receiving)?;
            }
            Phase::Store => outage.during(async |_| Ok(())).await?,
            Phase::Receive => outage.during(async |count| take(consumer, count, true).await).await?,
            Phase::Acknowledge => {
                take(consumer, round.messages.min(UNACKNOWLEDGED), false).await?;
                outage.during(async |_| Ok(())).await?;
                producer.close().await;
                outage.outages.sever().await;
                consumer.die();
            }
        }
        while line.ledger.borrow().awaited > missing_before && consumer.take(LULL, true).await? {}
        Ok(())
    }

    /// Succeeds only when the queue is known to be empty: a marker that was sent last has come, and if anything is
    /// missing, so has another after a long silence.
    pub async fn drain(&mut self) -> Result<(), String> {
        self.close().await;
        self.reach_marker().await?;
        while self.consumer.take(LULL, true).await? {}
        if self.line.ledger.borrow().is_owed_any() {
            while self.consumer.take(self.line.patience, true).await? {}
            self.reach_marker().await?;
        }
        Ok(())
    }

    async fn reach_marker(&mut self) -> Result<(), String> {
        let (line, seen) = (self.line, self.consumer.markers);
        let send = async || {
            let session = line.provider.connect(line.via).await?;
            session.send(&line.queue(), line.stream.marker(), SendOptions::default()).await?;
            session.close().await
        };
        for _ in 0..MARKER_TRIES {
            persist(line.patience, send).await.map_err(|error| error.to_string())?;
            while self.consumer.markers == seen && self.consumer.take(line.patience, true).await? {}
            if self.consumer.markers > seen {
                return Ok(());
            }
        }
        Err("the broker takes messages, and delivers no more".into())
    }

    pub async fn close(&mut self) {
        tokio::join!(self.producer.close(), self.consumer.close());
    }
}

async fn take(consumer: &mut Consumer<'_>, count: u64, acknowledge: bool) -> Result<(), String> {
    for _ in 0..count {
        if !consumer.take(LULL, acknowledge).await? {
            break;
        }
    }
    Ok(())
}

impl Outage<'_> {
    /// Does the work for the round's messages in three parts: before the fault, racing it, and once it has struck.
    async fn during(&self, mut work: impl AsyncFnMut(u64) -> Result<(), String>) -> Result<(), String> {
        let Round { messages, strike_after, pause, .. } = self.round;
        let Some(fault) = self.round.fault.filter(|_| self.round.state == State::Down) else {
            return work(messages).await;
        };
        work(strike_after).await?;
        let (racing, (struck, has_struck)) = ((messages - strike_after) / 2, oneshot::channel());
        let working = async {
            work(racing).await?;
            _ = has_struck.await;
            work(messages - strike_after - racing).await
        };
        let failing = async {
            // Time for the racing part to get under way.
            sleep(Duration::from_millis(1)).await;
            self.line.is_healthy.send_replace(false);
            self.outages.strike(fault).await?;
            _ = struck.send(());
            sleep(Duration::from_millis(pause)).await;
            if self.outages.heal().await? {
                self.find_queue().await.map_err(|error| error.to_string())?;
            }
            self.line.is_healthy.send_replace(true);
            Ok(())
        };
        tokio::try_join!(working, failing).map(drop)
    }

    /// A queue that a restored broker does not have is gone with all that was in it. The stream goes on in a new one.
    async fn find_queue(&self) -> Result<(), Error> {
        let line = self.line;
        let look = async || {
            let session = line.provider.connect(None).await?;
            let found = session.subscribe(&line.queue()).await.map(drop);
            session.close().await.and(found)
        };
        match persist(line.patience, look).await {
            Err(Error::NoSuchDestination(_)) => {
                self.notes
                    .borrow_mut()
                    .push(format!("in the round {}, the broker came back without its queue", self.round));
                let session = line.provider.connect(None).await?;
                let queue = session.create_lasting().await?;
                line.queue.replace(queue);
                session.close().await
            }
            found => found,
        }
    }
}
