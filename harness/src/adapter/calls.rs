//! Requests to a provider adapter, many at a time, each matched with its reply.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use jms::Error;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sjmsmdl::Limits;
use tokio::runtime::Runtime;
use tokio::sync::oneshot;
use tokio::task::AbortHandle;
use tokio::time::timeout;

use super::log::Log;
use super::process::{Input, Process};
use super::protocol::Hello;
use crate::Party;

/// The last resort against an adapter that leaves a request unanswered.
const CALL_LIMIT: Duration = Duration::from_secs(60);

/// Where the pipes are served, since a provider may outlive the runtime that first used it.
static BACKGROUND: LazyLock<Runtime> =
    LazyLock::new(|| Runtime::new().expect("the system has room for a runtime"));

/// Who waits for each reply, or else why none will come.
type Waiting = Result<HashMap<u64, oneshot::Sender<Result<Value, Error>>>, Error>;

/// A running adapter. Dropping it ends the process.
pub struct Calls {
    pub hello: Hello,
    input: Input,
    ids: AtomicU64,
    waiting: Arc<Mutex<Waiting>>,
    reader: AbortHandle,
}

/// A reply to come. Dropping it takes nothing back.
pub struct Answer {
    pub id: u64,
    reply: oneshot::Receiver<Result<Value, Error>>,
}

fn lock(waiting: &Mutex<Waiting>) -> MutexGuard<'_, Waiting> {
    waiting.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn unavailable(what: &str, cause: String, log: &Log) -> Error {
    let tail: String = log.tail().await.iter().map(|line| format!("\n  {line}")).collect();
    Error::Unavailable(format!("the provider adapter {what}: {}{tail}", sjmsmdl::mask_text(&cause)))
}

impl Calls {
    pub async fn start(command: &str, patience: Duration, limits: &Limits) -> Result<Arc<Self>, Error> {
        let (command, limits) = (command.to_owned(), *limits);
        let started = BACKGROUND.spawn(async move { Self::start_here(&command, patience, &limits).await });
        started.await.unwrap_or_else(|panic| std::panic::resume_unwind(panic.into_panic()))
    }

    async fn start_here(command: &str, patience: Duration, limits: &Limits) -> Result<Arc<Self>, Error> {
        let log = Log::default();
        let (process, hello) = match Process::greet(command, Party::Provider, &log, patience, limits).await {
            Ok(started) => started,
            Err(cause) => return Err(unavailable("did not start", cause, &log).await),
        };
        let (input, waiting) = (process.input(), Arc::new(Mutex::new(Ok(HashMap::new()))));
        let reader = tokio::spawn(read_replies(process, waiting.clone(), log)).abort_handle();
        Ok(Arc::new(Self { hello, input, ids: 1.into(), waiting, reader }))
    }

    pub fn next_id(&self) -> u64 {
        self.ids.fetch_add(1, Ordering::Relaxed)
    }

    pub fn ask(&self, mut request: Value) -> Answer {
        let (id, (sender, reply)) = (self.next_id(), oneshot::channel());
        match &mut *lock(&self.waiting) {
            Ok(waiting) => _ = waiting.insert(id, sender),
            Err(error) => _ = sender.send(Err(error.clone())),
        }
        request["id"] = id.into();
        self.input.write(&request);
        Answer { id, reply }
    }
}

impl Drop for Calls {
    fn drop(&mut self) {
        self.reader.abort();
    }
}

async fn read_replies(mut process: Process, waiting: Arc<Mutex<Waiting>>, log: Log) {
    let cause = loop {
        let (id, result) = match process.read().await.and_then(|line| line.reply()) {
            Ok(reply) => reply,
            Err(cause) => break cause,
        };
        match lock(&waiting).as_mut().ok().and_then(|waiting| waiting.remove(&id)) {
            Some(caller) => _ = caller.send(result),
            None => break format!("it replied to the id {id}, which no open request has"),
        }
        log.forgive();
    };
    let error = unavailable("broke down", cause, &log).await;
    let callers = std::mem::replace(&mut *lock(&waiting), Err(error.clone()));
    callers.into_iter().flatten().for_each(|(_, caller)| _ = caller.send(Err(error.clone())));
}

impl Answer {
    /// Dropping the future loses nothing.
    pub async fn value<T: DeserializeOwned>(&mut self) -> Result<T, Error> {
        let value = (&mut self.reply).await.unwrap_or(Err(Error::Closed))?;
        serde_json::from_value(value).map_err(|error| {
            Error::Unavailable(sjmsmdl::mask_text(&format!(
                "a reply of the provider adapter breaks the protocol: {error}"
            )))
        })
    }

    pub async fn in_time<T: DeserializeOwned>(mut self) -> Result<T, Error> {
        let silent =
            |_| Error::Unavailable(format!("the provider adapter did not answer within {CALL_LIMIT:?}"));
        timeout(CALL_LIMIT, self.value()).await.map_err(silent)?
    }
}
