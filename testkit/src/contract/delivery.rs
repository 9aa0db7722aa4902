//! Who gets a message, and when.

use std::collections::HashSet;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::try_join_all;
use jms::{DestinationKind, Error, Message, Provider, SendOptions};
use tokio::task::yield_now;

use super::samples::KINDS;
use super::support::{next, say, with_queue};

/// Each has the kind that was asked for, and a name of its own.
pub async fn created_destinations_are_distinct(provider: &dyn Provider) -> Result<(), Error> {
    let mut names = HashSet::new();
    for _ in 0..2 {
        let session = provider.open().await?;
        for kind in KINDS.repeat(2) {
            let destination = session.create(kind).await?;
            assert_eq!(destination.kind, kind);
            assert!(names.insert(destination.name));
        }
        session.close().await?;
    }
    Ok(())
}

/// Also when the sender has closed by then.
pub async fn a_queue_keeps_its_messages_in_order_for_a_late_consumer(
    provider: &dyn Provider,
) -> Result<(), Error> {
    let (session, queue) = with_queue(provider).await?;
    let sender = provider.open().await?;
    let mut sent = Vec::new();
    for n in 0..100 {
        sent.push(say(&*sender, &queue, &n.to_string()).await?);
    }
    sender.close().await?;

    let mut subscription = session.subscribe(&queue).await?;
    for message in sent {
        assert_eq!(next(&mut subscription).await?, message);
    }
    session.close().await
}

/// Each message goes to one of them, once.
pub async fn consumers_of_a_queue_share_its_messages(provider: &dyn Provider) -> Result<(), Error> {
    let (session, queue) = with_queue(provider).await?;
    let (mut one, mut other) = (session.subscribe(&queue).await?, session.subscribe(&queue).await?);
    for _ in 0..20 {
        let sent = say(&*session, &queue, "a").await?;
        let received = tokio::select! {
            message = next(&mut one) => message?,
            message = next(&mut other) => message?,
        };
        assert_eq!(received, sent);
    }
    session.close().await
}

/// A subscriber gets all that is sent to its topic after it subscribed, and nothing else.
pub async fn a_topic_reaches_its_present_subscribers(provider: &dyn Provider) -> Result<(), Error> {
    let (session, other) = (provider.open().await?, provider.open().await?);
    let topic = session.create(DestinationKind::Topic).await?;
    say(&*session, &topic, "to nobody").await?;
    let mut early = session.subscribe(&topic).await?;
    say(&*session, &session.create(DestinationKind::Topic).await?, "off topic").await?;
    let first = say(&*session, &topic, "first").await?;
    let mut late = other.subscribe(&topic).await?;
    let second = say(&*session, &topic, "second").await?;

    assert_eq!([next(&mut early).await?, next(&mut early).await?], [first, second.clone()]);
    assert_eq!(next(&mut late).await?, second);
    other.close().await?;
    session.close().await
}

/// Another session can send to the `JMSReplyTo` that it received.
pub async fn a_reply_reaches_a_temporary_queue(provider: &dyn Provider) -> Result<(), Error> {
    let (service, queue) = with_queue(provider).await?;
    let client = provider.open().await?;
    let replies = client.create(DestinationKind::TemporaryQueue).await?;
    let mut request = Message::text("request");
    request.headers.reply_to = Some(replies.clone());
    client.send(&queue, request, SendOptions::default()).await?;

    let request = next(&mut service.subscribe(&queue).await?).await?;
    let reply = say(&*service, &request.headers.reply_to.expect("a JMSReplyTo"), "reply").await?;
    assert_eq!(next(&mut client.subscribe(&replies).await?).await?, reply);
    client.close().await?;
    service.close().await
}

/// One that still has time is.
pub async fn an_expired_message_is_not_delivered(provider: &dyn Provider) -> Result<(), Error> {
    let (session, queue) = with_queue(provider).await?;
    let living_for = |time_to_live| SendOptions { time_to_live, ..SendOptions::default() };
    session.send(&queue, Message::text("expired"), living_for(20)).await?;
    let alive = session.send(&queue, Message::text("alive"), living_for(600_000)).await?;
    tokio::time::sleep(Duration::from_millis(100)).await;
    assert_eq!(next(&mut session.subscribe(&queue).await?).await?, alive);
    session.close().await
}

/// Every `receive` here is dropped the first time that it has to wait.
pub async fn a_cancelled_receive_loses_nothing(provider: &dyn Provider) -> Result<(), Error> {
    let (session, queue) = with_queue(provider).await?;
    let mut subscription = session.subscribe(&queue).await?;
    for _ in 0..50 {
        assert_eq!(subscription.receive().now_or_never(), None);
        let sent = say(&*session, &queue, "a").await?;
        let received = loop {
            match next(&mut subscription).now_or_never() {
                Some(received) => break received?,
                None => yield_now().await,
            }
        };
        assert_eq!(received, sent);
    }
    session.close().await
}

/// What it received is gone, and the rest goes to the next consumer.
pub async fn a_dropped_subscription_loses_nothing(provider: &dyn Provider) -> Result<(), Error> {
    let (session, queue) = with_queue(provider).await?;
    let mut waiting = HashSet::new();
    for _ in 0..40 {
        waiting.insert(say(&*session, &queue, "a").await?.headers.message_id);
    }
    while !waiting.is_empty() {
        let received = next(&mut session.subscribe(&queue).await?).await?;
        assert!(waiting.remove(&received.headers.message_id), "received twice: {received:?}");
    }
    session.close().await
}

/// So its consumer may die at any moment.
pub async fn an_unacknowledged_message_comes_again_and_says_so(provider: &dyn Provider) -> Result<(), Error> {
    let (session, queue) = with_queue(provider).await?;
    let mut sent = say(&*session, &queue, "a").await?;
    let first = session.subscribe(&queue).await?.receive_unacknowledged().await?;
    assert_eq!(first.map(|message| message.headers).as_ref(), Some(&sent.headers));
    sent.headers.redelivered = Some(true);
    assert_eq!(next(&mut session.subscribe(&queue).await?).await?, sent);
    session.close().await
}

/// With the messages that are in it.
pub async fn a_lasting_queue_outlives_its_connection(provider: &dyn Provider) -> Result<(), Error> {
    let first = provider.connect(None).await?;
    let queue = first.create_lasting().await?;
    let sent = say(&*first, &queue, "a").await?;
    first.close().await?;
    drop(first);

    let second = provider.connect(None).await?;
    assert_eq!(next(&mut second.subscribe(&queue).await?).await?, sent);
    second.delete(&queue).await?;
    second.close().await
}

/// The load of a run of the corpus: 32 at a time, each a request and its reply.
pub async fn many_sessions_work_at_once(provider: &dyn Provider) -> Result<(), Error> {
    let worker = async |_| {
        for _ in 0..10 {
            a_reply_reaches_a_temporary_queue(provider).await?;
        }
        Ok(())
    };
    try_join_all((0..32).map(worker)).await.map(drop)
}
