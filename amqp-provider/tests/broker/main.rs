//! The provider against real brokers. They are one test program so that they can share a node.

mod connecting;
mod limits;
mod outages;
mod support;
mod wire;

mod contract {
    testkit::provider_contract!(
        #[ignore = "needs RabbitMQ: run make test"]
        crate::support::provider()
    );
}
