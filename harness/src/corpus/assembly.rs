//! Puts the files of a directory together into a case, and checks that they agree.

use std::collections::BTreeSet;

use jms::Destination;
use party::Endpoint;
use sjmsmdl::{Context, JmsUri, Limits, Role, Settings, Target};

use super::directory::{CASE, ONE_WAY, REQUEST, RESPONSE};
use super::inputs::{Inputs, OutcomeInputs};
use super::loader::Loader;
use super::{
    Case, CaseDirectory, CaseError, ClientOutcome, Described, Outcome, Placeholders, Requester, Responder,
    Response, ServiceOutcome, Setup, needs,
};
use crate::schema::Schema;

impl CaseDirectory {
    /// Reads the case, and validates it against the schemas and against itself.
    pub fn load(&self, limits: &Limits) -> Result<Case, CaseError> {
        self.load_for(limits, &Placeholders::default())
    }

    pub(crate) fn load_for(&self, limits: &Limits, placeholders: &Placeholders) -> Result<Case, CaseError> {
        let loader = Loader::new(self, limits)?;
        let case = loader.case(placeholders)?;
        loader.check_all_used().map(|()| case)
    }
}

impl Loader<'_> {
    fn case(&self, placeholders: &Placeholders) -> Result<Case, CaseError> {
        let first = match (self.find(REQUEST), self.find(ONE_WAY)) {
            (Some(_), Some(name)) => {
                return Err(self.error(name, 1, "a case has request.xml or one-way.xml, not both"));
            }
            (Some(name), None) => Some(self.described(name, &[Role::Request])?),
            (None, Some(name)) => Some(self.described(name, &[Role::OneWay])?),
            (None, None) if self.find(CASE).is_none() && self.find(RESPONSE).is_none() => {
                self.check_all_used()?;
                None
            }
            (None, None) => None,
        };
        let role = first.as_ref().map_or(Role::Request, |first| first.expected.role);
        let mut inputs = match self.find(CASE) {
            Some(name) => self
                .parse(name, Schema::Sjmstcl, |root| Inputs::read(root, &self.parser.limits, placeholders))?,
            None => self.implied_inputs(first.as_ref())?,
        };
        let (mut client, mut service) = (inputs.client.take(), std::mem::take(&mut inputs.service));
        let first_role = first.as_ref().map(|first| first.expected.role);
        if let Some((client, _)) = &mut client {
            self.set_up(client, &inputs, first_role, &placeholders.client)?;
        }
        self.set_up(&mut service, &inputs, first_role, &placeholders.service)?;
        (inputs.client, inputs.service) = (client, service);
        let outcomes = self.outcomes(&mut inputs, role, first.as_ref())?;
        self.check_service_wsdl(&inputs, &outcomes)?;
        let (mut client_needs, mut service_needs) =
            (BTreeSet::new(), std::mem::take(&mut inputs.service.needs));
        let replies = self.replies(&inputs, first.as_ref(), &mut client_needs)?;

        let must_refuse = outcomes.iter().all(|outcome| outcome.client == Some(ClientOutcome::Refuses));
        let (requester, responder) = match (inputs.client.take(), first) {
            (Some((client, mut call)), expected) if expected.is_some() || must_refuse => {
                call.one_way = role == Role::OneWay;
                call.wsdl = client.wsdl.map(|(input, _)| input);
                expected.iter().try_for_each(Described::check_matchable)?;
                if !outcomes.iter().any(|outcome| outcome.client == Some(ClientOutcome::Refuses)) {
                    self.check_usable(&client.setup, client.line)?;
                }
                let answer = inputs.service.payload.as_ref().and_then(needs::for_payload);
                client_needs.extend(
                    client
                        .needs
                        .iter()
                        .copied()
                        .chain(needs::to_obey(&call))
                        .chain(needs::to_carry(&call, &client.setup))
                        .chain(answer),
                );
                service_needs.extend(needs::to_carry(&call, &client.setup));
                let responder = match self.locate(&inputs, &client.setup, client.line) {
                    _ if must_refuse => Responder::Nobody,
                    Ok((at, _)) if !replies.is_empty() => Responder::Injected { replies, at },
                    Ok((at, uri)) => self.service(&mut inputs, role, Some(at), uri.request_uri())?,
                    Err(_) if inputs.service.setup.address.is_some() => {
                        self.service(&mut inputs, role, None, String::new())?
                    }
                    Err(error) => return Err(error),
                };
                let (call, setup, expected) =
                    (Box::new(call), Box::new(client.setup), expected.map(Box::new));
                (Requester::Client { call, setup, expected }, responder)
            }
            (None, Some(first)) => self.injection(&mut inputs, first, &mut service_needs)?,
            _ => {
                return Err(self.error(
                    self.find(CASE).or(self.find(RESPONSE)).unwrap_or(CASE),
                    1,
                    "the case has no request.xml or one-way.xml",
                ));
            }
        };
        match &responder {
            Responder::Service { setup, answer, .. } => {
                service_needs.extend(
                    setup
                        .address
                        .as_deref()
                        .and_then(needs::for_address)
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

    fn outcomes(
        &self,
        inputs: &mut Inputs,
        role: Role,
        first: Option<&Described>,
    ) -> Result<Vec<Outcome>, CaseError> {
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
                Some(file) => {
                    let mut response = self.referred(file, line, &[Role::Response])?;
                    response.check_matchable()?;
                    first.inspect(|first| response.expected.correlate_with(&first.expected));
                    Some(Response::Like(Box::new(response)))
                }
                None => None,
            };
            Ok(Outcome { name, client, subcode, service, response })
        };
        listed.into_iter().map(outcome).collect()
    }

    /// The service, which must listen where the first message is `sent`, if that is known.
    pub fn service(
        &self,
        inputs: &mut Inputs,
        role: Role,
        sent: Option<Destination>,
        default_address: String,
    ) -> Result<Responder, CaseError> {
        let service = std::mem::take(&mut inputs.service);
        let address = service.setup.listens_at().map_or(default_address, String::from);
        let setup = Box::new(service.setup.at(address));
        let mut endpoint = Box::<Endpoint>::default();
        endpoint.wsdl = service.wsdl.map(|(input, _)| input);
        endpoint.address = setup.address.clone().filter(|_| endpoint.wsdl.is_none()).unwrap_or_default();
        endpoint.settings = setup.context.environment.clone();
        endpoint.one_way = role == Role::OneWay;
        endpoint.version = inputs.version;
        let (at, _) = self.locate(inputs, &setup, service.line)?;
        match sent.filter(|sent| *sent != at) {
            Some(sent) => Err(self.error(
                CASE,
                service.line,
                format!("the service listens at {at}, but the message goes to {sent}"),
            )),
            None => Ok(Responder::Service { endpoint, setup, answer: service.payload, at }),
        }
    }

    /// A client may refuse invalid inputs, so a case that has them must allow that.
    fn check_usable(&self, setup: &Setup, line: usize) -> Result<(), CaseError> {
        let findings = self
            .parser
            .check_uri(setup.address.as_deref().unwrap_or_default())
            .map_err(|limit| self.error(CASE, line, limit.to_string()))?;
        let error = setup.wsdl_error.iter().chain(&findings).find(|finding| finding.is_error());
        let context = Context { environment: setup.context.environment.clone(), ..Context::default() };
        match error.map(|finding| finding.message.clone()).or(context.send_options().err()) {
            Some(cause) => {
                Err(self.error(CASE, line, format!("{cause}, and no outcome lets the client refuse")))
            }
            None => Ok(()),
        }
    }

    /// A service that refuses its WSDL never listens, so nothing else can be asked of it or of a client.
    fn check_service_wsdl(&self, inputs: &Inputs, outcomes: &[Outcome]) -> Result<(), CaseError> {
        let only_refuses = |outcome: &Outcome| {
            outcome.service == Some(ServiceOutcome::Refuses) && outcome.response.is_none()
        };
        match &inputs.service.setup.wsdl_error {
            Some(error) if inputs.client.is_some() || !outcomes.iter().all(only_refuses) => Err(self.error(
                CASE,
                inputs.service.line,
                format!(
                    r#"{}, so the case must have no client, no response, and only service="refuses""#,
                    error.message
                ),
            )),
            _ => Ok(()),
        }
    }

    /// Where an address leads.
    fn locate(
        &self,
        inputs: &Inputs,
        setup: &Setup,
        line: usize,
    ) -> Result<(Destination, JmsUri), CaseError> {
        let invalid = |cause: &dyn std::fmt::Display| {
            self.error(CASE, line, format!("the address cannot be used: {cause}"))
        };
        let uri: JmsUri =
            setup.address.as_deref().unwrap_or_default().parse().map_err(|cause| invalid(&cause))?;
        let context = Context { environment: Settings::default(), ..setup.context.clone() };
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
}
