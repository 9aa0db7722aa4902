//! The reference service on a real destination.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use jms::{Destination, Error, Message, Session};
use party::{Application, Endpoint};
use reference::{ReferenceService, server_fault};
use sjmsmdl::{Content, Context, JmsUri, Limits, Payload, Role, SoapVersion};

use super::{Exchange, LiveError, Site};

/// What the application behind the service answers.
#[derive(Clone, Debug, Default)]
pub enum Answers {
    /// The request's own payload.
    #[default]
    Echo,
    /// The content of one of these XML files, by the local name of the first element in the request's Body. The file
    /// [`Answers::DEFAULT`] is for any other.
    Files(BTreeMap<String, jms::Bytes>),
}

/// What to serve, and how.
#[derive(Clone, Debug, Default)]
pub struct Serving {
    /// A `jms:` URI.
    pub address: String,
    /// `None` speaks the version of each request.
    pub version: Option<SoapVersion>,
    /// Whether every message is one-way. Otherwise those with no `JMSReplyTo` are.
    pub one_way: bool,
    /// The application.
    pub answers: Answers,
}

impl Answers {
    /// The name of the answer for a request that has none of its own.
    pub const DEFAULT: &str = "default";

    fn application(&self, version: SoapVersion, limits: Limits) -> Application {
        let Self::Files(files) = self.clone() else { return Arc::new(|request| request) };
        Arc::new(move |request| {
            let envelope = Content::of(&request, &limits).ok().and_then(|content| content.envelope);
            let first = envelope.as_ref().and_then(|envelope| envelope.child("Body")?.first_element_child());
            let name = first.map_or("", |element| element.tag_name().name());
            match files
                .get(name)
                .or(files.get(Self::DEFAULT))
                .map(|file| Payload::read(file, version, &limits))
            {
                Some(Ok((answer, its))) if its == version => answer,
                _ => server_fault(&format!("there is no answer to {name:?} in SOAP {version}"), version),
            }
        })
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
                    request = requests.receive() => request?.ok_or(Error::Refused(format!("the subscription to {at} was ended")))?,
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
        endpoint.one_way = serving.one_way || request.headers.reply_to.is_none();
        let role = if endpoint.one_way { Role::OneWay } else { Role::Request };
        let spoken = || Some(parser.parse(role, request, &nothing).ok()?.content.envelope?.version);
        endpoint.version = serving.version.or_else(spoken).unwrap_or_default();
        let application = serving.answers.application(endpoint.version, parser.limits);
        let response = match (ReferenceService { parser })
            .respond(session, request, &endpoint, &nothing, &application)
            .await
        {
            Ok(response) => response,
            Err(party::Failure::Jms(error @ (Error::Unavailable(_) | Error::Closed))) => return Err(error),
            Err(failure) => return Ok(Err(format!("it could not be answered: {failure}"))),
        };
        Ok(Exchange::check(&parser, role, endpoint.version, request, response.as_ref())
            .map_err(|limit| limit.to_string()))
    }
}
