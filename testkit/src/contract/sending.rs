//! What `send` answers.

use futures_util::future::join_all;
use jms::{DeliveryMode, Destination, DestinationKind, Error, Headers, Message, Provider, SendOptions};

use super::support::{next, say, with_queue};

/// The headers of the send call follow from its arguments and the clock.
pub async fn send_stamps_the_message(provider: &dyn Provider) -> Result<(), Error> {
    let (session, queue) = with_queue(provider).await?;
    let options =
        SendOptions { delivery_mode: DeliveryMode::NonPersistent, priority: 8, time_to_live: 90_000 };
    let before = jms::now();
    let Message { headers, .. } = session.send(&queue, Message::text("a"), options).await?;

    let timestamp = headers.timestamp.expect("a timestamp");
    assert!((before..=jms::now()).contains(&timestamp));
    assert_eq!(headers.expiration, Some(timestamp + 90_000));
    assert_eq!(headers.destination.as_ref(), Some(&queue));
    assert_eq!((headers.delivery_mode, headers.priority), (Some(DeliveryMode::NonPersistent), Some(8)));
    assert!(headers.message_id.as_ref().is_some_and(|id| id.starts_with("ID:")));
    assert_ne!(say(&*session, &queue, "a").await?.headers.message_id, headers.message_id);
    session.close().await
}

/// A message that is sent again keeps nothing of its first send.
pub async fn send_replaces_stale_stamps(provider: &dyn Provider) -> Result<(), Error> {
    let (session, queue) = with_queue(provider).await?;
    let stale = Headers {
        destination: Some(Destination::topic("elsewhere")),
        message_id: Some("ID:stale".into()),
        delivery_mode: Some(DeliveryMode::NonPersistent),
        priority: Some(99),
        timestamp: Some(1),
        expiration: Some(2),
        delivery_time: Some(3),
        redelivered: Some(true),
        ..Headers::default()
    };
    let message = Message { headers: stale.clone(), ..Message::text("a") };
    let sent = session.send(&queue, message, SendOptions::default()).await?;

    for (header, value) in stale.iter() {
        assert_ne!(sent.headers.get(header), Some(value), "{header}");
    }
    assert_eq!(sent.headers.expiration, Some(0));
    assert_eq!(next(&mut session.subscribe(&queue).await?).await?, sent);
    session.close().await
}

/// Options that JMS forbids are the caller's fault.
pub async fn invalid_options_send_nothing(provider: &dyn Provider) -> Result<(), Error> {
    let (session, queue) = with_queue(provider).await?;
    for (priority, time_to_live) in [(-1, 0), (10, 0), (4, -1)] {
        let options = SendOptions { priority, time_to_live, ..SendOptions::default() };
        let result = session.send(&queue, Message::text("invalid"), options).await;
        assert!(matches!(result, Err(Error::Invalid(_))), "{options:?} gave {result:?}");
    }
    let sentinel = say(&*session, &queue, "sentinel").await?;
    assert_eq!(next(&mut session.subscribe(&queue).await?).await?, sentinel);
    session.close().await
}

/// Neither sending nor subscribing creates a queue, and the session works on.
pub async fn a_missing_queue_is_an_error_that_breaks_nothing(provider: &dyn Provider) -> Result<(), Error> {
    let (session, queue) = with_queue(provider).await?;
    let mut subscription = session.subscribe(&queue).await?;
    for kind in [DestinationKind::Queue, DestinationKind::TemporaryQueue] {
        for name in [format!("{}.missing", queue.name), format!("{}\n", queue.name), String::new()] {
            let missing = Destination::new(kind, name);
            let expected = Some(Error::NoSuchDestination(missing.to_string()));
            assert_eq!(session.subscribe(&missing).await.err(), expected);
            assert_eq!(say(&*session, &missing, "lost").await.err(), expected);
        }
    }
    let sent = say(&*session, &queue, "a").await?;
    assert_eq!(next(&mut subscription).await?, sent);
    session.close().await
}

/// Of sends that overlap, just those to a missing queue fail.
pub async fn concurrent_sends_each_get_their_own_result(provider: &dyn Provider) -> Result<(), Error> {
    let (session, queue) = with_queue(provider).await?;
    let missing = Destination::queue(format!("{}.missing", queue.name));
    let targets: Vec<_> = (0..300).map(|n| if n % 3 == 1 { &missing } else { &queue }).collect();
    let results = join_all(targets.iter().map(|to| say(&*session, to, "a"))).await;
    for (to, result) in targets.into_iter().zip(results) {
        assert_eq!(result.err(), (to == &missing).then(|| Error::NoSuchDestination(missing.to_string())));
    }
    session.close().await
}
