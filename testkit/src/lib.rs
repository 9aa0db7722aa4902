//! What the workspace's tests share: the contract that every provider must keep, and throwaway brokers.

pub mod contract;
pub mod generate;

mod certificates;
mod group;
mod java;
mod rabbitmq;
mod server;
mod subjects;

pub use java::{JavaBroker, Vendor};
pub use rabbitmq::RabbitMq;
pub use server::Server;
pub use subjects::Subject;
