//! Judges the service, on the message that it really received.

use party::{Endpoint, Failure};
use sjmsmdl::rules::{self, Duty};
use sjmsmdl::{Context, Description, Finding, LimitExceeded, Role};

use super::sender::Intent;
use super::trial::{Trial, ending};
use crate::corpus::{Responder, Response, ServiceOutcome, to_receive};
use crate::{Checkpoint, Party, Sighting};

impl Trial<'_> {
    /// Says whether the exchange could begin.
    pub fn service_listened(&mut self) -> bool {
        let seen = self.seen;
        if let Responder::Service { setup, .. } = &self.case.responder
            && let Some(error) = &setup.wsdl_error
        {
            self.service_refused(error);
            return false;
        }
        let Some(at) = self.case.responder.destination().filter(|at| !seen.listens(Party::Service, at))
        else {
            return true;
        };
        if !self.crashed(Party::Service, &seen.service) {
            let others: Vec<_> = seen.subscriptions.iter().map(|(_, other)| other.to_string()).collect();
            let instead = if others.is_empty() {
                ending(&seen.service)
            } else {
                format!("it chose {}", others.join(" and "))
            };
            let message = format!("the service never subscribed to {at}; {instead}");
            self.blame(Party::Service, Checkpoint::RequestReceived, &rules::SERVICE_LISTENS, message);
        }
        false
    }

    fn service_refused(&mut self, error: &Finding) {
        let seen = self.seen;
        let message =
            match (seen.subscriptions.iter().find(|(party, _)| *party == Party::Service), &seen.service) {
                (Some((_, at)), _) => format!("the service subscribed to {at}"),
                (None, Some(Err(Failure::Refused { .. }))) => return,
                (None, service) if self.crashed(Party::Service, service) => return,
                (None, service) => format!("the service did not refuse; {}", ending(service)),
            };
        let message =
            format!("{message}; this suite asks it to refuse a WSDL that is wrong, as at {}", error.message);
        self.blame(Party::Service, Checkpoint::RequestReceived, error.rule, message);
    }

    pub fn request_handled(&mut self) -> Result<(), LimitExceeded> {
        let seen = self.seen;
        let mut received = seen.received_by(Party::Service);
        let (Some(request), repeated) = (received.next(), received.next().is_some()) else {
            if self.is_on_course() {
                self.blame(
                    Party::Client,
                    Checkpoint::RequestSent,
                    &rules::DESTINATION,
                    "the message never reached the service's subscription",
                );
            }
            return Ok(());
        };
        let Responder::Service { endpoint, setup, .. } = &self.case.responder else {
            self.crashed(Party::Service, &seen.service);
            return seen
                .sent_by(Party::Service)
                .try_for_each(|sent| self.sender(sent, Context::default(), None));
        };
        // Whoever doubled the message has been blamed, and which answer belongs to which copy is not known.
        if repeated {
            return Ok(());
        }
        let context = setup.context.for_service();
        let request = self.judge.parser.parse(self.case.role, request, &context)?;
        let was_intended = self.is_on_course();

        if let Some(Err(failure)) = &seen.service
            && !self.crashed(Party::Service, &seen.service)
        {
            self.cannot_tell(format!("the service stopped serving: {failure}"));
        }
        let is_alive = !matches!(seen.service, Some(Err(_)));
        if is_alive {
            let wanted =
                self.outcome.service.filter(|_| was_intended).or_else(|| self.owed(&request, endpoint));
            self.delivery(&request, wanted);
        }
        self.response(&request, was_intended, is_alive)?;
        if matches!(seen.service, Some(Ok(()))) && !seen.service_read_all {
            self.cannot_tell("the service stopped before its subscription ended".into());
        } else if seen.service.is_none() {
            self.cannot_tell(
                "the service did not return when its subscription ended, so it may yet send".into(),
            );
        }
        Ok(())
    }

    /// What the rules alone demand for a message, if anything.
    fn owed(&self, request: &Description<'_>, endpoint: &Endpoint) -> Option<ServiceOutcome> {
        let envelope = request.content.envelope.as_ref();
        let is_plain =
            request.findings.iter().all(|finding| !finding.is_error() && finding.rule.subcode.is_none())
                && envelope.is_some_and(|envelope| {
                    envelope.version == endpoint.version && envelope.mandatory_headers().is_empty()
                })
                && to_receive(request).is_subset(&self.judge.service_features);
        match request.duty() {
            Duty::Free => is_plain.then_some(ServiceOutcome::Delivers),
            Duty::Refuse | Duty::Fault => Some(ServiceOutcome::Refuses),
        }
    }

    fn delivery(&mut self, request: &Description<'_>, wanted: Option<ServiceOutcome>) {
        let finding = match (wanted, &self.seen.deliveries[..]) {
            (Some(ServiceOutcome::Refuses), [_, ..]) => {
                let defect = request.findings.iter().find(|finding| finding.is_error());
                let though = defect.map(|defect| format!(", though {}", defect.message)).unwrap_or_default();
                rules::DEFECT_REFUSED.broken(format!("the application got the message{though}"))
            }
            (Some(ServiceOutcome::Delivers), []) => {
                rules::PAYLOAD_DELIVERED.broken("the application did not get the message")
            }
            (_, []) => return,
            (_, [(payload, _)]) => {
                return self.handed_over(Party::Service, Checkpoint::RequestReceived, request, payload);
            }
            (_, many) => rules::PAYLOAD_DELIVERED
                .broken(format!("the application got the message {} times", many.len())),
        };
        self.record(Party::Service, Checkpoint::RequestReceived, vec![finding], Vec::new(), request);
    }

    fn response(
        &mut self,
        request: &Description<'_>,
        was_intended: bool,
        is_alive: bool,
    ) -> Result<(), LimitExceeded> {
        let seen = self.seen;
        let sent: Vec<_> = seen.sent_by(Party::Service).collect();
        let wanted = self.outcome.response.as_ref().filter(|_| was_intended);
        let can_be_answered = request.message.headers.reply_to.is_some();
        let mut blame =
            |rule, message: String| self.blame(Party::Service, Checkpoint::ResponseSent, rule, message);

        // With JMSReplyTo, a one-way message looks like a request, so an answer to it is excused.
        let must_be_silent =
            matches!(wanted, Some(Response::Silence)) || (request.role == Role::OneWay && !can_be_answered);
        for sent in sent.iter().filter(|_| must_be_silent || !can_be_answered) {
            // A temporary destination that no message named is the service's own, where nobody can hear it.
            let rule = match request.role {
                Role::OneWay if can_be_answered || !sent.to.kind.is_temporary() => &rules::ONE_WAY_SILENCE,
                _ if can_be_answered => &rules::RESPONSE_SENT,
                _ => &rules::RESPONSE_UNASKED,
            };
            blame(rule, format!("the service sent a message to {}, where none was due", sent.to));
        }
        if must_be_silent || request.role == Role::OneWay || !can_be_answered {
            return Ok(());
        }
        if sent.len() > 1 {
            blame(&rules::RESPONSE_SENT, format!("the service sent {} messages", sent.len()));
        }
        let Some(response) = sent.first() else {
            let is_owed = wanted.is_some()
                || request.conforms()
                || request.duty() == Duty::Fault
                || !seen.deliveries.is_empty();
            if is_owed && is_alive {
                blame(&rules::RESPONSE_SENT, "the service sent no response".into());
            }
            self.checkpoints.push((Checkpoint::ResponseSent, Sighting::Nothing));
            return Ok(());
        };

        let expected = match wanted {
            Some(Response::Like(described)) if self.is_on_course() => Some(&**described),
            _ => None,
        };
        let context = Context::answering(request.message.clone());
        let payload = seen.deliveries.first().map(|(_, answer)| answer);
        let had_no_fault_yet = self.is_on_course();
        self.sender(response, context.clone(), Some(Intent { expected, payload }))?;
        let answer = self.judge.parser.parse(Role::Response, &response.given, &context)?.content.envelope;
        if payload.is_none() && had_no_fault_yet && answer.is_some_and(|envelope| envelope.fault.is_none()) {
            let message = "the application did not get the message, and yet the response is no fault";
            self.blame(Party::Service, Checkpoint::ResponseSent, &rules::DEFECT_REFUSED, message);
        }
        Ok(())
    }
}
