//! Sends one message to a live service.

use jms::{Destination, DestinationKind, Error, Header, Message, Session, Subscription};
use party::Call;
use reference::{Prepared, ReferenceClient};
use sjmsmdl::{Context, Role};
use tokio::time::timeout;

use super::silence::{select, take};
use super::{Exchange, LiveError, Silence, Site};

impl Site {
    /// Sends what the reference client would, and waits for the response until the time-out or `stop`. It blocks, and
    /// brings its own runtime.
    ///
    /// The response goes to a temporary queue if the call names no reply destination, or `is_private` overrules it.
    pub fn call(
        &self,
        call: &Call,
        is_private: bool,
        stop: impl Future<Output = ()> + Send,
    ) -> Result<Exchange, LiveError> {
        ReferenceClient { parser: self.parser }.prepare(call)?;
        self.with_session(async |session| self.call_in(session, call, is_private, stop).await)
    }

    pub(super) async fn call_in(
        &self,
        session: &dyn Session,
        call: &Call,
        is_private: bool,
        stop: impl Future<Output = ()> + Send,
    ) -> Result<Exchange, LiveError> {
        let Prepared { to, reply_to, mut message, options, .. } =
            ReferenceClient { parser: self.parser }.prepare(call)?;
        let role = if call.one_way { Role::OneWay } else { Role::Request };
        let check = |request: &Message, response: Option<&Message>| {
            Exchange::check(&self.parser, role, call.version, (request, &Context::default()), response)
                .map_err(LiveError::usage)
        };
        check(&message, None)?;
        let to = self.locate(session, &to).await?;
        let mut replies = match reply_to.filter(|_| !is_private) {
            _ if call.one_way => None,
            Some(target) => match self.locate(session, &target).await? {
                at if at == to => {
                    return Err(LiveError::Usage(format!(
                        "{to} is also the reply destination, so the request could pass for its own reply; give --temporary-queue"
                    )));
                }
                at => Some(Replies::shared(session, at, &mut message).await?),
            },
            None => Some(Replies::private(session, DestinationKind::TemporaryQueue).await?),
        };
        message.headers.reply_to = replies.as_ref().map(|replies| replies.at.clone());
        let request = match session.send(&to, message.clone(), options).await {
            Err(Error::NoSuchDestination(_)) => {
                message.headers.destination = Some(to);
                return Ok(Exchange { silence: Some(Silence::NoSuchDestination), ..check(&message, None)? });
            }
            sent => sent?,
        };
        let Some(replies) = &mut replies else { return check(&request, None) };
        let mut response = tokio::select! {
            response = timeout(self.timeout, replies.next(&request)) => response.ok().transpose()?,
            () = stop => None,
        };
        if response.is_none() && !replies.at.kind.is_temporary() && !replies.at.kind.is_topic() {
            // It is ours too, though its correlation ID is wrong.
            response = take(session, &replies.at, Header::CorrelationId, &request).await?;
        }
        let silence = match response {
            Some(_) => None,
            None => Some(Silence::explain(session, &to, &request).await),
        };
        Ok(Exchange { silence, ..check(&request, response.as_ref())? })
    }
}

/// A correlation ID that nobody else has.
pub fn unique_id() -> String {
    format!("sjms-{:032x}", fastrand::u128(..))
}

/// Where responses are awaited.
pub(super) struct Replies {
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
    async fn shared(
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
            let mut reply = self
                .subscription
                .receive()
                .await?
                .ok_or(Error::Refused(format!("the subscription to {} was ended", self.at)))?;
            let ours = [&request.headers.correlation_id, &request.headers.message_id];
            if self.at.kind.is_temporary() || ours.contains(&&reply.headers.correlation_id) {
                // It came here, whatever a conversion between protocols has made of the header.
                reply.headers.destination = Some(self.at.clone());
                return Ok(reply);
            }
        }
    }
}
