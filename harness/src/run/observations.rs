use jms::{Destination, Headers, JndiEnvironment, Message, SendOptions};
use party::Failure;
use sjmsmdl::Payload;

use crate::Party;

/// All that was seen of one exchange. Destinations have their logical names.
#[derive(Debug, Default)]
pub struct Observations {
    pub sent: Vec<Sent>,
    pub receipts: Vec<Receipt>,
    pub subscriptions: Vec<(Party, Destination)>,
    /// The JNDI properties with which the client looked each destination up.
    pub lookups: Vec<(Destination, JndiEnvironment)>,
    /// What the service's application got, and what it answered.
    pub deliveries: Vec<(Payload, Payload)>,
    /// How the client's call ended; `None` if it never did.
    pub client: Option<Result<Option<Payload>, Failure>>,
    /// How the service ended; `None` if it never did.
    pub service: Option<Result<(), Failure>>,
    /// Whether the service read on until its subscription ended.
    pub service_read_all: bool,
    /// The first error that was the provider's and not its caller's.
    pub provider_error: Option<jms::Error>,
    /// Provider operations that have begun and not ended.
    pub pending: usize,
    /// How often one has begun or ended.
    pub operations: usize,
    /// How many receipts there were when the runner stopped waiting for one. Any after those came too late.
    pub receipts_in_time: Option<usize>,
    /// When the watching stopped, in the unit of `JMSExpiration`.
    pub ended_at: i64,
}

/// One successful send call.
#[derive(Debug)]
pub struct Sent {
    pub by: Party,
    pub to: Destination,
    pub options: SendOptions,
    /// The message as the sender gave it.
    pub given: Message,
    /// The message as the provider returned it.
    pub stamped: Message,
    /// Whether anybody was subscribed when the call began, which is what counts on a topic.
    pub had_audience: bool,
}

/// A message that the provider delivered, whether or not the party went on to read it.
#[derive(Debug)]
pub struct Receipt {
    pub by: Party,
    pub from: Destination,
    pub message: Message,
}

impl Observations {
    pub fn sent_by(&self, party: Party) -> impl Iterator<Item = &Sent> {
        self.sent.iter().filter(move |sent| sent.by == party)
    }

    pub fn received_by(&self, party: Party) -> impl Iterator<Item = &Message> {
        self.receipts.iter().filter(move |receipt| receipt.by == party).map(|receipt| &receipt.message)
    }

    pub fn listens(&self, party: Party, at: &Destination) -> bool {
        self.subscriptions.iter().any(|(who, destination)| *who == party && destination == at)
    }

    /// Removes the first messages of the client's side, and whatever answered them.
    pub fn forget_first(&mut self, count: usize) {
        let first: Vec<_> =
            self.sent_by(Party::Client).take(count).map(|sent| sent.stamped.headers.clone()).collect();
        let concerns = |found: &Headers| {
            let is_or_answers =
                |early: &Headers| [&found.message_id, &found.correlation_id].contains(&&early.message_id);
            first.iter().any(|early| {
                is_or_answers(early) || (early.reply_to.is_some() && early.reply_to == found.destination)
            })
        };
        self.sent.retain(|sent| !concerns(&sent.stamped.headers));
        self.receipts.retain(|receipt| !concerns(&receipt.message.headers));
    }

    pub fn has_audience(&self, at: &Destination) -> bool {
        self.listens(Party::Client, at) || self.listens(Party::Service, at)
    }

    /// Whether the provider owes anybody this message.
    pub fn is_due(&self, sent: &Sent) -> bool {
        sent.had_audience || (!sent.to.kind.is_topic() && self.has_audience(&sent.to))
    }

    /// Whether as many messages have arrived at each destination as are due there.
    pub fn all_arrived(&self) -> bool {
        let due = || self.sent.iter().filter(|sent| self.is_due(sent));
        let arrived = |at: &Destination| self.receipts.iter().filter(|receipt| receipt.from == *at).count();
        due().all(|sent| due().filter(|other| other.to == sent.to).count() <= arrived(&sent.to))
    }
}
