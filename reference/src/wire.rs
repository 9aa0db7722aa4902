//! What the client and the service both do.

use jms::{Destination, Message, Session};
use party::{Failure, WsdlInput};
use sjmsmdl::binding::{self, property};
use sjmsmdl::{Context, Finding, JmsUri, MessageParser, Packaging, Payload, Settings, Subcode, Target};

/// Refuses for the first of these findings that is an error.
pub fn refuse_errors(findings: &[Finding]) -> Result<(), Failure> {
    match findings.iter().find(|finding| finding.is_error()) {
        Some(error) => Err(Failure::Refused { subcode: error.rule.subcode, reason: error.message.clone() }),
        None => Ok(()),
    }
}

/// An address that can be honoured, with the settings that go with it.
pub struct Address {
    pub uri: JmsUri,
    pub context: Context,
    pub target: Target,
}

impl Address {
    pub fn read(
        parser: &MessageParser,
        address: &str,
        wsdl: Option<&WsdlInput>,
        settings: &Settings,
    ) -> Result<Self, Failure> {
        let (address, context) = match wsdl {
            Some(input) => from_wsdl(parser, input)?,
            None => (address.into(), Context::default()),
        };
        refuse_errors(&parser.check_uri(&address).map_err(Failure::refused)?)?;
        let uri: JmsUri = address.parse().map_err(Failure::refused)?;
        let target = uri.target().ok_or_else(|| Failure::Refused {
            subcode: Some(Subcode::UnsupportedLookupVariant),
            reason: format!("the lookup variant {:?} is not supported", uri.variant()),
        })?;
        let context = Context { uri: Some(uri.clone()), environment: settings.clone(), ..context };
        Ok(Self { uri, context, target })
    }
}

/// The address of the port, and its settings.
fn from_wsdl(parser: &MessageParser, input: &WsdlInput) -> Result<(String, Context), Failure> {
    let wsdl = input.open(&parser.limits).map_err(Failure::refused)?;
    if let Some(error) = wsdl.check().map_err(Failure::refused)?.first_error() {
        return Err(Failure::refused(&error.message));
    }
    let port = input.operation(&wsdl).map_err(Failure::refused)?.port;
    Ok((port.address.clone().unwrap_or_default(), port.context()))
}

pub async fn locate(
    session: &dyn Session,
    context: &Context,
    target: Target,
) -> Result<Destination, jms::Error> {
    match target {
        Target::Jndi(name) => session.resolve(&name, &context.jndi_environment()).await,
        Target::Direct(destination) => Ok(destination),
    }
}

/// A message with the body and the properties that every SOAP over JMS message has.
pub fn compose(
    parser: &MessageParser,
    payload: &Payload,
    packaging: &Packaging,
    action: Option<&str>,
) -> Result<Message, String> {
    let (body, content_type) = packaging.pack(payload, action)?;
    let mut message = Message::new(body);
    message.properties.insert(property::BINDING_VERSION, binding::VERSION);
    message.properties.insert(property::CONTENT_TYPE, content_type);
    if packaging.gzip {
        message.properties.insert(property::CONTENT_ENCODING, "gzip");
    }
    if sjmsmdl::Content::of(payload, &parser.limits)?
        .envelope
        .is_some_and(|envelope| envelope.fault.is_some())
    {
        message.properties.insert(property::IS_FAULT, true);
    }
    Ok(message)
}
