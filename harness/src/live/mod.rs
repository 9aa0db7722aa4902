//! Tests a client or service that cannot be hooked, over its real broker.
//!
//! A [`Site`] is that broker. It can [`call`](Site::call) a service once, [`probe`](Site::probe) it with the corpus, or
//! [`serve`](Site::serve) a client. It is shared with others, so no message is taken from it that was not meant for us.

mod call;
mod exchange;
mod fitting;
mod graft;
mod probe;
mod save;
mod serve;
mod silence;
mod site;

pub use call::unique_id;
pub use exchange::Exchange;
pub use probe::Probe;
pub use save::Archive;
pub use serve::{Answers, Serving};
pub use silence::Silence;
pub use site::{LiveError, Site};
