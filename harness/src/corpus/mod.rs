//! Finds cases and loads them.

mod case;
mod directory;
mod find;
mod injection;
mod inputs;
mod load;
mod loader;
mod needs;

pub use case::{Case, CaseError};
pub(crate) use case::{ClientOutcome, Described, Outcome, Requester, Responder, Response, ServiceOutcome};
pub use directory::CaseDirectory;
pub use find::{Corpus, CorpusError};
pub(crate) use needs::to_receive;
