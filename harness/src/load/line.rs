//! Many requests at once, and the one queue on which their replies come.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::fmt;

use jms::{Destination, Message};
use tokio::sync::oneshot;
use tokio::time::Instant;

/// How many of the requests that were given up are remembered. Any reply to an older request counts as late.
const REMEMBERED: usize = 100_000;

/// A reply, and when it came.
pub type Arrival = (Message, Instant);

/// A reply for which nobody waits, with the number of its request.
#[derive(Debug, PartialEq, Eq)]
pub enum Stray {
    Late(u64),
    Duplicate(u64),
    /// With the correlation ID that it has.
    Miscorrelated(Option<String>),
}

impl fmt::Display for Stray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Late(_) => write!(f, "a reply came after its time-out"),
            Self::Duplicate(_) => write!(f, "a request got a further reply"),
            Self::Miscorrelated(None) => write!(f, "a reply has no JMSCorrelationID"),
            Self::Miscorrelated(Some(id)) => {
                let hint = if id.starts_with("ID:") { ", which looks like a message ID" } else { "" };
                write!(f, "no request has the JMSCorrelationID {:.80}{hint}", sjmsmdl::mask(id))
            }
        }
    }
}

pub struct Line {
    reply_to: Destination,
    /// What its correlation IDs start with. A number follows.
    prefix: String,
    requests: RefCell<Requests>,
}

#[derive(Default)]
struct Requests {
    count: u64,
    waiting: HashMap<u64, oneshot::Sender<Arrival>>,
    given_up: BTreeSet<u64>,
    /// The first number that is past what has been forgotten.
    horizon: u64,
}

/// The claim to one reply. To drop it is to give up.
pub struct Ticket<'a> {
    line: &'a Line,
    number: u64,
    reply: oneshot::Receiver<Arrival>,
}

impl Line {
    pub fn new(reply_to: Destination) -> Self {
        Self { reply_to, prefix: crate::live::unique_id() + "-", requests: RefCell::default() }
    }

    /// The number that the next request gets.
    pub fn count(&self) -> u64 {
        self.requests.borrow().count
    }

    /// Makes a request ask for its reply here.
    pub fn enrol(&self, request: &mut Message) -> Ticket<'_> {
        let (mut requests, (sender, reply)) = (self.requests.borrow_mut(), oneshot::channel());
        let number = requests.count;
        requests.count += 1;
        requests.waiting.insert(number, sender);
        request.headers.correlation_id = Some(format!("{}{number}", self.prefix));
        request.headers.reply_to = Some(self.reply_to.clone());
        Ticket { line: self, number, reply }
    }

    /// Hands a reply to the holder of its ticket.
    pub fn deliver(&self, reply: Message) -> Result<(), Stray> {
        let mut requests = self.requests.borrow_mut();
        let digits = reply.headers.correlation_id.as_ref().and_then(|id| id.strip_prefix(&self.prefix));
        let is_as_written = |digits: &&str| *digits == "0" || !digits.starts_with(['0', '+']);
        let number = digits.filter(is_as_written).and_then(|digits| digits.parse().ok());
        let number = number
            .filter(|number| *number < requests.count)
            .ok_or_else(|| Stray::Miscorrelated(reply.headers.correlation_id.clone()))?;
        match requests.waiting.remove(&number) {
            Some(holder) => holder.send((reply, Instant::now())).map_err(|_| Stray::Late(number)),
            None if requests.given_up.remove(&number) || number < requests.horizon => {
                Err(Stray::Late(number))
            }
            None => Err(Stray::Duplicate(number)),
        }
    }
}

impl Ticket<'_> {
    pub async fn reply(&mut self) -> Arrival {
        (&mut self.reply).await.expect("a sender leaves the line only to send, or with its ticket")
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let mut requests = self.line.requests.borrow_mut();
        if requests.waiting.remove(&self.number).is_some() {
            requests.given_up.insert(self.number);
        }
        if requests.given_up.len() > REMEMBERED {
            let forgotten = requests.given_up.pop_first().unwrap_or_default();
            requests.horizon = requests.horizon.max(forgotten + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_stray_is_told_from_the_others() {
        let line = Line::new(Destination::queue("replies"));
        let [mut answered, mut abandoned] = [Message::text(""), Message::text("")];
        let _ticket = line.enrol(&mut answered);
        drop(line.enrol(&mut abandoned));
        let deliveries =
            [&answered, &answered, &abandoned, &abandoned].map(|reply| line.deliver(reply.clone()));
        assert_eq!(
            deliveries,
            [Ok(()), Err(Stray::Duplicate(0)), Err(Stray::Late(1)), Err(Stray::Duplicate(1))]
        );
        for id in [
            None,
            Some("other".into()),
            Some(format!("{}2", line.prefix)),
            Some(format!("{}01", line.prefix)),
        ] {
            answered.headers.correlation_id = id.clone();
            assert_eq!(line.deliver(answered.clone()), Err(Stray::Miscorrelated(id)));
        }
    }

    #[test]
    fn a_dead_service_does_not_fill_the_memory() {
        let (line, mut first) = (Line::new(Destination::queue("replies")), Message::text(""));
        drop(line.enrol(&mut first));
        (0..REMEMBERED + 9).for_each(|_| drop(line.enrol(&mut Message::text(""))));
        assert_eq!(line.requests.borrow().given_up.len(), REMEMBERED);
        assert_eq!(line.deliver(first), Err(Stray::Late(0)));
    }
}
