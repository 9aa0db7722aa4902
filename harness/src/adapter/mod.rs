//! Clients, services and providers that are child processes, and speak the protocol of `docs/adapters.md`.

mod calls;
mod job;
mod log;
mod party;
mod process;
mod protocol;
mod provider;

pub(crate) use party::Adapter;
pub use protocol::is_adapter_line;
pub use provider::AdapterProvider;
