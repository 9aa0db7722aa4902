//! Plays exchanges and records what happens. Nothing here decides who is right.

mod exchange;
mod injector;
mod names;
mod observations;
mod runner;
mod runtime;
mod suite;
mod tap;

pub(crate) use exchange::Cast;
pub(crate) use observations::{Observations, Receipt, Sent};
pub(crate) use runtime::{block_on, block_on_one_thread};
pub use suite::{Event, Suite};
