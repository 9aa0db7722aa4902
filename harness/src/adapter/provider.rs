//! An adapter as a provider: here the harness asks, and the adapter serves.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use jms::{
    Destination, DestinationKind, Error, Inspection, JndiEnvironment, Message, Provider, SendOptions,
    Session, Subscription, async_trait,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sjmsmdl::{Limits, MessageFile};
use tokio::sync::OnceCell;

use super::calls::{Answer, Calls};

/// A JMS provider that is a child process, which the first session starts. One that dies is not started again.
pub struct AdapterProvider {
    command: String,
    limits: Limits,
    calls: OnceCell<Result<Arc<Calls>, Error>>,
}

/// Long, since a JVM is slow to start.
const STARTING: Duration = Duration::from_secs(30);

impl AdapterProvider {
    /// The command runs in `sh`.
    pub fn new(command: impl Into<String>, limits: Limits) -> Self {
        Self { command: command.into(), limits, calls: OnceCell::new() }
    }
}

#[async_trait]
impl Provider for AdapterProvider {
    fn name(&self) -> String {
        format!("exec:{}", sjmsmdl::mask_text(&self.command))
    }

    async fn open(&self) -> Result<Arc<dyn Session>, Error> {
        self.connect(None).await
    }

    fn broker(&self) -> Option<(String, u16)> {
        let (host, port) = self.calls.get()?.as_ref().ok()?.hello.broker.as_ref()?.rsplit_once(':')?;
        Some((host.trim_matches(['[', ']']).into(), port.parse().ok()?))
    }

    async fn connect(&self, via: Option<SocketAddr>) -> Result<Arc<dyn Session>, Error> {
        let calls =
            self.calls.get_or_init(|| Calls::start(&self.command, STARTING, &self.limits)).await.clone()?;
        let link = Link { case: calls.next_id().to_string(), calls, is_closed: false.into() };
        link.call::<Value>(json!({ "op": "open", "via": via })).await?;
        Ok(Arc::new(AdapterSession(Arc::new(link))))
    }
}

/// What a session shares with its subscriptions.
struct Link {
    calls: Arc<Calls>,
    case: String,
    is_closed: AtomicBool,
}

impl Link {
    fn ask(&self, mut request: Value) -> Result<Answer, Error> {
        if self.is_closed.load(Ordering::SeqCst) {
            return Err(Error::Closed);
        }
        request["case"] = self.case.clone().into();
        Ok(self.calls.ask(request))
    }

    async fn call<T: DeserializeOwned>(&self, request: Value) -> Result<T, Error> {
        self.ask(request)?.in_time().await
    }

    fn close(&self) -> Option<Answer> {
        (!self.is_closed.swap(true, Ordering::SeqCst))
            .then(|| self.calls.ask(json!({ "op": "close", "case": self.case })))
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.close();
    }
}

struct AdapterSession(Arc<Link>);

impl AdapterSession {
    async fn consume(&self, from: &Destination, request: Value) -> Result<Box<dyn Subscription>, Error> {
        let answer = self.0.ask(request)?;
        let subscription =
            AdapterSubscription { link: self.0.clone(), from: from.clone(), id: answer.id, waiting: None };
        answer.in_time::<Value>().await.map(|_| Box::new(subscription) as _)
    }
}

#[async_trait]
impl Session for AdapterSession {
    async fn resolve(&self, name: &str, _: &JndiEnvironment) -> Result<Destination, Error> {
        self.0.call(json!({ "op": "resolve", "name": name })).await
    }

    async fn create(&self, kind: DestinationKind) -> Result<Destination, Error> {
        self.0.call(json!({ "op": "create", "kind": kind.to_string() })).await
    }

    async fn create_lasting(&self) -> Result<Destination, Error> {
        self.0.call(json!({ "op": "create", "kind": "queue", "lasting": true })).await
    }

    async fn delete(&self, queue: &Destination) -> Result<(), Error> {
        self.0.call::<Value>(json!({ "op": "delete", "queue": queue })).await.map(drop)
    }

    async fn send(
        &self,
        to: &Destination,
        mut message: Message,
        options: SendOptions,
    ) -> Result<Message, Error> {
        options.validate()?;
        let request =
            json!({ "op": "send", "to": to, "message": MessageFile::json(&message), "options": options });
        message.headers = self.0.call(request).await?;
        Ok(message)
    }

    async fn subscribe(&self, from: &Destination) -> Result<Box<dyn Subscription>, Error> {
        self.consume(from, json!({ "op": "subscribe", "from": from })).await
    }

    async fn select(&self, from: &Destination, selector: &str) -> Result<Box<dyn Subscription>, Error> {
        self.consume(from, json!({ "op": "select", "from": from, "selector": selector })).await
    }

    async fn inspect(&self, queue: &Destination) -> Result<Inspection, Error> {
        self.0
            .call::<Option<_>>(json!({ "op": "inspect", "queue": queue }))
            .await
            .map(Option::unwrap_or_default)
    }

    async fn close(&self) -> Result<(), Error> {
        match self.0.close() {
            Some(answer) => answer.in_time::<Value>().await.map(drop),
            None => Ok(()),
        }
    }
}

struct AdapterSubscription {
    link: Arc<Link>,
    from: Destination,
    id: u64,
    /// A receive whose caller gave up, kept for the next one.
    waiting: Option<Answer>,
}

impl AdapterSubscription {
    fn ask(&self, op: &str) -> Result<Answer, Error> {
        self.link.ask(json!({ "op": op, "from": self.from, "subscription": self.id }))
    }
}

#[async_trait]
impl Subscription for AdapterSubscription {
    async fn receive(&mut self) -> Result<Option<Message>, Error> {
        // If the session has closed meanwhile, the message goes back to its queue.
        Ok(self.receive_unacknowledged().await?.filter(|_| self.ask("acknowledge").is_ok()))
    }

    async fn receive_unacknowledged(&mut self) -> Result<Option<Message>, Error> {
        if self.waiting.is_none() {
            self.waiting = self.ask("receive").ok();
        }
        let Some(answer) = &mut self.waiting else { return Ok(None) };
        let message = answer.value::<Option<MessageFile>>().await;
        self.waiting = None;
        Ok(message?.map(|file| file.message))
    }
}

impl Drop for AdapterSubscription {
    fn drop(&mut self) {
        _ = self.ask("unsubscribe");
    }
}
