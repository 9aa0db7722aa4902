//! The reference client and service: a complete implementation of SOAP over JMS 1.0.
//!
//! They stand in for whichever party is not under test, and know nothing of cases. They check what they
//! receive with the same parser that judges everyone, so that no rule is written twice.

mod client;
mod fault;
mod service;
mod wire;

pub use client::{Prepared, ReferenceClient};
pub use fault::server_fault;
pub use service::ReferenceService;
