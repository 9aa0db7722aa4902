//! The text that IBM's `toString()` prints for a message, as people paste it from a log.

mod body;
mod line;
mod message;

pub use message::Dump;
