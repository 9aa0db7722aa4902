//! The provider on AMQP 1.0, in the JMS mapping of Qpid JMS.

mod addresses;
mod connection;
mod decode;
mod encode;
mod ids;
mod layout;
mod provider;
mod session;
mod subscription;
mod transport;

pub use provider::Amqp10Provider;
