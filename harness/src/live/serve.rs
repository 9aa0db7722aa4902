//! The reference service on a real destination.

use std::ops::ControlFlow;

use jms::{Destination, Error, Message, Session};
use party::Endpoint;
use reference::ReferenceService;
use sjmsmdl::binding::{property, setting, unquoted};
use sjmsmdl::{Context, JmsUri, Role, SoapVersion, rules};
use wsdl::Operation;

use super::{Answers, Exchange, LiveError, Site};

/// What to serve, and how.
#[derive(Clone, Debug, Default)]
pub struct Serving {
    /// A `jms:` URI.
    pub address: String,
    /// `None` speaks the version of each request.
    pub version: Option<SoapVersion>,
    /// Whether every message is one-way. Otherwise the operation decides, or else `JMSReplyTo`.
    pub one_way: bool,
    /// The WSDL's operations at that address, if there is one.
    pub operations: Vec<Operation>,
    /// The application.
    pub answers: Answers,
}

impl Serving {
    /// What the client was told, and whether the message is one-way. Of the operations, its action chooses first.
    fn terms(&self, request: &Message) -> (Context, bool) {
        let looks_one_way = request.headers.reply_to.is_none();
        let sent = request.properties.string(property::SOAP_ACTION).unwrap_or_default();
        let distance = |Operation { port, one_way }: &&Operation| {
            let action = port
                .settings
                .iter()
                .find(|given| given.name == setting::SOAP_ACTION)
                .map(|given| &*given.value);
            (action.unwrap_or_default() != unquoted(&sent), action.is_some(), *one_way != looks_one_way)
        };
        match self.operations.iter().min_by_key(distance) {
            Some(Operation { port, one_way }) => (port.context(), self.one_way || *one_way),
            None => (
                Context { uri: self.address.parse().ok(), ..Context::default() },
                self.one_way || looks_one_way,
            ),
        }
    }
}

impl Site {
    /// Consumes from the destination until `watch` breaks or `stop` is ready. It blocks, and brings its own runtime.
    ///
    /// `ready` is called once messages can be sent. `watch` gets each exchange, or why a message could not be checked.
    pub fn serve(
        &self,
        serving: &Serving,
        ready: impl FnOnce(&Destination) + Send,
        mut watch: impl FnMut(Result<Exchange, String>) -> ControlFlow<()> + Send,
        stop: impl Future<Output = ()> + Send,
    ) -> Result<(), LiveError> {
        let uri: JmsUri = serving
            .address
            .parse()
            .map_err(|cause| LiveError::Usage(format!("the address is no jms: URI: {cause}")))?;
        let target = uri
            .target()
            .ok_or(LiveError::usage("the address has none of the variants jndi, queue and topic"))?;
        let work = async |session: &dyn Session| {
            let at = self.locate(session, &target).await?;
            let mut requests = session.subscribe(&at).await?;
            ready(&at);
            tokio::pin!(stop);
            loop {
                let request = tokio::select! {
                    biased;
                    () = &mut stop => return Ok(()),
                    request = requests.receive() => request?.ok_or_else(|| Error::ended(&at))?,
                };
                if watch(self.answer(session, serving, &request).await?).is_break() {
                    return Ok(());
                }
            }
        };
        self.with_session(work)
    }

    async fn answer(
        &self,
        session: &dyn Session,
        serving: &Serving,
        request: &Message,
    ) -> Result<Result<Exchange, String>, Error> {
        let (parser, nothing) = (self.parser, Context::default());
        let mut endpoint = Endpoint::default();
        let mut context;
        (context, endpoint.one_way) = serving.terms(request);
        context.jndi.bindings.clone_from(&self.jndi);
        let role = if endpoint.one_way { Role::OneWay } else { Role::Request };
        let spoken =
            parser.parse(role, request, &nothing).ok().and_then(|it| Some(it.content.envelope?.version));
        endpoint.version = serving.version.or(spoken).unwrap_or_default();
        let application = serving.answers.application(endpoint.version, parser.limits);
        let response = match (ReferenceService { parser })
            .respond(session, request, &endpoint, &nothing, &application)
            .await
        {
            Ok(response) => response,
            Err(party::Failure::Jms(error @ (Error::Unavailable(_) | Error::Closed))) => return Err(error),
            Err(failure) => return Ok(Err(format!("it could not be answered: {failure}"))),
        };
        let mut exchange =
            match Exchange::check(&parser, role, endpoint.version, (request, &context), response.as_ref()) {
                Ok(exchange) => exchange,
                Err(limit) => return Ok(Err(limit.to_string())),
            };
        // It has arrived, and the client may know this destination by another name than we do.
        exchange
            .request_findings
            .retain(|found| ![&rules::DESTINATION, &rules::REQUEST_URI_ADDRESS].contains(&found.rule));
        exchange.request_findings.extend(spoken.filter(|spoken| *spoken != endpoint.version).map(|spoken| {
            rules::ENVELOPE_VERSION
                .broken(format!("it is SOAP {spoken}, and the endpoint speaks {}", endpoint.version))
        }));
        Ok(Ok(exchange))
    }
}
