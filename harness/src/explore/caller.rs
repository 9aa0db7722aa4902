//! Sends one request at a time, and waits for its reply.

use std::sync::Arc;
use std::time::Duration;

use jms::{Destination, DestinationKind, Message, Session};
use sjmsmdl::mask;
use tokio::time::{Instant, timeout_at};

use super::model::Model;
use super::services::Services;
use crate::live::{LiveError, Replies, Site, unique_id};
use crate::switch::RECOVERY;

/// Errors are why the run cannot go on.
pub struct Caller<'a> {
    model: &'a Model,
    pub timeout: Duration,
    session: Arc<dyn Session>,
    pub services: Services<'a>,
    /// By action, where its requests are consumed.
    queues: Vec<Destination>,
    replies: Replies,
    /// What each correlation ID of ours starts with.
    prefix: String,
    pub requests: u64,
}

pub enum Answer {
    /// With the request as it was stamped.
    Reply(Box<[Message; 2]>),
    /// None was asked for.
    OneWay,
    Silence,
    /// Just a reply with this correlation ID, which no request of ours has.
    Miscorrelated(String),
}

impl<'a> Caller<'a> {
    pub async fn new(model: &'a Model, site: &'a Site, session: Arc<dyn Session>) -> Result<Self, LiveError> {
        let (services, mut queues) = (Services::locate(model, site, session.clone()).await?, Vec::new());
        for behaviour in &model.behaviours {
            queues.push(match behaviour.at {
                Some(service) => services.gates[service].back.clone(),
                None => site.locate(&*session, &behaviour.action.prepared.to).await?,
            });
        }
        let replies = Replies::private(&*session, DestinationKind::TemporaryQueue).await?;
        Ok(Self {
            model,
            timeout: site.timeout,
            session,
            services,
            queues,
            replies,
            prefix: unique_id(),
            requests: 0,
        })
    }

    /// Through the gate of the action's service, unless it `slips_past`.
    pub async fn call(
        &mut self,
        action: usize,
        mut request: Message,
        slips_past: bool,
    ) -> Result<Answer, String> {
        let behaviour = &self.model.behaviours[action];
        self.requests += 1;
        request.headers.correlation_id = Some(format!("{}-{}", self.prefix, self.requests));
        request.headers.reply_to = (!behaviour.action.is_one_way).then(|| self.replies.at.clone());
        let options = behaviour.action.prepared.options;
        let sent = match behaviour.at.filter(|_| !slips_past) {
            Some(service) => self.services.gates[service]
                .pass(&*self.session, request, options)
                .await
                .map(|(sent, _)| sent),
            None => self.session.send(&self.queues[action], request, options).await,
        };
        let sent = sent.map_err(|error| error.to_string())?;
        if behaviour.action.is_one_way {
            return Ok(Answer::OneWay);
        }
        let is_waking = behaviour.at.is_some_and(|service| self.services.waking.remove(&service));
        self.answer(sent, self.timeout * if is_waking { RECOVERY } else { 1 }).await
    }

    async fn answer(&mut self, request: Message, patience: Duration) -> Result<Answer, String> {
        let (deadline, mut otherwise) = (Instant::now() + patience, Answer::Silence);
        loop {
            let reply = tokio::select! {
                reply = timeout_at(deadline, self.replies.any()) => reply,
                cause = self.services.breakdown() => return Err(cause),
            };
            let Ok(reply) = reply else { return Ok(otherwise) };
            let reply = reply.map_err(|error| error.to_string())?;
            match &reply.headers.correlation_id {
                id if *id == request.headers.correlation_id => {
                    return Ok(Answer::Reply(Box::new([request, reply])));
                }
                Some(id) if id.starts_with(&self.prefix) => {}
                id => {
                    otherwise =
                        Answer::Miscorrelated(format!("{:.80}", mask(id.as_deref().unwrap_or("null"))))
                }
            }
        }
    }
}
