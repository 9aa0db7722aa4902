//! Expected descriptions: SJMSMDL as a case states it.

mod inject;
mod model;
mod read;

pub use model::Expected;
pub(crate) use model::{Expectation, Pattern};
