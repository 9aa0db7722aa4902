//! One request, from its turn to its end. It is never sent again.

use jms::{Error, Message};
use sjmsmdl::Finding;
use tokio::time::{Instant, timeout_at};

use super::Count;
use super::generator::Generator;
use super::line::Arrival;
use crate::action::{Judgement, Values};

pub struct Ended {
    pub outcome: Count,
    pub sent: Instant,
    /// When the provider had taken it.
    pub accepted: Option<Instant>,
    /// When its reply came, or else when there was no more to wait for.
    pub at: Instant,
    pub reply: Option<Message>,
    /// The error says why there is none.
    pub judgement: Result<Judgement, String>,
}

impl Generator {
    /// Sends a request, judges the reply, and records both. `None` if the run has stopped.
    pub(super) async fn exchange(
        &self,
        action: usize,
        request: Result<Message, String>,
        values: &mut Values,
        due: Instant,
    ) -> Option<Ended> {
        if self.stopped.get().is_some() {
            return None;
        }
        let sent = Instant::now();
        self.recorder.borrow_mut().sent(action, due, sent);
        let (mut accepted, mut reply, mut arrived) = (None, None, None);
        let (outcome, judgement) = match request {
            Err(cause) => (Count::Errored, Err(cause)),
            Ok(request) => {
                match timeout_at(sent + self.timeout, self.converse(action, request, &mut accepted)).await {
                    Ok(Ok(Some((request, (message, at))))) => {
                        arrived = Some(at);
                        let judgement =
                            self.plan.actions[action].judge(request, reply.insert(message), values, false);
                        (
                            judgement.as_ref().map_or(Count::Errored, |judged| self.outcome(action, judged)),
                            judgement,
                        )
                    }
                    Ok(Ok(None)) => (Count::Ok, Ok(Judgement::default())),
                    Ok(Err(error @ Error::Refused(_))) => (Count::Refused, Err(error.to_string())),
                    // A full queue may take the next request. Anything else would only happen again.
                    Ok(Err(error)) => {
                        self.fail(&error);
                        return None;
                    }
                    Err(_) => {
                        let what = if accepted.is_some() {
                            "no reply came"
                        } else {
                            "the provider did not take the request"
                        };
                        (Count::TimedOut, Err(format!("{what} within {} s", self.timeout.as_secs_f64())))
                    }
                }
            }
        };
        let ended =
            Ended { outcome, sent, accepted, at: arrived.unwrap_or_else(Instant::now), reply, judgement };
        self.recorder.borrow_mut().ended(action, due, &ended);
        Some(ended)
    }

    /// The request as it was stamped, with its reply. `None` if it is one-way.
    async fn converse(
        &self,
        action: usize,
        mut request: Message,
        accepted: &mut Option<Instant>,
    ) -> Result<Option<(Message, Arrival)>, Error> {
        let (route, options) = (&self.routes[action], self.plan.actions[action].prepared.options);
        let ticket = route.line.as_ref().map(|line| line.enrol(&mut request));
        let request = self.session.send(&route.to, request, options).await?;
        *accepted = Some(Instant::now());
        let Some(mut ticket) = ticket else { return Ok(None) };
        Ok(Some((request, ticket.reply().await)))
    }

    fn outcome(&self, action: usize, judgement: &Judgement) -> Count {
        let is_unwanted_fault = judgement.kind.as_ref().is_some_and(|kind| !kind.holds)
            && !self.plan.actions[action].expects_fault;
        match judgement.broken().next() {
            _ if judgement.findings.iter().any(Finding::is_error) => Count::Violation,
            _ if is_unwanted_fault => Count::Fault,
            Some(_) => Count::Mismatch,
            None => Count::Ok,
        }
    }
}
