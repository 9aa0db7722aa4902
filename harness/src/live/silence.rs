//! What can be established when no response comes.

use jms::{Destination, Header, Message, Session};

use super::replies::take;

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

impl Silence {
    /// Each look may be forbidden or beyond the provider, which only leaves more unknown.
    pub(super) async fn explain(session: &dyn Session, to: &Destination, request: &Message) -> Self {
        let is_expired = || request.headers.has_expired(jms::now());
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
