use std::ops::Add;
use std::path::PathBuf;

use serde::Serialize;
use sjmsmdl::Difference;

use super::samples::Sample;
use super::{Fault, Phase, Round};

/// What became of the messages. Each is counted once; `unexpected` and `redelivered` stand apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Every send that was tried.
    pub sent: u64,
    /// Confirmed, and delivered unchanged.
    pub ok: u64,
    /// Confirmed and persistent, and never delivered.
    pub lost: u64,
    /// Delivered with a change.
    pub corrupted: u64,
    /// Delivered again, and either not marked as redelivered, or with no fault that could have lost its acknowledgement.
    pub duplicated: u64,
    /// Not confirmed, and yet delivered unchanged.
    pub recovered: u64,
    /// Not persistent, and never delivered. JMS allows it.
    pub vanished: u64,
    /// Neither confirmed nor delivered, because a fault struck the send.
    pub unconfirmed: u64,
    /// Refused by the send call, with a reason.
    pub refused: u64,
    /// Confirmed, and not seen before the test had to end.
    pub unaccounted: u64,
    /// Deliveries of what was never sent.
    pub unexpected: u64,
    /// Repeated deliveries that were marked so. JMS allows them.
    pub redelivered: u64,
}

impl Tally {
    /// Each count with its name, `sent` first.
    pub fn counts(&self) -> [(&'static str, u64); 12] {
        let mut copy = *self;
        copy.fields().map(|(name, count)| (name, *count))
    }

    fn fields(&mut self) -> [(&'static str, &mut u64); 12] {
        macro_rules! named {
            ($($field:ident),*) => { [$((stringify!($field), &mut self.$field)),*] };
        }
        named!(
            sent,
            ok,
            lost,
            corrupted,
            duplicated,
            unexpected,
            recovered,
            vanished,
            unconfirmed,
            refused,
            unaccounted,
            redelivered
        )
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.fields().into_iter().zip(other.counts()).for_each(|((_, sum), (_, count))| *sum += count);
        self
    }
}

/// The ways for a provider to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "each is documented on `Tally`")]
pub enum Class {
    Lost,
    Corrupted,
    Duplicated,
    Unexpected,
}

/// Messages that went wrong in the same way.
#[derive(Clone, Debug, Serialize)]
pub struct Loss {
    /// What went wrong, in words that stay the same from run to run.
    pub id: String,
    /// How.
    pub class: Class,
    /// How many messages.
    pub count: u64,
    /// The first of them.
    pub first: String,
    /// What changed in that one, or in its reduced form.
    pub differences: Vec<Difference>,
    /// The smallest message found that goes the same way, in SJMSMDL. `None` in the stream, or if it did not recur.
    pub reduced: Option<String>,
    /// Where that is saved as a case.
    pub case: Option<PathBuf>,
    #[serde(skip)]
    pub(super) sample: Option<Sample>,
}

impl Loss {
    pub(super) fn new(id: String, class: Class, first: String, differences: Vec<Difference>) -> Self {
        Self { id, class, count: 0, first, differences, reduced: None, case: None, sample: None }
    }
}

/// Messages that the send call refused for one reason. That is no failure, since the sender is told.
#[derive(Clone, Debug, Serialize)]
pub struct Refusal {
    /// In the provider's words.
    pub reason: String,
    /// How many messages.
    pub count: u64,
    /// The first of them.
    pub first: String,
}

/// What happened to awkward messages on a healthy broker.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Fidelity {
    /// The counts.
    pub summary: Tally,
    /// What was wrong.
    pub losses: Vec<Loss>,
    /// What was refused.
    pub refusals: Vec<Refusal>,
    /// Why it proves nothing, beyond the losses that it found.
    pub no_verdict: Option<String>,
    /// How long it took.
    pub seconds: f64,
}

/// What happened to a numbered stream under faults.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Delivery {
    /// The counts.
    pub summary: Tally,
    /// What was wrong.
    pub losses: Vec<Loss>,
    /// The rounds that were played, in order.
    pub schedule: Vec<Round>,
    /// The faults that could not be injected, each with the reason.
    pub skipped: Vec<(Fault, String)>,
    /// Events that explain a loss.
    pub notes: Vec<String>,
    /// Why it proves nothing, beyond the losses that it found.
    pub no_verdict: Option<String>,
    /// How long it took.
    pub seconds: f64,
}

/// How many messages were in rounds that met one phase in each state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coverage {
    /// The phase.
    pub phase: Phase,
    /// Up, down and restored.
    pub messages: [u64; 3],
}

impl Delivery {
    /// One row for each phase.
    pub fn coverage(&self) -> Vec<Coverage> {
        let row = |&phase| {
            let mut messages = [0; 3];
            for round in self.schedule.iter().filter(|round| round.phase == phase) {
                messages[round.state as usize] += round.messages;
            }
            Coverage { phase, messages }
        };
        <Phase as strum::VariantArray>::VARIANTS.iter().map(row).collect()
    }
}

/// The result of a [`Verification`](super::Verification).
#[derive(Clone, Debug, Serialize)]
pub struct Verified {
    /// The provider's name.
    pub provider: String,
    /// What repeats the messages and the schedule.
    pub seed: u64,
    /// Of both parts.
    pub summary: Tally,
    /// `None` if it was not asked for.
    pub fidelity: Option<Fidelity>,
    /// Likewise.
    pub delivery: Option<Delivery>,
}

impl Verified {
    /// All that was wrong.
    pub fn losses(&self) -> impl Iterator<Item = &Loss> {
        (self.fidelity.iter().flat_map(|part| &part.losses))
            .chain(self.delivery.iter().flat_map(|part| &part.losses))
    }

    /// Whether nothing was lost, changed or doubled. `None` if none was seen, but a part could not finish.
    pub fn conforms(&self) -> Option<bool> {
        let fidelity = self.fidelity.as_ref().is_some_and(|part| part.no_verdict.is_some());
        let delivery = self.delivery.as_ref().is_some_and(|part| part.no_verdict.is_some());
        match self.losses().next() {
            Some(_) => Some(false),
            None => (!fidelity && !delivery && self.summary.ok > 0).then_some(true),
        }
    }
}
