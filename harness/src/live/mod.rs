//! Tests a client or service that cannot be hooked, over its real broker.
//!
//! A [`Site`] is that broker. It can [`call`](Site::call) a service once, [`probe`](Site::probe) it with the corpus, or
//! [`serve`](Site::serve) a client. It is shared with others, so no message is taken from it that was not meant for us.

mod address;
mod answers;
mod call;
mod exchange;
mod fitting;
mod graft;
mod plan;
mod probe;
mod replies;
mod save;
mod serve;
mod silence;
mod site;

pub use address::Address;
pub use answers::Answers;
pub use exchange::Exchange;
pub use probe::Probe;
pub use replies::unique_id;
pub use save::Archive;
pub use serve::Serving;
pub use silence::Silence;
pub use site::{LiveError, Site};

pub(crate) use replies::Replies;
pub(crate) use site::closing;
