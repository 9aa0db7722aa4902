//! Clients and services that are child processes, and speak the protocol of `docs/adapters.md`.

mod job;
mod log;
mod party;
mod process;
mod protocol;

pub(crate) use party::Adapter;
