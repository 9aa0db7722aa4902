//! Judges a service of which only the responses were seen.

use jms::Message;
use sjmsmdl::{Context, Role};

use super::Judge;
use crate::corpus::Case;
use crate::run::{Observations, Receipt, Sent};
use crate::{CaseResult, Checkpoint, Party};

impl Judge {
    /// The provider is taken to be faultless, and so shares the blame for whatever the service seems to have done.
    pub fn judge_from_outside(&self, case: &Case, request: &Message, responses: &[Message]) -> CaseResult {
        let mut result = self.judge(case, &self.inferred(request, responses));
        let share = |party: &mut Party| {
            if *party == Party::Service {
                *party = Party::ServiceOrProvider;
            }
        };
        result.blame.iter_mut().for_each(share);
        for defect in result.defects.iter_mut().filter(|defect| defect.checkpoint != Checkpoint::RequestSent)
        {
            share(&mut defect.party);
            defect.checkpoint = Checkpoint::ResponseReceived;
        }
        result.checkpoints =
            Vec::from_iter(result.checkpoints.into_iter().filter_map(|(at, sighting)| match at {
                Checkpoint::RequestSent => Some((at, sighting)),
                Checkpoint::ResponseSent => Some((Checkpoint::ResponseReceived, sighting)),
                _ => None,
            }));
        result.messages.retain(|seen| {
            [Checkpoint::RequestSent, Checkpoint::ResponseReceived].contains(&seen.checkpoint)
        });
        result
    }

    /// What a hook would have seen. A response that is no fault shows that the application got the request.
    fn inferred(&self, request: &Message, responses: &[Message]) -> Observations {
        let mut seen = Observations {
            client: Some(Ok(None)),
            service: Some(Ok(())),
            service_read_all: true,
            ended_at: jms::now(),
            ..Observations::default()
        };
        let is_expired = responses.is_empty() && request.headers.has_expired(seen.ended_at);
        let hops = [(Party::Client, Party::Service, request)].into_iter();
        for (by, receiver, message) in
            hops.chain(responses.iter().map(|it| (Party::Service, Party::Client, it)))
        {
            let Some(to) = message.headers.destination.clone() else { continue };
            let (given, stamped, options) =
                (message.clone(), message.clone(), message.headers.send_options());
            seen.subscriptions.push((receiver, to.clone()));
            seen.receipts.extend((!is_expired).then(|| Receipt {
                by: receiver,
                from: to.clone(),
                message: message.clone(),
            }));
            seen.sent.push(Sent { by, to, options, given, stamped, had_audience: true });
        }
        let nothing = Context::default();
        let content = |role, message| {
            self.parser.parse(role, message, &nothing).map(|it| it.content).unwrap_or_default()
        };
        if let Some(response) = responses.first() {
            let answer = content(Role::Response, response);
            let is_marked = response.properties.boolean(sjmsmdl::binding::property::IS_FAULT) == Ok(true);
            if !answer.envelope.as_ref().map_or(is_marked, |envelope| envelope.fault.is_some()) {
                let asked = content(Role::Request, request).payload().unwrap_or_default();
                seen.deliveries.push((asked, answer.payload().unwrap_or_default()));
            }
        }
        seen
    }
}
