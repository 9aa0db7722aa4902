//! Plays exchanges and records what happens. Nothing here decides who is right.

mod exchange;
mod injector;
mod names;
mod observations;
mod runner;
mod suite;
mod tap;

pub(crate) use observations::{Observations, Receipt, Sent};
pub use suite::{Event, Suite};
