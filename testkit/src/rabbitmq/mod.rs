//! A throwaway RabbitMQ node on loopback.

mod certificates;
mod group;
mod install;
mod node;

pub use node::RabbitMq;
