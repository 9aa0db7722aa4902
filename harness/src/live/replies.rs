//! Picks our own messages out of a broker that others use too.

use std::time::Duration;

use jms::{Destination, DestinationKind, Error, Header, Message, Session, Subscription};
use tokio::time::timeout;

use super::LiveError;

/// How long a broker gets to hand over a message that it already holds.
const GLANCE: Duration = Duration::from_secs(1);

/// A correlation ID that nobody else has.
pub fn unique_id() -> String {
    format!("sjms-{:032x}", fastrand::u128(..))
}

/// Where responses are awaited.
pub(crate) struct Replies {
    pub at: Destination,
    subscription: Box<dyn Subscription>,
}

impl Replies {
    /// Whatever comes here is meant for us.
    pub async fn private(session: &dyn Session, kind: DestinationKind) -> Result<Self, Error> {
        let at = session.create(kind).await?;
        Ok(Self { subscription: session.subscribe(&at).await?, at })
    }

    /// Gives the request an ID that nobody else has, by which the broker picks our response out.
    pub async fn shared(
        session: &dyn Session,
        at: Destination,
        request: &mut Message,
    ) -> Result<Self, LiveError> {
        let id = request.headers.correlation_id.insert(unique_id());
        let subscription = match at.kind.is_topic() {
            // A subscriber takes nothing from the others.
            true => session.subscribe(&at).await?,
            false => select(session, &at, Header::CorrelationId, id).await.map_err(|error| match error {
                Error::Invalid(cause) | Error::Refused(cause) => LiveError::Usage(format!(
                    "{at} may hold other people's replies, and ours cannot be picked out ({cause}). \
                     Nothing was sent; --temporary-queue asks for the reply on a queue of our own"
                )),
                other => other.into(),
            })?,
        };
        Ok(Self { at, subscription })
    }

    /// Dropping the future loses nothing.
    pub async fn next(&mut self, request: &Message) -> Result<Message, Error> {
        loop {
            let reply = self.any().await?;
            let ours = [&request.headers.correlation_id, &request.headers.message_id];
            if self.at.kind.is_temporary() || ours.contains(&&reply.headers.correlation_id) {
                return Ok(reply);
            }
        }
    }

    /// The same, whichever request it answers.
    pub async fn any(&mut self) -> Result<Message, Error> {
        let mut reply = self.subscription.receive().await?.ok_or_else(|| Error::ended(&self.at))?;
        // It came here, whatever a conversion between protocols has made of the header.
        reply.headers.destination = Some(self.at.clone());
        Ok(reply)
    }
}

/// Subscribes to just the messages in which a header has this value.
async fn select(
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
