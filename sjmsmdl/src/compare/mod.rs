//! The two comparisons: matching, which allows what the standard allows, and fidelity, which is exact.

mod content;
mod difference;
mod fidelity;
mod matching;
mod tree;

pub(crate) use difference::ABSENT;
pub use difference::Difference;
