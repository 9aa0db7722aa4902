//! Brokers that fail in mid-run, and slow runs that must not look like it.

use std::thread::sleep;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use jms::{DestinationKind, Error, Message, Provider, SendOptions};
use sjms_amqp_provider::AmqpProvider;
use testkit::contract::run;
use testkit::{RabbitMq, Server};

use crate::support::{assert_unavailable, provider};

/// Asserts that after `fail`, pending operations end within seconds and later ones at once.
async fn assert_noticed(node: &RabbitMq, fail: impl Fn(&Server), cause: &str) -> Result<(), Error> {
    let url = node.url();
    let provider = AmqpProvider::new(&url)?;
    let (session, idle) = (provider.open().await?, provider.open().await?);
    let queue = session.create(DestinationKind::Queue).await?;
    let mut subscription = session.subscribe(&session.create(DestinationKind::Topic).await?).await?;
    let send = || session.send(&queue, Message::bytes(vec![0; 1 << 20]), SendOptions::default());

    fail(node);
    let started = Instant::now();
    let keep_sending = async {
        loop {
            send().await?;
        }
    };
    let (received, sent): (_, Result<(), _>) = tokio::join!(subscription.receive(), keep_sending);
    assert!(started.elapsed() < Duration::from_secs(7), "took {:?}", started.elapsed());
    assert_unavailable(received, &url, cause);
    assert_unavailable(sent, &url, cause);

    let started = Instant::now();
    assert_unavailable(subscription.receive().await, &url, cause);
    assert_unavailable(send().await, &url, cause);
    assert_unavailable(session.create(DestinationKind::Topic).await, &url, cause);
    assert_unavailable(session.subscribe(&queue).await, &url, cause);
    assert_unavailable(session.close().await, &url, cause);
    assert_unavailable(idle.close().await, &url, cause);
    assert_unavailable(provider.open().await, &url, cause);
    assert!(started.elapsed() < Duration::from_secs(1), "took {:?}", started.elapsed());
    Ok(())
}

async fn assert_no_queue_is_left(node: &RabbitMq) -> Result<(), Error> {
    let wait_for_no_queue = async || {
        while !node.queue_names().is_empty() {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    let provider = AmqpProvider::new(&node.url())?;
    let session = provider.open().await?;
    let topic = session.create(DestinationKind::Topic).await?;
    drop(session.subscribe(&topic).await?);
    wait_for_no_queue().await;

    let _subscription = session.subscribe(&topic).await?;
    let queue = session.create(DestinationKind::Queue).await?;
    session.create(DestinationKind::TemporaryQueue).await?;
    let names = node.queue_names();
    assert!(names.len() == 3 && names.contains(&queue.name), "{names:?}");
    session.close().await?;
    assert_eq!(node.queue_names(), [""; 0]);

    for _ in 0..50 {
        let session = provider.open().await?;
        let _abandoned = session.create(DestinationKind::Queue).now_or_never();
        session.close().await?;
    }
    assert_eq!(node.queue_names(), [""; 0]);

    // Without `close`, they end with the connection.
    AmqpProvider::new(&node.url())?.open().await?.create(DestinationKind::Queue).await?;
    wait_for_no_queue().await;
    Ok(())
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn no_queue_is_left_and_a_killed_broker_is_unavailable() {
    let node = RabbitMq::start();
    run(assert_no_queue_is_left(&node));
    run(assert_noticed(&node, Server::kill, "dropped the connection"));
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_frozen_broker_is_unavailable() {
    run(assert_noticed(&RabbitMq::start(), Server::freeze, "stopped answering"));
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_broker_that_is_out_of_disk_is_unavailable() {
    let node = RabbitMq::start_with("disk_free_limit.absolute = 1000000GB");
    run(assert_noticed(&node, |_| (), "low on disk"));
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_caller_that_blocks_its_runtime_keeps_the_connection() {
    let provider = provider();
    run(async {
        let session = provider.open().await?;
        let queue = session.create(DestinationKind::Queue).await?;
        sleep(Duration::from_secs(7));
        let sent = session.send(&queue, Message::text("a"), SendOptions::default()).await?;
        assert_eq!(session.subscribe(&queue).await?.receive().await?, Some(sent));
        session.close().await
    });
}
