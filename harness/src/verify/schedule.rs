//! When which fault strikes. One seed gives one schedule.

use fastrand::Rng;
use serde::Serialize;
use strum::VariantArray;

/// No round is longer, so that neither the broker nor we hold more than this at a time.
const LONGEST_ROUND: u64 = 2_000;

/// What can be done to a provider.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Fault {
    /// Every connection is broken, and new ones are refused for a while.
    Cut,
    /// No byte passes for a while.
    Stall,
    /// Bytes trickle for a while.
    Slow,
    /// A consumer ends before it acknowledges. This adds the phase [`Phase::Acknowledge`].
    Consumer,
    /// The broker is killed, and then restored.
    Kill,
}

/// Where the messages of a round are when its fault strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Phase {
    /// Being sent, with a consumer running.
    Send,
    /// Confirmed, and waiting in the queue with no consumer.
    Store,
    /// Being delivered.
    Receive,
    /// Some are delivered and not acknowledged, and their consumer then ends.
    Acknowledge,
}

/// What the broker has been through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum State {
    /// It has never failed.
    Up,
    /// It fails during the round.
    Down,
    /// It failed earlier, and was healed.
    Restored,
}

/// A run of messages that meet one phase in one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Round {
    /// The phase.
    pub phase: Phase,
    /// The state.
    pub state: State,
    /// The fault that strikes, or that the broker was last restored from.
    pub fault: Option<Fault>,
    /// How many messages are sent.
    pub messages: u64,
    /// After how many of them the fault strikes.
    pub strike_after: u64,
    /// How long it lasts, in milliseconds.
    pub pause: u64,
}

impl std::fmt::Display for Round {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.fault, self.state) {
            (Some(fault), State::Down) => write!(f, "{fault}-at-{}", self.phase),
            (Some(fault), _) => write!(f, "{}-after-{fault}", self.phase),
            (None, _) => write!(f, "{}-with-no-fault", self.phase),
        }
    }
}

/// Every phase with the broker up; then for each fault, every phase with it down, and every phase with it restored.
pub fn plan(seed: u64, faults: &[Fault], messages: u64) -> Vec<Round> {
    let mut rng = Rng::with_seed(seed);
    let mut phases = Phase::VARIANTS.to_vec();
    phases.retain(|phase| *phase != Phase::Acknowledge || faults.contains(&Fault::Consumer));
    let mut outages = Fault::VARIANTS.to_vec();
    outages.retain(|fault| *fault != Fault::Consumer && faults.contains(fault));
    rng.shuffle(&mut outages);

    let states =
        outages.into_iter().flat_map(|fault| [(State::Down, Some(fault)), (State::Restored, Some(fault))]);
    let mut rounds = Vec::new();
    for (state, fault) in std::iter::once((State::Up, None)).chain(states) {
        rng.shuffle(&mut phases);
        rounds.extend(phases.iter().map(|&phase| Round {
            phase,
            state,
            fault,
            messages: 0,
            strike_after: 0,
            pause: 0,
        }));
    }
    // A long stream has further rounds between those, in which nothing is done to the broker.
    for _ in rounds.len() as u64..messages.div_ceil(LONGEST_ROUND) {
        let after = rng.usize(..rounds.len());
        let state = if rounds[after].state == State::Up { State::Up } else { State::Restored };
        rounds.insert(after + 1, Round { phase: Phase::Send, state, ..rounds[after] });
    }
    let count = rounds.len() as u64;
    for (index, round) in (0..).zip(&mut rounds) {
        round.messages = messages / count + u64::from(index < messages % count);
        if round.state == State::Down {
            (round.strike_after, round.pause) = (rng.u64(0..=round.messages / 2), rng.u64(100..400));
        }
    }
    rounds
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_phase_meets_each_fault_down_and_restored_and_a_seed_repeats() {
        for (seed, messages) in (0..20).zip([100, 10_000, 1_000_000].repeat(7)) {
            let rounds = plan(seed, Fault::VARIANTS, messages);
            assert_eq!(rounds, plan(seed, Fault::VARIANTS, messages));
            assert_ne!(rounds, plan(seed + 1, Fault::VARIANTS, messages));
            assert_eq!(rounds.iter().map(|round| round.messages).sum::<u64>(), messages);
            assert!(rounds.iter().all(|round| round.messages <= LONGEST_ROUND));
            let first = |phase, state, fault| {
                rounds
                    .iter()
                    .position(|round| (round.phase, round.state, round.fault) == (phase, state, fault))
                    .unwrap()
            };
            for (&phase, fault) in Phase::VARIANTS.iter().flat_map(|phase| {
                [Fault::Cut, Fault::Stall, Fault::Slow, Fault::Kill].map(|fault| (phase, fault))
            }) {
                assert!(first(phase, State::Up, None) < first(phase, State::Down, Some(fault)));
                assert!(first(phase, State::Restored, Some(fault)) > first(phase, State::Up, None));
            }
        }
    }
}
