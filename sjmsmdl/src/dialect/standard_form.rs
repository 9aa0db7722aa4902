//! What a dialect's address or message would be in the standard.

use jms::Message;

use crate::binding::{VERSION, property, setting};
use crate::{Dialect, JmsUri, mask};

/// The parameters of dialects that the standard has under another name.
const PARAMETERS: [(&str, &str); 8] = [
    ("transport.jms.ConnectionFactoryJNDIName", setting::JNDI_CONNECTION_FACTORY_NAME),
    ("transport.jms.ReplyDestination", setting::REPLY_TO_NAME),
    ("java.naming.factory.initial", setting::JNDI_INITIAL_CONTEXT_FACTORY),
    ("java.naming.provider.url", setting::JNDI_URL),
    ("connectionFactory", setting::JNDI_CONNECTION_FACTORY_NAME),
    ("initialContextFactory", setting::JNDI_INITIAL_CONTEXT_FACTORY),
    ("jndiProviderURL", setting::JNDI_URL),
    ("replyDestination", setting::REPLY_TO_NAME),
];

/// Likewise, their properties.
const PROPERTIES: [(&str, &str); 8] = [
    ("contentType", property::CONTENT_TYPE),
    ("Content_Type", property::CONTENT_TYPE),
    ("endpointURL", property::REQUEST_URI),
    ("SOAPJMS_requestIRI", property::REQUEST_URI),
    ("SoapAction", property::SOAP_ACTION),
    ("SOAPAction", property::SOAP_ACTION),
    ("soapAction", property::SOAP_ACTION),
    ("targetService", property::TARGET_SERVICE),
];

impl Dialect {
    /// The standard's form of an address in a dialect, where it has one. Passwords are masked.
    pub fn standard_uri(uri: &str) -> Option<String> {
        let (path, query) = uri.split_once('?').unwrap_or((uri, ""));
        let given = Vec::from_iter(
            query.split('&').filter_map(|pair| pair.trim_start_matches("amp;").split_once('=')),
        );
        let (variant, name) = match Self::of_uri(uri)? {
            Self::SpringWs => ("queue", path.get("jms:".len()..)?),
            Self::Axis2 => ("jndi", path.get("jms:/".len()..)?),
            Self::Ibm => ("jndi", given.iter().find(|(name, _)| *name == "destination")?.1),
            _ => return None,
        };
        let renamed = given.iter().filter(|(name, _)| *name != "destination").map(|&(name, value)| {
            let value = match (name, value.parse::<jms::DeliveryMode>()) {
                (setting::DELIVERY_MODE, Ok(mode)) => &mode.to_string(),
                _ => value,
            };
            match PARAMETERS.iter().find(|(theirs, _)| *theirs == name) {
                Some((_, ours)) => format!("{ours}={value}"),
                None if name.starts_with("java.naming.") => format!("{}{name}={value}", setting::JNDI_PREFIX),
                None => format!("{name}={value}"),
            }
        });
        let standard = format!("jms:{variant}:{name}?{}", Vec::from_iter(renamed).join("&"));
        Some(mask(standard.trim_end_matches('?').parse::<JmsUri>().ok()?.as_str()).into())
    }

    /// The properties that a message in a dialect must be given, each as a line for people.
    pub fn standard_properties(message: &Message) -> Vec<String> {
        let value = |name: &str| message.properties.string(name);
        let standing_for = |ours: &str| {
            PROPERTIES.iter().filter(|pair| pair.1 == ours).find_map(|pair| Some((pair.0, value(pair.0)?)))
        };
        let line = |name: &str| match (value(name), standing_for(name), name) {
            (Some(uri), _, property::REQUEST_URI) if Self::of_uri(&uri).is_some() => {
                Some(format!("{name} = {}", request_uri(&uri)))
            }
            (Some(_), ..) => None,
            (None, Some((theirs, uri)), property::REQUEST_URI) => {
                Some(format!("{name} = {}   in place of {theirs}", request_uri(&uri)))
            }
            (None, Some((theirs, value)), _) => {
                Some(format!("{name} = {}   in place of {theirs}", mask(&value)))
            }
            (None, None, property::BINDING_VERSION) => Some(format!("{name} = {VERSION}")),
            (None, None, property::CONTENT_TYPE) => Some(format!("{name} = the media type of the body")),
            (None, None, property::REQUEST_URI) => Some(format!("{name} = {}", request_uri(""))),
            _ => None,
        };
        property::STRINGS.into_iter().filter_map(line).collect()
    }
}

fn request_uri(theirs: &str) -> String {
    let standard = Dialect::standard_uri(theirs).unwrap_or(theirs.into()).parse::<JmsUri>();
    standard.map_or("the address, such as jms:jndi:NAME".into(), |uri| mask(&uri.request_uri()).into())
}
