//! Sends one message to a live service.

use jms::{DestinationKind, Error, Header, Message, Session};
use party::Call;
use reference::{Prepared, ReferenceClient};
use sjmsmdl::{Context, Role};
use tokio::time::timeout;

use super::replies::{Replies, take};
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
        let prepared = ReferenceClient { parser: self.parser }.prepare(call)?;
        self.with_session(async |session| self.call_in(session, call, &prepared, is_private, stop).await)
    }

    pub(super) async fn call_in(
        &self,
        session: &dyn Session,
        call: &Call,
        Prepared { to, reply_to, message, options, .. }: &Prepared,
        is_private: bool,
        stop: impl Future<Output = ()> + Send,
    ) -> Result<Exchange, LiveError> {
        let mut message = message.clone();
        let role = if call.one_way { Role::OneWay } else { Role::Request };
        let check = |request: &Message, response: Option<&Message>| {
            Exchange::check(&self.parser, role, call.version, (request, &Context::default()), response)
                .map_err(LiveError::usage)
        };
        // What is past a limit is refused before it is sent.
        self.parser.parse(role, &message, &Context::default()).map_err(LiveError::usage)?;
        let to = self.locate(session, to).await?;
        let mut replies = match reply_to.as_ref().filter(|_| !is_private) {
            _ if call.one_way => None,
            Some(target) => match self.locate(session, target).await? {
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
        let request = match session.send(&to, message.clone(), *options).await {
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
