//! Reads `case.xml` as it stands, without holding it against the files beside it.

use std::collections::{BTreeMap, BTreeSet};

use jms::{Destination, MessageType};
use party::{Call, Feature, JndiProvider, WsdlInput};
use sjmsmdl::source::{Element, SourceError, direct_text, trim};
use sjmsmdl::{Content, Limits, Payload, Rule, SoapVersion, Subcode, rules, unknown_name};

use super::placeholders::fill;
use super::{ClientOutcome, Placeholders, ServiceOutcome, Setup};

/// What a `case.xml` says. The default is that of a directory without one.
#[derive(Default)]
pub struct Inputs {
    pub title: String,
    pub rules: Vec<&'static Rule>,
    pub w3c_test: Option<String>,
    pub version: SoapVersion,
    pub jndi: BTreeMap<String, Destination>,
    pub client: Option<(PartyInputs, Call)>,
    pub service: PartyInputs,
    /// The files of the injected replies, with the lines that name them.
    pub replies: Vec<(String, usize)>,
    /// Likewise, the messages to inject ahead of the first one.
    pub before: Vec<(String, usize)>,
    pub outcomes: Vec<OutcomeInputs>,
}

/// What `client` and `service` have in common.
#[derive(Default)]
pub struct PartyInputs {
    pub line: usize,
    pub needs: BTreeSet<Feature>,
    pub setup: Setup,
    /// With its line. It has no files yet.
    pub wsdl: Option<(WsdlInput, usize)>,
    pub payload: Option<Payload>,
}

#[derive(Default)]
pub struct OutcomeInputs {
    pub line: usize,
    pub name: Option<String>,
    pub client: Option<ClientOutcome>,
    pub subcode: Option<Subcode>,
    pub service: Option<ServiceOutcome>,
    pub response: Option<String>,
}

const SHARED_INPUTS: [&str; 4] = ["address", "wsdl", "envelope", "payload"];
const CLIENT_INPUTS: [&str; 4] = ["correlation-id", "type", "charset", "content-coding"];

impl Inputs {
    pub fn read(
        root: Element<'_>,
        limits: &Limits,
        placeholders: &Placeholders,
    ) -> Result<Self, SourceError> {
        if root.name() != "case" {
            return Err(root.error("the root element must be <case>"));
        }
        root.expect_version("SJMSTCL")?;
        let single = ["title", "note", "w3c-test", "soap-version", "client", "service"];
        let children = root.children(&single, &["rule", "jndi", "before", "inject", "outcome"])?;
        let required = |name| {
            children
                .iter()
                .copied()
                .find(|child| child.name() == name)
                .ok_or_else(|| root.error(format!("<{name}> is missing")))
        };
        let version = required("soap-version")?;
        required("rule")?;
        let mut inputs = Self {
            title: required("title")?.word()?.split_whitespace().collect::<Vec<_>>().join(" "),
            version: version.choose("SOAP version", &version.word()?)?,
            ..Self::default()
        };
        for &child in &children {
            match child.name() {
                "rule" => inputs.rules.push(rules::find(&child.word()?).map_err(|cause| child.error(cause))?),
                "w3c-test" => inputs.w3c_test = Some(child.word()?),
                "jndi" => inputs.bind(child)?,
                "client" => {
                    inputs.client = Some(client(child, inputs.version, limits, &placeholders.client)?)
                }
                "service" => {
                    inputs.service = party(child, &[], inputs.version, limits, &placeholders.service)?
                }
                "inject" if required("service").is_ok() || required("client").is_err() => {
                    return Err(child.error("it answers a <client>, in place of a <service>"));
                }
                "inject" => inputs.replies.push((child.allow(&["file"])?.required("file")?, child.line())),
                "before" if required("client").is_ok() => {
                    return Err(child.error("it goes with an injected message, not with a <client>"));
                }
                "before" => inputs.before.push((child.allow(&["file"])?.required("file")?, child.line())),
                "outcome" => inputs.outcomes.push(outcome(child)?),
                _ => {}
            }
        }
        Ok(inputs)
    }

    fn bind(&mut self, element: Element<'_>) -> Result<(), SourceError> {
        let name = element.allow(&["name"])?.required("name")?;
        let destination: Destination =
            element.text()?.trim().parse().map_err(|cause| element.error(cause))?;
        if destination.name == name {
            return Err(element.error(
                "the name must differ from the destination's, or a party that skips JNDI would pass",
            ));
        }
        match self.jndi.insert(name, destination) {
            Some(_) => Err(element.error("the name is bound twice")),
            None => Ok(()),
        }
    }
}

fn party(
    element: Element<'_>,
    own_inputs: &[&str],
    version: SoapVersion,
    limits: &Limits,
    jndi: &JndiProvider,
) -> Result<PartyInputs, SourceError> {
    let needs = element.allow(&["needs"])?.attribute("needs")?.unwrap_or_default();
    let needs =
        needs.split_whitespace().map(|name| element.choose("feature", name)).collect::<Result<_, _>>()?;
    let mut inputs = PartyInputs { line: element.line(), needs, ..PartyInputs::default() };
    let mut attachments = Vec::new();
    for child in element.children(&[&SHARED_INPUTS, own_inputs].concat(), &["setting", "attachment"])? {
        match child.name() {
            "address" | "wsdl" if inputs.setup.address.is_some() || inputs.wsdl.is_some() => {
                return Err(child.error("give an address or a WSDL, not both"));
            }
            "address" => {
                inputs.setup =
                    inputs.setup.at(fill(&child.word()?, jndi, true).map_err(|cause| child.error(cause))?)
            }
            "wsdl" => inputs.wsdl = Some((wsdl(child)?, child.line())),
            "setting" => {
                let name = child.allow(&["name"])?.required("name")?;
                let settings = &mut inputs.setup.context.environment;
                if settings.get(&name).is_some() {
                    return Err(child.error(format!("{name:?} is given twice")));
                }
                let value = fill(child.text()?.trim(), jndi, false);
                value.and_then(|value| settings.set(&name, value)).map_err(|cause| child.error(cause))?;
            }
            "attachment" => attachments.push(child.attachment()?),
            "envelope" | "payload" => {
                let payload = Payload::new(child.envelope(Some(version))?);
                let content = Content::of(&payload, limits)
                    .map_err(|cause| child.error(format!("this is no SOAP envelope ({cause})")))?;
                let loose =
                    content.envelope.as_ref().and_then(|envelope| envelope.child("Body")).map(direct_text);
                if let Some(first) = loose.and_then(|text| trim(&text).chars().next()) {
                    return Err(
                        child.error(format!("no party can send text, here {first:?}, directly in the Body"))
                    );
                }
                if content.envelope.is_some_and(|envelope| envelope.version != version) {
                    return Err(
                        child.error(format!("the case is for SOAP {version}, and this envelope is not"))
                    );
                }
                if inputs.payload.replace(payload).is_some() {
                    return Err(child.error("give an envelope or a payload, not both"));
                }
            }
            _ => {}
        }
    }
    match &mut inputs.payload {
        Some(payload) => payload.attachments = attachments,
        None if attachments.is_empty() => {}
        None => return Err(element.error("attachments need a <payload> or an <envelope>")),
    }
    Ok(inputs)
}

fn wsdl(element: Element<'_>) -> Result<WsdlInput, SourceError> {
    element.allow(&["file", "service", "port", "operation"])?.children(&[], &[])?;
    let service = element.required("service")?;
    let (namespace, service) = (service.strip_prefix('{').and_then(|rest| rest.split_once('}')))
        .ok_or_else(|| element.error("write the service as {namespace}name"))?;
    let mut input = WsdlInput::default();
    input.file =
        element.attribute("file")?.as_deref().unwrap_or("service.wsdl").trim_start_matches("./").into();
    (input.namespace, input.service) = (namespace.into(), service.into());
    (input.port, input.operation) = (element.required("port")?, element.required("operation")?);
    Ok(input)
}

fn client(
    element: Element<'_>,
    version: SoapVersion,
    limits: &Limits,
    jndi: &JndiProvider,
) -> Result<(PartyInputs, Call), SourceError> {
    let mut inputs = party(element, &CLIENT_INPUTS, version, limits, jndi)?;
    let mut call = Call::default();
    call.version = version;
    match &inputs.setup.address {
        Some(address) => call.address.clone_from(address),
        None if inputs.wsdl.is_some() => {}
        None => return Err(element.error("<address> or <wsdl> is missing")),
    }
    call.payload =
        inputs.payload.take().ok_or_else(|| element.error("<payload> or <envelope> is missing"))?;
    call.settings = inputs.setup.context.environment.clone();
    for child in element.named(&CLIENT_INPUTS) {
        match (child.name(), &*child.word()?) {
            ("correlation-id", id) => call.correlation_id = Some(id.into()),
            ("charset", name) => call.charset = Some(name.parse().map_err(|cause| child.error(cause))?),
            ("type", "bytes") => call.message_type = Some(MessageType::Bytes),
            ("type", "text") => call.message_type = Some(MessageType::Text),
            ("type", other) => return Err(child.error(unknown_name("type", other, &["bytes", "text"]))),
            (_, "gzip") => call.gzip = true,
            (_, other) => return Err(child.error(unknown_name("content coding", other, &["gzip"]))),
        }
    }
    if call.gzip && call.message_type == Some(MessageType::Text) {
        return Err(element.error("a TextMessage cannot hold gzip"));
    }
    Ok((inputs, call))
}

fn outcome(element: Element<'_>) -> Result<OutcomeInputs, SourceError> {
    fn choice<T: std::str::FromStr + strum::VariantNames>(
        element: Element<'_>,
        name: &str,
    ) -> Result<Option<T>, SourceError> {
        element.attribute(name)?.map(|value| element.choose(&format!("{name} value"), &value)).transpose()
    }
    element.allow(&["name", "client", "subcode", "service", "response"])?.children(&[], &[])?;
    let outcome = OutcomeInputs {
        line: element.line(),
        name: element.attribute("name")?,
        client: choice(element, "client")?,
        subcode: choice(element, "subcode")?,
        service: choice(element, "service")?,
        response: element.attribute("response")?,
    };
    match outcome.client == Some(ClientOutcome::Refuses) {
        false if outcome.subcode.is_some() => Err(element
            .error(r#"subcode goes with client="refuses"; a service's subcode belongs in its response"#)),
        true if outcome.service.is_some() || outcome.response.is_some() => {
            Err(element.error("a client that refuses sends nothing, so there is no service or response"))
        }
        _ => Ok(outcome),
    }
}
