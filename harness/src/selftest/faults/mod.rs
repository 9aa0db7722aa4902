//! The planted faults, modelled on mistakes that real stacks make.

mod catalogue;
mod client;
mod provider;
mod receiver;
mod sender;
mod service;
mod wsdl;

pub use catalogue::{Fault, planted};
