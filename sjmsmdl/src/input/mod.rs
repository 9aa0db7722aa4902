//! The forms in which people and programs give us messages.

pub(crate) mod base64;
mod dump;
mod line;
mod message_file;
mod messages;

pub use dump::Dump;
pub use line::read_line;
pub use message_file::{Event, MessageFile};
pub use messages::Messages;

pub(crate) use message_file::{address, nested};
