use std::sync::Arc;

use jms::{Body, Headers, Message, SendOptions, Session, async_trait};
use party::{Application, Endpoint, Failure, Feature, Service};
use sjmsmdl::binding::property;
use sjmsmdl::{Context, MessageParser, Packaging, Payload, Role, SoapVersion, rules};

use crate::fault::{Code, Fault, server_fault};
use crate::wire::{Address, compose, locate};

/// The reference responding node. It refuses whatever breaks a MUST, understands no header block, and has
/// every feature.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReferenceService {
    /// What checks each message.
    pub parser: MessageParser,
}

#[async_trait]
impl Service for ReferenceService {
    fn features(&self) -> Vec<Feature> {
        Feature::all()
    }

    async fn serve(
        &self,
        session: Arc<dyn Session>,
        endpoint: &Endpoint,
        application: Application,
    ) -> Result<(), Failure> {
        let address =
            Address::read(&self.parser, &endpoint.address, endpoint.wsdl.as_ref(), &endpoint.settings)?;
        let mut requests =
            session.subscribe(&locate(&*session, &address.context, address.target).await?).await?;
        let context = address.context.for_service();
        while let Some(request) = requests.receive().await? {
            self.respond(&*session, &request, endpoint, &context, &application).await?;
        }
        Ok(())
    }
}

impl ReferenceService {
    /// Handles one message, and gives the response that it sent, if any.
    pub async fn respond(
        &self,
        session: &dyn Session,
        request: &Message,
        endpoint: &Endpoint,
        context: &Context,
        application: &Application,
    ) -> Result<Option<Message>, Failure> {
        let (answer, version) = match self.accept(request, endpoint, context) {
            Ok(payload) => (application(payload), endpoint.version),
            Err((fault, version)) => (fault.payload(version), version),
        };
        let Some(reply_to) = request.headers.reply_to.as_ref().filter(|_| !endpoint.one_way) else {
            return Ok(None);
        };
        match session
            .send(reply_to, self.response(request, &answer, version)?, options(&request.headers))
            .await
        {
            // A client that has gone is no reason to stop serving.
            Err(jms::Error::NoSuchDestination(_)) => Ok(None),
            sent => Ok(Some(sent?)),
        }
    }

    /// The payload for the application, or the fault that the message earns and the version to write it in.
    fn accept(
        &self,
        message: &Message,
        endpoint: &Endpoint,
        context: &Context,
    ) -> Result<Payload, (Fault, SoapVersion)> {
        let fault = |code, reason: &dyn ToString| (Fault::new(code, reason.to_string()), endpoint.version);
        let role = if endpoint.one_way { Role::OneWay } else { Role::Request };
        let request =
            self.parser.parse(role, message, context).map_err(|limit| fault(Code::Sender(None), &limit))?;

        // Of several defects, the one that demands the most is named.
        if let Some(error) =
            request.findings.iter().filter(|found| found.is_error()).rev().max_by_key(|found| found.rule.duty)
        {
            let code = if *error.rule == rules::ENVELOPE_VERSION {
                Code::VersionMismatch
            } else {
                Code::Sender(error.rule.subcode)
            };
            return Err(fault(code, &error.message));
        }
        let (Some(envelope), Some(payload)) = (&request.content.envelope, request.content.payload()) else {
            let subcode = request
                .findings
                .iter()
                .find(|found| found.is_unread_body())
                .and_then(|found| found.rule.subcode);
            return Err(fault(Code::Sender(subcode), &"the body cannot be decoded"));
        };
        if envelope.version != endpoint.version {
            // A SOAP 1.2 node tells a SOAP 1.1 sender in SOAP 1.1, and a SOAP 1.1 node has nothing else.
            let reason = format!("this endpoint speaks SOAP {}", endpoint.version);
            return Err((Fault::new(Code::VersionMismatch, reason), SoapVersion::Soap11));
        }
        match envelope.mandatory_headers().first() {
            Some(block) => {
                Err(fault(Code::MustUnderstand, &format!("the header block {block} is not understood")))
            }
            None => Ok(payload),
        }
    }

    fn response(
        &self,
        request: &Message,
        answer: &Payload,
        version: SoapVersion,
    ) -> Result<Message, Failure> {
        let packaging =
            Packaging { version, text: matches!(request.body, Body::Text(_)), ..Packaging::default() };
        let pack = |payload: &Payload| compose(&self.parser, payload, &packaging, None);
        let packed = pack(answer).or_else(|cause| pack(&server_fault(&cause, version)));
        let mut response = packed.map_err(Failure::Crashed)?;
        response.headers.correlation_id = request.headers.answer_id().map(String::from);
        if let Some(uri) = request.properties.string(property::REQUEST_URI) {
            response.properties.insert(property::REQUEST_URI, &*uri);
        }
        Ok(response)
    }
}

/// A response travels as its request did, and expires with it.
fn options(request: &Headers) -> SendOptions {
    let options = request.send_options();
    SendOptions {
        delivery_mode: options.delivery_mode,
        priority: options.priority.clamp(0, 9),
        time_to_live: request
            .expiration
            .filter(|at| *at != 0)
            .map_or(0, |at| at.saturating_sub(jms::now()).max(1)),
    }
}
