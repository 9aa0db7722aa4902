//! Fits a case to a deployed service: its address and the user's request take the place of the case's own.

use std::collections::BTreeSet;

use jms::{Body, Destination, DestinationKind, Message};
use party::{Call, Endpoint, Feature};
use reference::{Prepared, ReferenceClient};
use sjmsmdl::binding::{property, setting, unquoted};
use sjmsmdl::rules::{self, Duty, Rule, Subject};
use sjmsmdl::{Content, Context, Description, Envelope, MessageParser, Payload, Role, SoapVersion};

use super::graft::graft;
use crate::corpus::{Case, Requester, Responder, Response, ServiceOutcome, Setup};

/// What is known of the deployed service.
pub struct Fitter<'a> {
    pub parser: MessageParser,
    pub to: &'a Destination,
    /// The user's request, as the reference client sends it.
    pub plain: &'a Message,
    pub envelope: &'a Envelope,
    pub features: &'a BTreeSet<Feature>,
}

/// Whether a case says anything about a service.
pub fn is_about_the_service(case: &Case) -> bool {
    let is_injected = matches!(case.requester, Requester::Injected { .. });
    let binds_it = |party| match party {
        Subject::Service | Subject::Receiver | Subject::Sender => true,
        Subject::Client | Subject::Author => is_injected,
        Subject::Provider => false,
    };
    case.involves(crate::Party::Service) && case.rules.iter().any(|rule| binds_it(rule.party))
}

fn broken(message: &Description<'_>) -> Vec<&'static Rule> {
    message.findings.iter().map(|finding| finding.rule).collect()
}

fn unless(is_so: bool, reason: &str) -> Result<(), String> {
    if is_so { Err(reason.into()) } else { Ok(()) }
}

impl Fitter<'_> {
    /// The case with the messages to inject, or why it cannot apply from outside.
    pub fn fit(&self, mut case: Case) -> Result<Case, String> {
        let Responder::Service { endpoint, setup, answer, at } = case.responder else {
            return Err("it has no service".into());
        };
        let is_elsewhere =
            endpoint.wsdl.is_some() || at.kind.is_topic() || case.rules.contains(&&rules::SERVICE_LISTENS);
        unless(is_elsewhere, "the service would have to be deployed at the case's own address")?;
        unless(case.role == Role::OneWay, "nothing of a one-way exchange shows from outside")?;
        let has_parts =
            [Feature::Swa, Feature::Mtom].iter().any(|feature| case.service_needs.contains(feature));
        unless(has_parts, "it needs an operation with the case's own attachments")?;
        unless(
            answer.is_some_and(|answer| self.is_fault(&answer)),
            "the application would have to fail on demand",
        )?;
        if let Some(feature) = case.service_needs.difference(self.features).next() {
            return Err(format!("the service is not said to have the feature {feature}; --feature says so"));
        }
        let is_on_settings =
            |rule: &&Rule| rule.name.contains("soap-action") || rule.name.contains("target-service");
        let has_incidental_settings =
            matches!(case.requester, Requester::Client { .. }) && !case.rules.iter().any(is_on_settings);
        let (message, before) = match case.requester {
            Requester::Injected { message, before, .. } => (*message, before),
            Requester::Client { call, .. } => (self.produced(&call)?, Vec::new()),
        };
        let reply_to =
            message.headers.reply_to.as_ref().ok_or("with no JMSReplyTo, nothing shows from outside")?;
        unless(!reply_to.kind.is_temporary(), NAMED_REPLY)?;

        let may_be_delivered =
            case.outcomes.iter().any(|outcome| outcome.service != Some(ServiceOutcome::Refuses));
        let own = Own { endpoint: &endpoint, setup: &setup, has_incidental_settings };
        let fitted = self.message(&self.in_our_version(message, endpoint.version)?, own, may_be_delivered)?;
        let before =
            before.iter().map(|message| self.message(message, own, false)).collect::<Result<_, _>>()?;
        for outcome in &mut case.outcomes {
            outcome.client = None;
            if let Some(Response::Like(described)) = &mut outcome.response {
                described.expected.forget_the_application(endpoint.version != self.envelope.version);
            }
        }
        let mut endpoint = endpoint;
        endpoint.version = self.envelope.version;
        let requester =
            Requester::Injected { message: Box::new(fitted), to: self.to.clone(), described: None, before };
        let responder =
            Responder::Service { endpoint, setup: Box::default(), answer: None, at: self.to.clone() };
        Ok(Case { requester, responder, ..case })
    }

    fn is_fault(&self, payload: &Payload) -> bool {
        Content::of(payload, &self.parser.limits)
            .is_ok_and(|content| content.envelope.is_some_and(|it| it.fault.is_some()))
    }

    /// What the reference client makes of a call, with the arguments of its send in the headers.
    fn produced(&self, call: &Call) -> Result<Message, String> {
        let Prepared { reply_to, message, options, .. } = ReferenceClient { parser: self.parser }
            .prepare(call)
            .map_err(|_| "a client sends nothing in it")?;
        unless(reply_to.is_some(), NAMED_REPLY)?;
        let mut message = message.stamp(self.to, options).map_err(|error| error.to_string())?;
        message.headers.reply_to = Some(Destination::new(DestinationKind::TemporaryQueue, "reply"));
        Ok(message)
    }

    fn describe<'m>(&self, message: &'m Message, context: &'m Context) -> Result<Description<'m>, String> {
        let role = Role::implied_by(&message.headers);
        self.parser.parse(role, message, context).map_err(|limit| limit.to_string())
    }

    /// A request that is sound or earns a subcode tests the same in either version, if nothing in it depends on one.
    fn in_our_version(&self, message: Message, version: SoapVersion) -> Result<Message, String> {
        let (ours, nothing) = (self.envelope.version, Context::default());
        if version == ours {
            return Ok(message);
        }
        let described = self.describe(&message, &nothing)?;
        let content_type = message.properties.string(property::CONTENT_TYPE).unwrap_or_default().into_owned();
        let is_neutral = (described.conforms() || described.duty() == Duty::Fault)
            && (content_type.is_empty() || content_type.starts_with(version.media_type()))
            && !content_type.contains("action")
            && described
                .content
                .envelope
                .iter()
                .all(|own| own.version == version && own.child("Header").is_none());
        let foreign = format!("it is for a service that speaks SOAP {version}");
        unless(!is_neutral, &foreign)?;
        let body = described.edited_body(|text| text.replace(version.namespace(), ours.namespace()));
        let mut translated = Message { body, ..message.clone() };
        if let Some(parameters) = content_type.strip_prefix(version.media_type()) {
            translated
                .properties
                .insert(property::CONTENT_TYPE, format!("{}{parameters}", ours.media_type()));
        }
        unless(broken(&self.describe(&translated, &nothing)?) != broken(&described), &foreign)?;
        Ok(translated)
    }

    /// It must break just the rules that it broke before, or it would test something else.
    fn message(&self, message: &Message, own: Own<'_>, may_be_delivered: bool) -> Result<Message, String> {
        let nothing = Context::default();
        let described = self.describe(message, &nothing)?;
        let needs_our_request = may_be_delivered && described.duty() == Duty::Free;
        let body =
            described.edited_body(|text| graft(text, &described, self.envelope).unwrap_or(text.into()));
        let is_grafted = body != message.body
            || described.content.payload().is_some_and(|it| it.envelope == self.envelope.markup());
        let has_envelope = described.content.envelope.is_some() || holds_a_body(&message.body);
        unless(!is_grafted && needs_our_request && has_envelope, "its body has no place for your request")?;

        let mut fitted = Message { body, ..message.clone() };
        self.address(&mut fitted, own.endpoint);
        for names in [
            (setting::SOAP_ACTION, property::SOAP_ACTION),
            (setting::TARGET_SERVICE, property::TARGET_SERVICE),
        ] {
            let is_fitted = self.setting(&mut fitted, own, names);
            unless(
                !is_fitted && needs_our_request,
                &format!("it needs a {}, which --action or the address gives", names.0),
            )?;
        }
        let refitted = self.describe(&fitted, &nothing)?;
        unless(
            broken(&refitted) != broken(&described),
            "with your request and address it would test something else",
        )?;
        // A charset that lacks a character has a reference to it, which is not the same in a name or in CDATA.
        let is_lossy = refitted.content.charset.is_some_and(|charset| !charset.name().starts_with("UTF-"))
            && !self.envelope.markup().is_ascii();
        unless(is_lossy, "its charset may not have the characters of your request")?;
        Ok(fitted)
    }

    fn address(&self, message: &mut Message, own: &Endpoint) {
        let path = own.address.split('?').next().unwrap_or_default();
        let ours = self.plain.properties.string(property::REQUEST_URI).unwrap_or_default();
        let fitted =
            message.properties.string(property::REQUEST_URI).and_then(|uri| match uri.split_once('?') {
                None => (uri == path).then(|| ours.to_string()),
                Some((start, query)) => (start == path)
                    .then(|| format!("{ours}{}{query}", if ours.contains('?') { '&' } else { '?' })),
            });
        fitted.and_then(|uri| message.properties.insert(property::REQUEST_URI, uri));
    }

    /// Puts the service's action or target service where the case has its own, or adds it. False if it has none to put.
    fn setting(&self, message: &mut Message, case: Own<'_>, (name, property): (&str, &str)) -> bool {
        let sent = message.properties.string(property).map(|value| unquoted(&value).to_owned());
        let own = case
            .setup
            .context
            .setting(name)
            .map(|(value, _)| value.into_owned())
            .or(sent.clone())
            .filter(|own| !own.is_empty());
        match (own, self.plain.properties.string(property)) {
            (Some(own), Some(ours)) => {
                for holder in [property, property::CONTENT_TYPE, property::REQUEST_URI] {
                    let value =
                        message.properties.string(holder).map(|value| value.replace(&own, unquoted(&ours)));
                    value
                        .filter(|value| message.properties.string(holder).as_deref() != Some(value))
                        .and_then(|value| message.properties.insert(holder, value));
                }
            }
            (None, Some(ours)) if sent.is_none() => _ = message.properties.insert(property, &*ours),
            (Some(_), None) if case.has_incidental_settings => _ = message.properties.remove(property),
            (Some(_), None) => return false,
            (None, _) => {}
        }
        true
    }
}

const NAMED_REPLY: &str = "it needs a reply destination of its own, and only temporary ones are made";

/// The service as the case has it.
#[derive(Clone, Copy)]
struct Own<'a> {
    endpoint: &'a Endpoint,
    setup: &'a Setup,
    /// Whether its action and target service are no part of what it tests.
    has_incidental_settings: bool,
}

fn holds_a_body(body: &Body) -> bool {
    body.data().is_some_and(|data| data.windows(5).any(|window| window == b"Body>"))
}
