//! A throwaway RabbitMQ node on loopback.

mod install;
mod node;

pub use node::RabbitMq;
