//! Proves the corpus. Each planted fault must be caught and blamed on the party that has it; each case must
//! catch a fault; and parties that differ only as the standard allows must pass.

mod decorator;
mod edits;
mod faults;
mod lenient;
mod proof;
mod twist;
mod wsdl_edits;

pub use faults::{Fault, planted};
pub use proof::{Catch, Proof, Tolerance, prove};
