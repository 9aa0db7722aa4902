//! Judges the client: what it sent, and what it made of the answer.

use party::Failure;
use sjmsmdl::rules::{self, Duty};
use sjmsmdl::{Content, Context, Description, Jndi, LimitExceeded, Payload, Role, Target};

use super::sender::Intent;
use super::trial::{Trial, ending};
use crate::corpus::{ClientOutcome, Requester, to_receive};
use crate::run::Sent;
use crate::{Checkpoint, Party, Sighting};

impl<'a> Trial<'a> {
    pub fn client_refused(&mut self) {
        let seen = self.seen;
        let message = match (seen.sent_by(Party::Client).next(), &seen.client) {
            (Some(sent), _) => format!("the client sent a message to {}", sent.to),
            (None, Some(Err(Failure::Refused { subcode, .. }))) => match subcode.zip(self.outcome.subcode) {
                Some((given, wanted)) if given != wanted => {
                    format!("the client refused with {given}, not {wanted}")
                }
                _ => return,
            },
            (None, Some(Err(Failure::Jms(jms::Error::NoSuchDestination(_))))) if self.has_unbound_name() => {
                return;
            }
            (None, client) if self.crashed(Party::Client, client) => return,
            (None, client) => format!("the client did not refuse; {}", ending(client)),
        };
        let Requester::Client { setup, .. } = &self.case.requester else { return };
        let (rule, message) = match &setup.wsdl_error {
            Some(error) => (
                error.rule,
                format!(
                    "{message}; this suite asks it to refuse a WSDL that is wrong, as at {}",
                    error.message
                ),
            ),
            None => (&rules::ADDRESS_REFUSED, message),
        };
        self.blame(Party::Client, Checkpoint::RequestSent, rule, message);
    }

    /// Whether the client's address has a JNDI name that leads nowhere, so that JNDI's error is the refusal.
    fn has_unbound_name(&self) -> bool {
        let Requester::Client { setup, .. } = &self.case.requester else { return false };
        let Some(uri) = &setup.context.uri else { return false };
        let mut targets = uri.target().into_iter().chain(setup.context.reply_targets());
        targets.any(|target| matches!(target, Target::Jndi(name) if !self.case.jndi.contains_key(&name)))
    }

    /// Judges the first message, and returns it if there was one.
    pub fn request_sent(&mut self) -> Result<Option<&'a Sent>, LimitExceeded> {
        let seen = self.seen;
        let blame = |trial: &mut Self, message| {
            trial.blame(Party::Client, Checkpoint::RequestSent, &rules::MESSAGE_SENT, message)
        };
        let Some(sent) = seen.sent_by(Party::Client).next() else {
            if !self.crashed(Party::Client, &seen.client) {
                blame(self, format!("the client sent nothing; {}", ending(&seen.client)));
            }
            self.checkpoints.push((Checkpoint::RequestSent, Sighting::Nothing));
            return Ok(None);
        };
        let Requester::Client { call, setup, expected } = &self.case.requester else {
            return self.sender(sent, Context::default(), None).map(|()| Some(sent));
        };
        let lookup = seen.lookups.iter().find(|(destination, _)| *destination == sent.to);
        let context = Context {
            jndi: Jndi {
                bindings: self.case.jndi.clone(),
                environment: lookup.map(|(_, environment)| environment.clone()),
            },
            ..setup.context.clone()
        };
        self.sender(
            sent,
            context,
            Some(Intent { expected: expected.as_deref(), payload: Some(&call.payload) }),
        )?;
        if let count @ 2.. = seen.sent_by(Party::Client).count() {
            blame(self, format!("the client sent {count} messages"));
        }
        Ok(Some(sent))
    }

    /// Judges what the client told its application.
    pub fn call_ended(&mut self, request: &Sent) -> Result<(), LimitExceeded> {
        let seen = self.seen;
        if matches!(self.case.requester, Requester::Injected { .. })
            || self.crashed(Party::Client, &seen.client)
        {
            return Ok(());
        }
        if self.case.role == Role::OneWay {
            if !matches!(seen.client, Some(Ok(_))) {
                let message = format!("a one-way call is over once it is sent, but {}", ending(&seen.client));
                self.blame(Party::Client, Checkpoint::RequestSent, &rules::MESSAGE_SENT, message);
            }
            return Ok(());
        }
        let asked = &request.stamped.headers;
        let id = asked.answer_id();
        let Some(response) =
            seen.received_by(Party::Client).find(|reply| reply.headers.correlation_id.as_deref() == id)
        else {
            let was_answered =
                seen.sent_by(Party::Service).any(|sent| sent.given.headers.correlation_id.as_deref() == id);
            self.without_response(was_answered);
            return Ok(());
        };
        let context = Context::answering(request.stamped.clone());
        let response = self.judge.parser.parse(Role::Response, response, &context)?;
        self.with_response(&response);
        Ok(())
    }

    fn without_response(&mut self, was_answered: bool) {
        let client = &self.seen.client;
        let (rule, message) = match client {
            Some(Ok(Some(_))) => (
                &rules::RESPONSE_MATCHED,
                "no correlated response came, and yet the client gave its application one".into(),
            ),
            // Whoever kept the response from it has been blamed.
            _ if !self.is_on_course() => return,
            _ if was_answered => (
                &rules::PAYLOAD_DELIVERED,
                format!("the client was not subscribed to its JMSReplyTo in time; {}", ending(client)),
            ),
            Some(Err(Failure::NoResponse | Failure::Refused { .. })) => return,
            Some(Err(failure)) => return self.cannot_tell(format!("no response was due, but {failure}")),
            Some(Ok(None)) => (
                &rules::RESPONSE_MATCHED,
                "no correlated response came, and yet the client reported success".into(),
            ),
            None => return self.cannot_tell("the client did not return when its subscription ended".into()),
        };
        self.blame(Party::Client, Checkpoint::ResponseReceived, rule, message);
    }

    /// Whether a payload is that of some other message that the client received, and not that of its response.
    fn came_from_another(&self, payload: &Payload, response: &Description<'_>) -> bool {
        let (parser, nothing) = (self.judge.parser, Context::default());
        let Ok(given) = Content::of(payload, &parser.limits) else { return false };
        let is_in = |message: &Description<'_>| {
            message.content.envelope.is_some() && given.matching(&message.content).is_empty()
        };
        !is_in(response)
            && self
                .seen
                .received_by(Party::Client)
                .flat_map(|other| parser.parse(Role::Response, other, &nothing))
                .any(|other| is_in(&other))
    }

    fn with_response(&mut self, response: &Description<'_>) {
        let client = &self.seen.client;
        let by_the_rules = match response.duty() {
            Duty::Refuse => Some(ClientOutcome::Rejects),
            _ => (response.conforms() && to_receive(response).is_subset(&self.judge.client_features))
                .then_some(ClientOutcome::Succeeds),
        };
        let finding = match (self.outcome.client.filter(|_| self.is_on_course()).or(by_the_rules), client) {
            (Some(ClientOutcome::Rejects) | None, Some(Err(Failure::Refused { .. }))) => return,
            (_, Some(Ok(Some(payload)))) if self.came_from_another(payload, response) => {
                rules::RESPONSE_MATCHED
                    .broken("the client gave its application a message that answers another request")
            }
            (Some(ClientOutcome::Rejects), _) => rules::DEFECT_REFUSED
                .broken(format!("the client did not reject the response; {}", ending(client))),
            (_, Some(Ok(Some(payload)))) => {
                return self.handed_over(Party::Client, Checkpoint::ResponseReceived, response, payload);
            }
            (None, Some(Err(_))) => return,
            _ => rules::PAYLOAD_DELIVERED
                .broken(format!("the client did not give its application the response; {}", ending(client))),
        };
        self.record(Party::Client, Checkpoint::ResponseReceived, vec![finding], Vec::new(), response);
    }
}
