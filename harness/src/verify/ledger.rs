//! The account of each numbered message, in one byte.

use sjmsmdl::Difference;

use super::stream::Stream;
use super::{Class, Loss, Round, State, Tally};

const CONFIRMED: u8 = 1;
/// Delivered and acknowledged.
const ARRIVED: u8 = 2;
/// Delivered, acknowledged or not.
const SEEN: u8 = 4;
const CORRUPTED: u8 = 8;
const DUPLICATED: u8 = 16;

#[derive(Default)]
pub struct Ledger {
    marks: Vec<u8>,
    /// Each round that has begun, after the number of its first message.
    rounds: Vec<(u64, Round)>,
    losses: Vec<Loss>,
    unexpected: u64,
    redelivered: u64,
    /// Confirmed, and not yet arrived.
    pub awaited: u64,
    /// Until a fault strikes or the consumer fails, no acknowledgement can have been lost.
    pub was_disturbed: bool,
    /// How many deliveries in a row have brought nothing new.
    pub repeats: u64,
}

/// One delivery of a numbered message.
pub struct Receipt {
    pub number: u64,
    pub is_acknowledged: bool,
    pub is_marked_redelivered: bool,
    pub changes: Vec<Difference>,
}

impl Ledger {
    pub fn begin(&mut self, round: Round) {
        self.was_disturbed |= round.state != State::Up;
        self.rounds.push((self.sent(), round));
    }

    pub fn rounds(&self) -> Vec<Round> {
        self.rounds.iter().map(|(_, round)| *round).collect()
    }

    pub fn sent(&self) -> u64 {
        self.marks.len() as u64
    }

    /// The number for the next send.
    pub fn issue(&mut self) -> u64 {
        self.marks.push(0);
        self.sent() - 1
    }

    /// A message may well arrive before its send is confirmed.
    pub fn confirm(&mut self, number: u64) {
        let marks = &mut self.marks[number as usize];
        *marks |= CONFIRMED;
        self.awaited += u64::from(*marks & ARRIVED == 0);
    }

    /// The number must have been issued.
    pub fn receive(&mut self, Receipt { number, is_acknowledged, is_marked_redelivered, changes }: Receipt) {
        let before = self.marks[number as usize];
        let mut marks = before | SEEN | if is_acknowledged { ARRIVED } else { 0 };
        self.awaited -= u64::from(is_acknowledged && before & (CONFIRMED | ARRIVED) == CONFIRMED);
        self.repeats = if marks == before { self.repeats + 1 } else { 0 };
        let may_repeat = is_marked_redelivered && (self.was_disturbed || before & ARRIVED == 0);
        self.redelivered += u64::from(before & SEEN != 0 && may_repeat);
        if before & (CORRUPTED | DUPLICATED) == 0 {
            if !changes.is_empty() {
                marks |= CORRUPTED;
                self.note(Class::Corrupted, self.sent(), format!("message {number}"), changes);
            } else if before & SEEN != 0 && !may_repeat {
                marks |= DUPLICATED;
                self.note(Class::Duplicated, self.sent(), format!("message {number}"), Vec::new());
            }
        }
        self.marks[number as usize] = marks;
    }

    pub fn receive_unexpected(&mut self, what: String) {
        self.unexpected += 1;
        self.repeats += 1;
        self.note(Class::Unexpected, self.sent(), what, Vec::new());
    }

    /// Whether a message is missing that JMS promises to deliver.
    pub fn is_owed_any(&self) -> bool {
        (0..)
            .zip(&self.marks)
            .any(|(number, marks)| marks & !SEEN == CONFIRMED && Stream::is_persistent(number))
    }

    /// Only after a whole drain is what is missing known to be lost.
    pub fn close(mut self, is_drained: bool) -> (Tally, Vec<Loss>) {
        let mut tally = Tally {
            sent: self.sent(),
            unexpected: self.unexpected,
            redelivered: self.redelivered,
            ..Tally::default()
        };
        for (number, marks) in (0..).zip(std::mem::take(&mut self.marks)) {
            *match (marks & CONFIRMED != 0, marks & ARRIVED != 0) {
                _ if marks & CORRUPTED != 0 => &mut tally.corrupted,
                _ if marks & DUPLICATED != 0 => &mut tally.duplicated,
                (true, true) => &mut tally.ok,
                (false, true) => &mut tally.recovered,
                (false, false) => &mut tally.unconfirmed,
                (true, false) if !is_drained => &mut tally.unaccounted,
                (true, false) if !Stream::is_persistent(number) => &mut tally.vanished,
                (true, false) => {
                    self.note(Class::Lost, number + 1, format!("message {number}"), Vec::new());
                    &mut tally.lost
                }
            } += 1;
        }
        (tally, self.losses)
    }

    /// Files a message under the round in which `sent` messages had been issued.
    fn note(&mut self, class: Class, sent: u64, first: String, differences: Vec<Difference>) {
        let index = self.rounds.partition_point(|(start, _)| *start < sent).saturating_sub(1);
        let id = format!("{class}-{}", self.rounds[index].1);
        match self.losses.iter_mut().find(|loss| loss.id == id) {
            Some(loss) => loss.count += 1,
            None => self.losses.push(Loss { count: 1, ..Loss::new(id, class, first, differences) }),
        }
    }
}
