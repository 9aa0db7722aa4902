//! What the client and the service both do.

use jms::{Destination, Message, Session};
use party::Failure;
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
    pub destination: Destination,
}

impl Address {
    pub async fn open(
        parser: &MessageParser,
        session: &dyn Session,
        address: &str,
        settings: &Settings,
    ) -> Result<Self, Failure> {
        refuse_errors(&parser.check_uri(address).map_err(Failure::refused)?)?;
        let uri: JmsUri = address.parse().map_err(Failure::refused)?;
        let target = uri.target().ok_or_else(|| Failure::Refused {
            subcode: Some(Subcode::UnsupportedLookupVariant),
            reason: format!("the lookup variant {:?} is not supported", uri.variant()),
        })?;
        let context = Context { environment: settings.clone(), ..Context::new(uri.clone()) };
        let destination = locate(session, &context, target).await?;
        Ok(Self { uri, context, destination })
    }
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
