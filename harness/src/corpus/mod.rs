//! Finds cases and loads them.

mod assembly;
mod case;
mod directory;
mod find;
mod injection;
mod inputs;
mod loader;
mod needs;
mod placeholders;
mod setup;
mod write;

pub use case::{Case, CaseError};
pub(crate) use case::{ClientOutcome, Described, Outcome, Requester, Responder, Response, ServiceOutcome};
pub use directory::CaseDirectory;
pub(crate) use find::matcher;
pub use find::{Corpus, CorpusError};
pub(crate) use needs::{for_address, to_receive};
pub(crate) use placeholders::Placeholders;
pub(crate) use setup::Setup;
pub(crate) use write::write_once;
