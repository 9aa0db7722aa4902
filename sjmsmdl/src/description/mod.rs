//! What is said of one message, and how that is written.

mod edit;
mod field;
mod model;
mod write;

pub use model::Description;

pub(crate) use field::{BodyField, Field};
