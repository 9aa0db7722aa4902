//! What the workspace's tests share: the contract that every provider must keep, and a throwaway broker.

pub mod contract;
pub mod generate;
mod rabbitmq;

pub use rabbitmq::RabbitMq;
