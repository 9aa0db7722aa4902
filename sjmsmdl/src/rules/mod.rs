//! The requirements of the standard, each with a permanent name.

mod rule;
mod table;

pub(crate) use rule::Findings;
pub use rule::{Basis, Duty, Finding, Level, Rule, Subject, verdict};
pub use table::*;
