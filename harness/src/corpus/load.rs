//! Puts the files of a directory together into a case, and checks that they agree.

use std::cell::RefCell;
use std::collections::BTreeSet;

use jms::{Bytes, Destination, Message, SendOptions};
use party::{Call, Endpoint, Feature};
use sjmsmdl::binding::property;
use sjmsmdl::source::{Element, Source, SourceError};
use sjmsmdl::{Context, Expected, JmsUri, Limits, MessageParser, Role, Target};

use super::directory::{CASE, ONE_WAY, REQUEST, RESPONSE};
use super::inputs::{Inputs, OutcomeInputs};
use super::{
    Case, CaseDirectory, CaseError, ClientOutcome, Described, Outcome, Requester, Responder, Response, needs,
};
use crate::schema::Schema;

impl CaseDirectory {
    /// Reads the case, and validates it against the schemas and against itself.
    pub fn load(&self, limits: &Limits) -> Result<Case, CaseError> {
        let names = self.names().map_err(|cause| CaseError { file: self.path().into(), line: 1, cause })?;
        let loader = Loader {
            directory: self,
            parser: MessageParser { limits: *limits },
            unread: RefCell::new(names.iter().cloned().collect()),
            names,
        };
        let case = loader.case()?;
        // A misspelt response.xml must not turn into a case that expects nothing.
        match loader
            .unread
            .borrow()
            .iter()
            .find(|name| name.to_lowercase().contains(".xml") && !is_litter(name))
        {
            Some(name) => Err(loader.error(name, 1, "the case does not use this file")),
            None => Ok(case),
        }
    }
}

/// What editors and file managers leave beside a file.
fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#']) || ["~", ".bak", ".orig", ".swp"].iter().any(|ending| name.ends_with(ending))
}

struct Loader<'a> {
    directory: &'a CaseDirectory,
    parser: MessageParser,
    names: Vec<String>,
    unread: RefCell<BTreeSet<String>>,
}

impl Loader<'_> {
    fn case(&self) -> Result<Case, CaseError> {
        let first = match (self.find(REQUEST), self.find(ONE_WAY)) {
            (Some(_), Some(name)) => {
                return Err(self.error(name, 1, "a case has request.xml or one-way.xml, not both"));
            }
            (Some(name), None) => Some(self.described(name, Role::Request)?),
            (None, Some(name)) => Some(self.described(name, Role::OneWay)?),
            (None, None) => None,
        };
        let role = first.as_ref().map_or(Role::Request, |first| first.expected.role);
        let mut inputs = match self.find(CASE) {
            Some(name) => {
                self.parse(name, Schema::Sjmstcl, |root| Inputs::read(root, &self.parser.limits))?
            }
            None => self.implied_inputs(first.as_ref())?,
        };
        let outcomes = self.outcomes(&mut inputs, role)?;
        let (mut client_needs, mut service_needs) =
            (BTreeSet::new(), std::mem::take(&mut inputs.service.needs));
        let replies = self.replies(&inputs, first.as_ref(), &mut client_needs)?;

        let must_refuse = outcomes.iter().all(|outcome| outcome.client == Some(ClientOutcome::Refuses));
        let (requester, responder) = match (inputs.client.take(), first) {
            (Some((client, mut call)), expected) if expected.is_some() || must_refuse => {
                call.one_way = role == Role::OneWay;
                if !outcomes.iter().any(|outcome| outcome.client == Some(ClientOutcome::Refuses)) {
                    self.check_usable(&call, client.line)?;
                }
                let answer = inputs.service.payload.as_ref().and_then(needs::for_payload);
                client_needs.extend(
                    client
                        .needs
                        .iter()
                        .copied()
                        .chain(needs::to_obey(&call))
                        .chain(needs::to_carry(&call))
                        .chain(answer),
                );
                service_needs.extend(needs::to_carry(&call));
                let responder = match self.locate(&inputs, &call.address, client.line) {
                    _ if must_refuse => Responder::Nobody,
                    Ok((at, _)) if !replies.is_empty() => Responder::Injected { replies, at },
                    Ok((at, uri)) => self.service(&mut inputs, role, Some(at), uri.request_uri())?,
                    Err(_) if inputs.service.address.is_some() => {
                        self.service(&mut inputs, role, None, String::new())?
                    }
                    Err(error) => return Err(error),
                };
                (Requester::Client { call: Box::new(call), expected: expected.map(Box::new) }, responder)
            }
            (None, Some(first)) => self.injection(&mut inputs, &first, &mut service_needs)?,
            _ => {
                return Err(self.error(
                    self.find(CASE).or(self.find(RESPONSE)).unwrap_or(CASE),
                    1,
                    "the case has no request.xml or one-way.xml",
                ));
            }
        };
        match &responder {
            Responder::Service { endpoint, answer, .. } => {
                service_needs.extend(
                    needs::for_address(&endpoint.address)
                        .into_iter()
                        .chain(answer.as_ref().and_then(needs::for_payload)),
                );
            }
            _ => service_needs.clear(),
        }
        let Inputs { title, rules, w3c_test, jndi, .. } = inputs;
        let id = self.directory.id().into();
        Ok(Case {
            id,
            title,
            rules,
            w3c_test,
            client_needs,
            service_needs,
            role,
            jndi,
            requester,
            responder,
            outcomes,
        })
    }

    /// The inputs of a directory that has only descriptions.
    fn implied_inputs(&self, first: Option<&Described>) -> Result<Inputs, CaseError> {
        let response = self.find(RESPONSE).map(|name| self.described(name, Role::Response)).transpose()?;
        let descriptions = || response.iter().chain(first).map(|described| &described.expected);
        let mut inputs = Inputs {
            title: "The service is sent the described message".into(),
            rules: first.and_then(|first| first.expected.broken_rules.clone()).unwrap_or_default(),
            version: descriptions().find_map(Expected::soap_version).unwrap_or_default(),
            ..Inputs::default()
        };
        inputs.service.payload = response.and_then(|response| response.expected.content.payload());
        Ok(inputs)
    }

    fn outcomes(&self, inputs: &mut Inputs, role: Role) -> Result<Vec<Outcome>, CaseError> {
        let mut listed = std::mem::take(&mut inputs.outcomes);
        if listed.is_empty() {
            listed.push(OutcomeInputs::default());
        }
        let has_service = inputs.replies.is_empty();
        let outcome = |OutcomeInputs { line, name, client, subcode, service, response }| {
            let refuse = |cause| Err(self.error(CASE, line, cause));
            let is_answered = has_service && role == Role::Request && client != Some(ClientOutcome::Refuses);
            let response = match response.as_deref().or(self.find(RESPONSE).filter(|_| is_answered)) {
                _ if client.is_some() && inputs.client.is_none() => return refuse("the case has no client"),
                _ if !has_service && (service.is_some() || response.is_some()) => {
                    return refuse("the case has no service");
                }
                Some("none") => Some(Response::Silence),
                Some(_) if !is_answered => return refuse("a one-way message has no response"),
                Some(file) => Some(Response::Like(Box::new(self.referred(file, line)?))),
                None => None,
            };
            Ok(Outcome { name, client, subcode, service, response })
        };
        listed.into_iter().map(outcome).collect()
    }

    /// The replies to inject, each tried on a request like the expected one.
    fn replies(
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
            let reply = self.referred(file, *line)?;
            self.injectable(&reply, &Context { request: example(), ..Context::default() }, needs)?;
            Ok(reply)
        };
        inputs.replies.iter().map(reply).collect()
    }

    fn injection(
        &self,
        inputs: &mut Inputs,
        first: &Described,
        needs: &mut BTreeSet<Feature>,
    ) -> Result<(Requester, Responder), CaseError> {
        let configured = inputs.service.address.as_ref().and_then(|address| address.parse().ok());
        let context =
            Context { uri: configured, environment: inputs.service.settings.clone(), ..Context::default() };
        let message = self.injectable(first, &context.for_service(), needs)?;

        // Unless it is told otherwise, the service has the JNDI name that the message knows it by.
        let request_uri =
            message.properties.string(property::REQUEST_URI).and_then(|uri| uri.parse::<JmsUri>().ok());
        let uri = request_uri
            .filter(|uri| uri.variant() == "jndi")
            .map_or("jms:jndi:service".into(), |uri| uri.request_uri());
        let mut to = message.headers.destination.clone();
        if let (None, Ok(Some(Target::Jndi(name)))) =
            (&inputs.service.address, uri.parse().map(|uri: JmsUri| uri.target()))
        {
            let unnamed = Destination::queue(format!("{name}.in"));
            inputs.jndi.entry(name).or_insert(to.clone().unwrap_or(unnamed));
        }
        let responder = self.service(inputs, first.expected.role, to.take(), uri)?;
        let to = responder.destination().cloned().expect("a service has a destination");
        Ok((Requester::Injected { message: Box::new(message), to }, responder))
    }

    /// The service, which must listen where the first message is `sent`, if that is known.
    fn service(
        &self,
        inputs: &mut Inputs,
        role: Role,
        sent: Option<Destination>,
        default_address: String,
    ) -> Result<Responder, CaseError> {
        let service = std::mem::take(&mut inputs.service);
        let mut endpoint = Endpoint::default();
        endpoint.address = service.address.unwrap_or(default_address);
        endpoint.settings = service.settings;
        endpoint.one_way = role == Role::OneWay;
        endpoint.version = inputs.version;
        let (at, _) = self.locate(inputs, &endpoint.address, service.line)?;
        match sent.filter(|sent| *sent != at) {
            Some(sent) => Err(self.error(
                CASE,
                service.line,
                format!("the service listens at {at}, but the message goes to {sent}"),
            )),
            None => Ok(Responder::Service { endpoint, answer: service.payload, at }),
        }
    }

    /// A client may refuse invalid inputs, so a case that has them must allow that.
    fn check_usable(&self, call: &Call, line: usize) -> Result<(), CaseError> {
        let findings = self
            .parser
            .check_uri(&call.address)
            .map_err(|limit| self.error(CASE, line, limit.to_string()))?;
        let in_address =
            findings.into_iter().find(|finding| finding.is_error()).map(|finding| finding.message);
        let context = Context { environment: call.settings.clone(), ..Context::default() };
        match in_address.or(context.send_options().err()) {
            Some(cause) => {
                Err(self.error(CASE, line, format!("{cause}, and no outcome lets the client refuse")))
            }
            None => Ok(()),
        }
    }

    /// Where an address leads.
    fn locate(
        &self,
        inputs: &Inputs,
        address: &str,
        line: usize,
    ) -> Result<(Destination, JmsUri), CaseError> {
        let invalid = |cause: &dyn std::fmt::Display| {
            self.error(CASE, line, format!("the address cannot be used: {cause}"))
        };
        let uri: JmsUri = address.parse().map_err(|cause| invalid(&cause))?;
        let settings = inputs.client.as_ref().map(|(_, call)| call.settings.clone()).unwrap_or_default();
        let context = Context { environment: settings, ..Context::new(uri.clone()) };
        let locate = |target| match target {
            Target::Direct(destination) => Ok(destination),
            Target::Jndi(name) => inputs
                .jndi
                .get(&name)
                .cloned()
                .ok_or_else(|| invalid(&format!("no <jndi> has the name {name:?}"))),
        };
        context.reply_targets().into_iter().try_for_each(|target| locate(target).map(drop))?;
        Ok((locate(uri.target().ok_or_else(|| invalid(&"its variant is not a standard one"))?)?, uri))
    }

    /// The message for a description, checked to break just the rules that the description says it does.
    fn injectable(
        &self,
        described: &Described,
        context: &Context,
        needs: &mut BTreeSet<Feature>,
    ) -> Result<Message, CaseError> {
        let error = |line, cause| CaseError { file: described.file.clone(), line, cause };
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

    /// The response in a file that a line of `case.xml` names.
    fn referred(&self, file: &str, line: usize) -> Result<Described, CaseError> {
        let name =
            self.find(file).ok_or_else(|| self.error(CASE, line, format!("there is no file {file:?}")))?;
        self.described(name, Role::Response)
    }

    fn described(&self, name: &str, role: Role) -> Result<Described, CaseError> {
        let expected = self.parse(name, Schema::Sjmsmdl, |root| match Expected::read(root)? {
            expected if expected.role == role => Ok(expected),
            _ => Err(root.error(format!("the root element of this file must be <{role}>"))),
        })?;
        Ok(Described { file: self.directory.path().join(name), expected })
    }

    /// Our own reader goes first because its messages are the clearer; the schema then has its say.
    fn parse<T>(
        &self,
        name: &str,
        schema: Schema,
        read: impl FnOnce(Element<'_>) -> Result<T, SourceError>,
    ) -> Result<T, CaseError> {
        let bytes = self.read(name).map_err(|cause| self.error(name, 1, cause))?;
        let parsed = Source::parse(&bytes, &self.parser.limits).and_then(|source| {
            let value = read(source.root(&|name| self.read(name)))?;
            schema.validate(&source).map(|()| value)
        });
        parsed.map_err(|SourceError { line, cause }| self.error(name, line, cause))
    }

    fn read(&self, name: &str) -> Result<Bytes, String> {
        let name = name.trim_start_matches("./");
        let name = self.find(name).unwrap_or(name);
        self.unread.borrow_mut().remove(name);
        self.directory.read(name, &self.parser.limits)
    }

    /// The file of this name, in any letter case, as on the systems where many cases are written.
    fn find(&self, name: &str) -> Option<&str> {
        let names = || self.names.iter().map(String::as_str);
        names()
            .find(|found| *found == name)
            .or_else(|| names().find(|found| found.eq_ignore_ascii_case(name)))
    }

    fn error(&self, name: &str, line: usize, cause: impl Into<String>) -> CaseError {
        CaseError {
            file: self.directory.path().join(self.find(name).unwrap_or(name)),
            line: line.max(1),
            cause: cause.into(),
        }
    }
}
