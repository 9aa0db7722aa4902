//! Serves an adapter's requests while it works on one case.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use jms::{Destination, DestinationKind, Error, Session, Subscription};
use party::{Application, Failure};
use serde_json::{Value, json};
use sjmsmdl::{MessageFile, Payload};
use tokio::sync::Mutex;

use super::process::Process;
use super::protocol::{Request, reply};

/// More receives than this at one time are a loop gone wrong.
const MOST_WAITING: usize = 1_000;

pub struct Job<'a> {
    pub process: &'a mut Process,
    pub case: &'a str,
    pub session: Arc<dyn Session>,
    /// Only a service has one.
    pub application: Option<Application>,
}

impl Job<'_> {
    /// Gives the adapter its order, and returns what it reports. The outer error is a breach of the protocol.
    pub async fn run(self, order: Value) -> Result<Result<Option<Payload>, Failure>, String> {
        // Reading a WSDL is the stack's own work, though it asks for nothing.
        let mut has_begun = !order["wsdl"].is_null();
        self.write(order);
        let mut subscriptions: HashMap<Destination, Arc<Mutex<Box<dyn Subscription>>>> = HashMap::new();
        // Only `receive` waits on the side. All else is done in the order asked.
        let mut waiting = FuturesUnordered::new();
        loop {
            let (id, request) = tokio::select! {
                line = self.process.read() => line?.request(self.case)?,
                Some(answer) = waiting.next() => {
                    self.write(answer);
                    continue;
                }
            };
            let (session, is_first) = (&self.session, !std::mem::replace(&mut has_begun, true));
            let result = match request {
                Request::Done { error: Some(ending), .. } => {
                    return Ok(Err(match ending.try_into()? {
                        // It never got as far as JMS, so this is about its set-up and not about the binding.
                        Failure::Other(reason) if is_first => Failure::Crashed(reason),
                        failure => failure,
                    }));
                }
                Request::Done { payload, .. } => return Ok(Ok(payload)),
                Request::Receive { .. } if waiting.len() == MOST_WAITING => {
                    return Err(format!("it has {MOST_WAITING} receives waiting"));
                }
                Request::Receive { from } => {
                    let subscription = subscriptions
                        .get(&from)
                        .cloned()
                        .ok_or(format!("it asked to receive from {from} before it subscribed"))?;
                    waiting.push(async move {
                        let message = subscription.lock().await.receive().await;
                        reply(
                            id,
                            message.map(|message| message.as_ref().map_or(Value::Null, MessageFile::json)),
                        )
                    });
                    continue;
                }
                Request::Subscribe { from } => session.subscribe(&from).await.map(|subscription| {
                    subscriptions.insert(from, Arc::new(Mutex::new(subscription)));
                    Value::Null
                }),
                Request::Resolve { name, environment } => {
                    session.resolve(&name, &environment).await.map(|found| json!(found))
                }
                Request::Create { kind } => match kind.parse::<DestinationKind>() {
                    Ok(kind) if kind.is_temporary() => {
                        session.create(kind).await.map(|created| json!(created))
                    }
                    _ => Err(Error::Invalid(format!("the kind is temp-queue or temp-topic, not {kind:?}"))),
                },
                Request::Send { to, message, options } => session
                    .send(&to, message.message, options.into())
                    .await
                    .map(|stamped| json!(stamped.headers)),
                Request::Close {} => session.close().await.map(|()| Value::Null),
                Request::Deliver { payload } => {
                    Ok(json!(self.application.as_ref().ok_or("only a service can deliver")?(payload)))
                }
            };
            self.write(reply(id, result));
        }
    }

    fn write(&self, mut line: Value) {
        line["case"] = self.case.into();
        self.process.input().write(&line);
    }
}
