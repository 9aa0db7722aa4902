//! What can be established when no response comes.

use std::time::Duration;

use jms::{Destination, Error, Header, Message, Session, Subscription};
use tokio::time::timeout;

/// How long a broker gets to hand over a message that it already holds.
const GLANCE: Duration = Duration::from_secs(1);

/// Why a request got no response.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Silence {
    /// The send call said so.
    #[strum(to_string = "no such destination: the broker does not have it, so nothing was sent")]
    NoSuchDestination,
    /// It was still in its queue, and is no longer.
    #[strum(to_string = "never consumed: the request was still in its queue, and was taken back. \
                         The service is down or busy, or listens elsewhere")]
    Withdrawn,
    /// Nobody listens, and it cannot be taken back.
    #[strum(
        to_string = "never consumed: the queue has no consumer. The request stays in it, and may yet be executed"
    )]
    NoConsumer,
    /// Its time to live ran out while we waited.
    #[strum(
        to_string = "expired: its time to live ran out, so the request or its response may have been dropped"
    )]
    Expired,
    /// Somebody has it, or had it.
    #[strum(to_string = "consumed, and not answered: the request has left its queue. \
                         The service is slow, failed in silence, or answered elsewhere")]
    Consumed,
    /// The provider shows nothing more.
    #[strum(to_string = "no response came, and whether the request was consumed cannot be seen from here")]
    Unknown,
}

/// Subscribes to just the messages in which a header has this value.
pub async fn select(
    session: &dyn Session,
    from: &Destination,
    header: Header,
    value: &str,
) -> Result<Box<dyn Subscription>, Error> {
    session.select(from, &format!("{header} = '{}'", value.replace('\'', "''"))).await
}

/// Takes the message in which a header is the ID of ours, if it is there.
pub async fn take(
    session: &dyn Session,
    from: &Destination,
    header: Header,
    ours: &Message,
) -> Result<Option<Message>, Error> {
    let id = ours.headers.message_id.as_deref().ok_or(Error::Invalid("the message has no ID".into()))?;
    timeout(GLANCE, select(session, from, header, id).await?.receive()).await.unwrap_or(Ok(None))
}

impl Silence {
    /// Each look may be forbidden or beyond the provider, which only leaves more unknown.
    pub(super) async fn explain(session: &dyn Session, to: &Destination, request: &Message) -> Self {
        let is_expired = || request.headers.expiration.is_some_and(|at| at != 0 && at <= jms::now());
        if to.kind.is_topic() {
            return if is_expired() { Self::Expired } else { Self::Unknown };
        }
        let taken = take(session, to, Header::MessageId, request).await;
        match taken {
            Ok(Some(_)) => return Self::Withdrawn,
            _ if is_expired() => return Self::Expired,
            Ok(None) => return Self::Consumed,
            Err(_) => {}
        }
        let queue = session.inspect(to).await.unwrap_or_default();
        match (queue.has_messages, queue.consumers) {
            (Some(false), _) => Self::Consumed,
            (_, Some(0)) => Self::NoConsumer,
            _ => Self::Unknown,
        }
    }
}
