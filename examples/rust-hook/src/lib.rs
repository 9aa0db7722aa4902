//! A small SOAP over JMS stack, and how to put one under test.
//!
//! [`Producer`] implements [`sjms::Client`] and [`Consumer`] implements [`sjms::Service`]. They share no logic
//! with sjms, and claim no optional feature. `tests/conformance.rs` runs the corpus against them.

mod address;
mod consumer;
mod producer;
mod soap;

pub use consumer::Consumer;
pub use producer::Producer;
