//! Plays one case from start to end.
//!
//! Each step waits for a signal, never for a time: a party's subscription is ended as soon as all that is due
//! has arrived, and the party's return then proves its silence. The time-out only bounds a wait that fails.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use jms::{Error, Provider};
use party::{Application, Client, Failure, Service};
use sjmsmdl::{Payload, Role};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::tap::{Tap, Wire};
use super::{Observations, injector};
use crate::Party;
use crate::corpus::{Case, Requester, Responder};

/// Time for a provider to notice that its broker is gone, and to say so in its own words.
const GRACE: Duration = Duration::from_secs(8);

/// The three parties, and how long to wait for any of them.
#[derive(Clone)]
pub struct Cast {
    pub client: Arc<dyn Client>,
    pub provider: Arc<dyn Provider>,
    pub service: Arc<dyn Service>,
    pub timeout: Duration,
}

impl Cast {
    pub async fn play(&self, case: &Arc<Case>) -> Observations {
        let session = match self.bounded(self.provider.open()).await {
            Ok(session) => session,
            Err(error) => return Observations { provider_error: Some(error), ..Observations::default() },
        };
        let wire = Wire::new(session, case.jndi.clone());
        let mut play = Play { cast: self, case, wire: &wire, tasks: JoinSet::new(), given_up: None };
        play.run().await;
        // What a party does from here on, it does too late.
        _ = timeout(self.timeout, play.tasks.shutdown()).await;
        _ = timeout(self.timeout, wire.stop()).await;
        let mut seen = wire.seen.send_replace(Observations::default());
        seen.ended_at = jms::now();
        if let Requester::Injected { before, .. } = &case.requester {
            seen.forget_first(before.len());
        }
        // Closing also proves that the broker was still there, so that silence was not its doing.
        if let Err(error) = self.bounded(wire.session.close()).await {
            seen.provider_error = Some(error);
        }
        seen
    }

    async fn bounded<T>(&self, operation: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
        timeout(self.timeout + GRACE, operation).await.unwrap_or_else(|_| Err(self.unanswered()))
    }

    fn unanswered(&self) -> Error {
        Error::Unavailable(format!(
            "{} did not answer within {:?}",
            self.provider.name(),
            self.timeout + GRACE
        ))
    }
}

struct Play<'a> {
    cast: &'a Cast,
    case: &'a Arc<Case>,
    wire: &'a Arc<Wire>,
    tasks: JoinSet<()>,
    /// How many messages had been sent when a wait for their arrival last failed.
    given_up: Option<usize>,
}

impl Play<'_> {
    async fn run(&mut self) {
        let (client, service) = (self.wire.tap(Party::Client), self.wire.tap(Party::Service));
        if let Some(at) = self.case.responder.destination() {
            self.start_service(service.clone());
            self.wait(|seen| seen.listens(Party::Service, at) || seen.service.is_some()).await;
            if !self.wire.seen.borrow().listens(Party::Service, at) {
                service.end();
                self.wait(|seen| seen.service.is_some()).await;
                return;
            }
        }
        self.start_client(client.clone());
        let awaits_response = self.case.role == Role::Request && self.case.involves(Party::Client);
        self.wait(|seen| {
            seen.client.is_some() || (awaits_response && seen.sent_by(Party::Client).next().is_some())
        })
        .await;
        self.settle().await;

        service.end();
        self.wait(|seen| seen.service.is_some() || self.case.responder.destination().is_none()).await;
        // A client may subscribe only after its send, when it knows the message ID.
        self.wait(|seen| seen.client.is_some() || !response_awaits_its_reader(seen)).await;
        self.settle().await;

        client.end();
        self.wait(|seen| seen.client.is_some()).await;
        self.settle().await;
    }

    /// Waits until every message that is due has arrived.
    async fn settle(&mut self) {
        let count = self.wire.seen.borrow().sent.len();
        if self.given_up != Some(count) && !self.wait(|seen| seen.pending == 0 && seen.all_arrived()).await {
            self.given_up = Some(count);
            self.wire.seen.send_modify(|seen| _ = seen.receipts_in_time.get_or_insert(seen.receipts.len()));
        }
    }

    /// Says whether the wait ended in time. The clock starts anew after each operation of the provider, so
    /// that a slow provider never uses up a party's time.
    async fn wait(&self, is_over: impl Fn(&Observations) -> bool) -> bool {
        let is_over = |seen: &Observations| seen.provider_error.is_some() || is_over(seen);
        let mut seen = self.wire.seen.subscribe();
        loop {
            let (operations, is_providers_turn) = {
                let seen = seen.borrow_and_update();
                if is_over(&seen) {
                    return true;
                }
                (seen.operations, seen.pending > 0)
            };
            let patience = self.cast.timeout + if is_providers_turn { GRACE } else { Duration::ZERO };
            let moved = seen.wait_for(|seen| is_over(seen) || seen.operations != operations).map(drop);
            if timeout(patience, moved).await.is_err() {
                if is_providers_turn {
                    self.wire.provider_failed(self.cast.unanswered());
                }
                return false;
            }
        }
    }

    fn start_client(&mut self, session: Arc<Tap>) {
        let (client, case, wire) = (self.cast.client.clone(), self.case.clone(), self.wire.clone());
        self.tasks.spawn(async move {
            let ending = guarded(async {
                match &case.requester {
                    Requester::Client { call, .. } => client.call(session, call).await,
                    Requester::Injected { message, to, before, .. } => {
                        injector::requests(&*session, before.iter().chain([&**message]), to)
                            .await
                            .map(|()| None)
                    }
                }
            });
            let ending = ending.await;
            wire.seen.send_modify(|seen| seen.client = Some(ending));
        });
    }

    fn start_service(&mut self, session: Arc<Tap>) {
        let (service, case, wire) = (self.cast.service.clone(), self.case.clone(), self.wire.clone());
        self.tasks.spawn(async move {
            let ending = guarded(async {
                match &case.responder {
                    Responder::Service { endpoint, answer, .. } => {
                        service.serve(session, endpoint, application(&wire, answer.clone())).await
                    }
                    Responder::Injected { replies, at } => injector::replies(&*session, replies, at).await,
                    Responder::Nobody => Ok(()),
                }
            });
            let ending = ending.await;
            wire.seen.send_modify(|seen| seen.service = Some(ending));
        });
    }
}

/// Whether a response lies on the reply queue, to which the client has not subscribed yet.
fn response_awaits_its_reader(seen: &Observations) -> bool {
    let reply_to =
        seen.sent_by(Party::Client).next().and_then(|request| request.given.headers.reply_to.as_ref());
    reply_to.is_some_and(|at| {
        !seen.listens(Party::Client, at) && seen.sent_by(Party::Service).any(|sent| sent.to == *at)
    })
}

/// Gives the case's answer, or else echoes, and records what it got.
fn application(wire: &Arc<Wire>, answer: Option<Payload>) -> Application {
    let wire = wire.clone();
    Arc::new(move |payload| {
        let answer = answer.clone().unwrap_or_else(|| payload.clone());
        wire.seen.send_modify(|seen| seen.deliveries.push((payload, answer.clone())));
        answer
    })
}

/// Turns a party's panic into a crash.
async fn guarded<T>(work: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|panic| {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure::Crashed(message.unwrap_or("it panicked").into()))
    })
}
