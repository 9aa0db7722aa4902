//! Where requests enter a service, and may be struck.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use jms::{Body, Destination, Error, Message, SendOptions, Session, Subscription};

use super::state::Condition;
use super::step::Mischief;

pub struct Gate {
    /// What callers send to.
    pub front: Destination,
    /// What the service consumes from.
    pub back: Destination,
    delay: Duration,
    condition: Mutex<Condition>,
}

impl Gate {
    pub fn new(front: Destination, back: Destination, delay: Duration) -> Self {
        Self { front, back, delay, condition: Mutex::new(Condition::Up) }
    }

    pub fn set(&self, condition: Condition) {
        *self.condition.lock().unwrap_or_else(PoisonError::into_inner) = condition;
    }

    pub fn condition(&self) -> Condition {
        *self.condition.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the request as it was stamped, and whether it went on.
    pub async fn pass(
        &self,
        session: &dyn Session,
        mut request: Message,
        options: SendOptions,
    ) -> Result<(Message, bool), Error> {
        let condition = self.condition();
        match condition {
            // Left in the queue, it would be done at some later step.
            Condition::Down | Condition::Misbehaving(Mischief::Lose) => {
                return Ok((request.stamp(&self.back, options)?, false));
            }
            Condition::Misbehaving(Mischief::Delay) => tokio::time::sleep(self.delay).await,
            Condition::Misbehaving(Mischief::Garble) => request.body = first_half(&request.body),
            _ => {}
        }
        let sent = session.send(&self.back, request, options).await?;
        if condition == Condition::Misbehaving(Mischief::Double) {
            session.send(&self.back, forwarded(sent.clone()), options).await?;
        }
        Ok((sent, true))
    }

    /// Passes on all that comes to the front, until that fails.
    pub async fn relay(
        self: Arc<Self>,
        session: Arc<dyn Session>,
        mut requests: Box<dyn Subscription>,
    ) -> Result<(), Error> {
        loop {
            let request = requests.receive().await?.ok_or_else(|| Error::ended(&self.front))?;
            let options = request.headers.send_options();
            self.pass(&*session, forwarded(request), options).await?;
        }
    }
}

/// To send it again gives it a new message ID, and the reply must still bear the one that its sender knows.
fn forwarded(mut request: Message) -> Message {
    request.headers.correlation_id = request.headers.answer_id().map(String::from);
    request
}

fn first_half(body: &Body) -> Body {
    match body {
        Body::Bytes(bytes) => Body::Bytes(bytes.slice(..bytes.len() / 2)),
        Body::Text(Some(text)) => Body::Text(Some(text[..text.floor_char_boundary(text.len() / 2)].into())),
        other => other.clone(),
    }
}
