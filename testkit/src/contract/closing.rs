//! What `close` ends, and what it leaves.

use jms::{DestinationKind, Error, Provider};

use super::samples::KINDS;
use super::support::{next, say, with_queue};

/// But it can be closed again.
pub async fn a_closed_session_refuses_work(provider: &dyn Provider) -> Result<(), Error> {
    let (session, queue) = with_queue(provider).await?;
    session.close().await?;
    for kind in KINDS {
        assert_eq!(session.create(kind).await, Err(Error::Closed));
    }
    assert_eq!(say(&*session, &queue, "a").await, Err(Error::Closed));
    assert_eq!(session.subscribe(&queue).await.err(), Some(Error::Closed));
    session.close().await
}

/// It gives `None`, and so does every later one.
pub async fn close_ends_a_pending_receive(provider: &dyn Provider) -> Result<(), Error> {
    for kind in KINDS {
        let session = provider.open().await?;
        let mut subscription = session.subscribe(&session.create(kind).await?).await?;
        let (received, ()) = tokio::try_join!(biased; subscription.receive(), session.close())?;
        assert_eq!(received, None);
        assert_eq!(subscription.receive().await?, None);
    }
    Ok(())
}

/// Consumers of a deleted queue are told that no more will come.
pub async fn close_deletes_only_what_the_session_created(provider: &dyn Provider) -> Result<(), Error> {
    let (other, kept) = with_queue(provider).await?;
    for kind in [DestinationKind::Queue, DestinationKind::TemporaryQueue] {
        let session = provider.open().await?;
        let deleted = session.create(kind).await?;
        let mut orphan = other.subscribe(&deleted).await?;
        let _guest = session.subscribe(&kept).await?;
        session.close().await?;

        assert_eq!([orphan.receive().await?, orphan.receive().await?], [None, None]);
        assert_eq!(say(&*other, &deleted, "a").await, Err(Error::NoSuchDestination(deleted.to_string())));
    }
    let sent = say(&*other, &kept, "a").await?;
    assert_eq!(next(&mut other.subscribe(&kept).await?).await?, sent);
    other.close().await
}

/// A message that a session received stays acknowledged, and one that it did not goes to the next.
pub async fn close_leaves_unreceived_messages_in_their_queue(provider: &dyn Provider) -> Result<(), Error> {
    let (owner, queue) = with_queue(provider).await?;
    let session = provider.open().await?;
    let mut subscription = session.subscribe(&queue).await?;
    let (first, second) = (say(&*owner, &queue, "1").await?, say(&*owner, &queue, "2").await?);
    assert_eq!(next(&mut subscription).await?, first);
    session.close().await?;

    assert_eq!(subscription.receive().await?, None);
    let left = next(&mut owner.subscribe(&queue).await?).await?;
    assert_eq!(left.headers.message_id, second.headers.message_id);
    owner.close().await
}
