//! Loads the messages that the harness sends itself.

use std::collections::BTreeSet;

use jms::{Destination, DestinationKind, Message, SendOptions};
use party::Feature;
use sjmsmdl::binding::property;
use sjmsmdl::rules::{self, Duty};
use sjmsmdl::{Context, JmsUri, Role, SoapVersion, Target};

use super::directory::{CASE, RESPONSE};
use super::inputs::Inputs;
use super::loader::Loader;
use super::{CaseError, Described, Requester, Responder, needs};

impl Loader<'_> {
    /// The inputs of a directory that has only descriptions.
    pub fn implied_inputs(&self, first: Option<&Described>) -> Result<Inputs, CaseError> {
        let mut inputs =
            Inputs { title: "The service is sent the described message".into(), ..Inputs::default() };
        let Some(first) = first else { return Ok(inputs) };
        let response = self.find(RESPONSE).map(|name| self.described(name, &[Role::Response])).transpose()?;
        let nothing = Context::default();
        let message = self.injectable(first, &nothing, &mut BTreeSet::new())?;
        let sent = self
            .parser
            .parse(first.expected.role, &message, &nothing)
            .map_err(|limit| first.error(1, limit))?;
        let envelope = sent.content.envelope.as_ref();
        let says_soap12 =
            message.properties.string(property::CONTENT_TYPE).is_some_and(|kind| kind.contains("soap+xml"));
        let by_content_type = if says_soap12 { SoapVersion::Soap12 } else { SoapVersion::Soap11 };
        let stated = response.iter().chain([first]).find_map(|described| described.expected.soap_version());
        inputs.version = stated.or(envelope.map(|envelope| envelope.version)).unwrap_or(by_content_type);
        let duty = if sent.conforms() { &rules::PAYLOAD_DELIVERED } else { &rules::DEFECT_REFUSED };
        inputs.rules = sent.findings.iter().map(|finding| finding.rule).chain([duty]).collect();
        inputs.service.payload = response.as_ref().and_then(|response| response.expected.content.payload());

        let is_plain = sent.conforms()
            && envelope
                .is_some_and(|found| found.version == inputs.version && found.mandatory_headers().is_empty());
        match (sent.findings.iter().find(|finding| finding.is_error()), response) {
            // A slip would otherwise pass for a test of how the service refuses it.
            (Some(slip), None) if first.expected.broken_rules.is_none() => Err(first.error(
                1,
                format!(
                    "the message breaks {} ({}); if it is meant to, list the rule in <findings>",
                    slip.rule.name, slip.message
                ),
            )),
            (_, Some(response))
                if is_plain && response.expected.is_fault() && inputs.service.payload.is_none() =>
            {
                Err(response.error(
                    1,
                    "only the application can answer this request with a fault, so give the fault's envelope",
                ))
            }
            _ => Ok(inputs),
        }
    }

    /// The replies to inject, each tried on a request like the expected one.
    pub fn replies(
        &self,
        inputs: &Inputs,
        first: Option<&Described>,
        needs: &mut BTreeSet<Feature>,
    ) -> Result<Vec<Described>, CaseError> {
        let example = || {
            let mut request = first?.expected.to_message(None).ok()?;
            request.headers.correlation_id = inputs.client.as_ref()?.1.correlation_id.clone();
            request.stamp(&Destination::queue("example"), SendOptions::default()).ok()
        };
        let reply = |(file, line): &(String, usize)| {
            if first.is_some_and(|first| first.expected.role == Role::OneWay) {
                return Err(self.error(CASE, *line, "a one-way message has no response"));
            }
            let reply = self.referred(file, *line, &[Role::Response])?;
            self.injectable(&reply, &Context { request: example(), ..Context::default() }, needs)?;
            Ok(reply)
        };
        inputs.replies.iter().map(reply).collect()
    }

    pub fn injection(
        &self,
        inputs: &mut Inputs,
        first: Described,
        needs: &mut BTreeSet<Feature>,
    ) -> Result<(Requester, Responder), CaseError> {
        let message = self.injectable(&first, &inputs.service.setup.context.for_service(), needs)?;

        let before = inputs
            .before
            .iter()
            .map(|(file, line)| self.bad_message(file, *line, needs))
            .collect::<Result<_, _>>()?;

        // Unless it is told otherwise, the service has the JNDI name that the message knows it by.
        let request_uri =
            message.properties.string(property::REQUEST_URI).and_then(|uri| uri.parse::<JmsUri>().ok());
        let uri = request_uri
            .filter(|uri| uri.variant() == "jndi")
            .map_or("jms:jndi:service".into(), |uri| uri.request_uri());
        let to = message.headers.destination.clone();
        if let (None, Ok(Some(Target::Jndi(name)))) =
            (inputs.service.setup.listens_at(), uri.parse().map(|uri: JmsUri| uri.target()))
        {
            let unnamed = Destination::queue(format!("{name}.in"));
            inputs.jndi.entry(name).or_insert(to.clone().unwrap_or(unnamed));
        }
        let responder = self.service(inputs, first.expected.role, to, uri)?;
        let to = responder.destination().cloned().expect("a service has a destination");
        Ok((
            Requester::Injected { message: Box::new(message), to, described: Some(Box::new(first)), before },
            responder,
        ))
    }

    /// A message that no service may process, with a reply queue of its own.
    fn bad_message(
        &self,
        file: &str,
        line: usize,
        needs: &mut BTreeSet<Feature>,
    ) -> Result<Message, CaseError> {
        let described = self.referred(file, line, &[Role::Request, Role::OneWay])?;
        let nothing = Context::default();
        let mut message = self.injectable(&described, &nothing, needs)?;
        message.headers.reply_to =
            message.headers.reply_to.map(|_| Destination::new(DestinationKind::TemporaryQueue, "before"));
        let duty = self
            .parser
            .parse(described.expected.role, &message, &nothing)
            .map(|description| description.duty());
        match duty {
            Ok(Duty::Refuse | Duty::Fault) => Ok(message),
            _ => Err(self.error(
                CASE,
                line,
                format!("a service may process {file}, so it cannot stand in <before>"),
            )),
        }
    }

    /// The message for a description, checked to break just the rules that the description says it does.
    pub fn injectable(
        &self,
        described: &Described,
        context: &Context,
        needs: &mut BTreeSet<Feature>,
    ) -> Result<Message, CaseError> {
        let error = |line, cause: String| described.error(line, cause);
        let expected = &described.expected;
        let message =
            expected.to_message(context.request.as_ref()).map_err(|found| error(found.line, found.cause))?;
        message
            .headers
            .send_options()
            .validate()
            .map_err(|cause| error(1, format!("it cannot be sent: {cause}")))?;
        let description = self
            .parser
            .parse(expected.role, &message, context)
            .map_err(|limit| error(1, limit.to_string()))?;
        needs.extend(needs::to_receive(&description));
        expected.confirm_findings(&description).map_err(|found| error(found.line, found.cause))?;
        Ok(message)
    }
}
