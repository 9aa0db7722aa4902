//! Noticing that the broker is gone, and saying why.

use std::io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
use std::pin::pin;

use crate::conduct::{CLOSED, PATIENCE};
use futures_util::{Stream, StreamExt};
use lapin::{ConnectionStatus, ErrorKind, Event};
use tokio::sync::watch;
use tokio::task::AbortHandle;
use tokio::time::{Instant, sleep_until};

/// Whether a connection is lost. A loss is final, and keeps its first cause.
pub(crate) struct Liveness {
    loss: watch::Sender<Option<String>>,
    watcher: AbortHandle,
}

impl Liveness {
    /// Starts to watch a connection.
    pub fn of(connection: &lapin::Connection) -> Self {
        let loss = watch::Sender::new(None);
        let (failure, report) =
            (failure(connection.status().clone(), connection.events_listener()), loss.clone());
        let watcher = tokio::spawn(async move { record(&report, failure.await) }).abort_handle();
        Self { loss, watcher }
    }

    /// Why the connection is lost, if it is.
    pub fn loss(&self) -> Option<String> {
        self.loss.borrow().clone()
    }

    /// Waits until the connection is lost, and says why.
    pub async fn lost(&self) -> String {
        let _ = self.loss.subscribe().wait_for(Option::is_some).await;
        self.loss().unwrap_or_default()
    }

    /// Counts the connection as lost, and gives the first cause.
    pub fn give_up(&self, why: String) -> String {
        record(&self.loss, why)
    }
}

impl Drop for Liveness {
    fn drop(&mut self) {
        self.watcher.abort();
    }
}

fn record(loss: &watch::Sender<Option<String>>, mut why: String) -> String {
    loss.send_modify(|first| why = first.get_or_insert(why.clone()).clone());
    why
}

/// Waits for an event that ends the connection's use.
async fn failure(status: ConnectionStatus, events: impl Stream<Item = Event>) -> String {
    let mut events = pin!(events);
    let mut blocked: Option<(Instant, String)> = None;
    loop {
        let stays_blocked = async {
            let (since, reason) = blocked.as_ref()?;
            sleep_until(*since + PATIENCE).await;
            Some(format!("it has stopped taking messages: {reason}"))
        };
        let event = tokio::select! {
            biased;
            event = events.next() => event,
            Some(why) = stays_blocked => return why,
        };
        match event {
            // The errors of single channels come this way too.
            Some(Event::Error(error)) if !status.connected() && !error.is_amqp_soft_error() => {
                return cause(&error);
            }
            Some(Event::ConnectionBlocked(reason)) => blocked = Some((Instant::now(), reason)),
            Some(Event::ConnectionUnblocked) => blocked = None,
            Some(_) => {}
            None => return CLOSED.into(),
        }
    }
}

/// An error in words for a user.
pub(crate) fn cause(error: &lapin::Error) -> String {
    match error.kind() {
        ErrorKind::ProtocolError(error) => error.get_message().to_string(),
        ErrorKind::MissingHeartbeatError => "it has stopped answering".into(),
        ErrorKind::IOError(error) => match error.kind() {
            BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof => {
                "it dropped the connection".into()
            }
            _ => error.to_string(),
        },
        _ => error.to_string(),
    }
}
