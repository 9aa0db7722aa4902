//! Rules that hold whatever the role of the message.

use jms::{Message, Value, is_property_name};

use crate::Description;
use crate::binding::{self, property};
use crate::body::MediaType;
use crate::rules::{self, Findings};
use crate::spelling::near_miss;

/// Checks `SOAPJMS_contentType`, and returns it if it can be read.
pub fn content_type<'a>(
    message: &Message,
    text: Option<&'a str>,
    findings: &mut Findings,
) -> Option<MediaType<'a>> {
    let Some(text) = text else {
        findings.add(&rules::CONTENT_TYPE_PRESENT, absent(message, property::CONTENT_TYPE));
        return None;
    };
    let unreadable =
        |cause: &&str| findings.add(&rules::CONTENT_TYPE, format!("{text:?} is no media type: {cause}"));
    let media_type = MediaType::parse(text).inspect_err(unreadable).ok()?;
    if let Some(name) = media_type.unquoted {
        findings.add(&rules::CONTENT_TYPE_QUOTING, format!("the value of {name} needs quotes"));
    }
    Some(media_type)
}

/// Says that a property is absent, and names one that seems to stand in its place.
pub fn absent(message: &Message, name: &str) -> String {
    let short_name = name.trim_start_matches("SOAPJMS_");
    let mut others = message.properties.iter().map(|(other, _)| other).filter(|other| *other != name);
    match others.find(|other| near_miss(other, [name, short_name]).is_some()) {
        Some(other @ "SOAPJMS_requestIRI") => {
            format!("{name} is absent; {other} is its name in the 2007 submission")
        }
        Some(other) => format!("{name} is absent; {other:?} does not stand for it"),
        None => format!("{name} is absent"),
    }
}

pub fn any_message(description: &Description<'_>, findings: &mut Findings) {
    match description.property(property::BINDING_VERSION).as_deref() {
        Some(binding::VERSION) => {}
        Some(other) => findings.add(&rules::BINDING_VERSION, format!("SOAPJMS_bindingVersion is {other:?}")),
        None => findings
            .add(&rules::BINDING_VERSION_PRESENT, absent(description.message, property::BINDING_VERSION)),
    }
    for (name, value) in description.message.properties.iter() {
        if !matches!(value, Value::String(_) | Value::Null) && property::STRINGS.contains(&name) {
            findings.add(&rules::PROPERTY_TYPE, format!("{name} is of type {}, not string", value.kind()));
        }
        if !is_property_name(name) {
            findings.add(&rules::PROPERTY_NAME, format!("{name:?} is not a JMS property name"));
        }
        if let Some(meant) =
            meant_property(name).filter(|meant| description.message.properties.get(meant).is_none())
        {
            findings.add(&rules::PROPERTY_SPELLING, format!("{name:?} is ignored; did you mean {meant:?}?"));
        }
    }
    if let Some(priority) = description.priority().filter(|priority| !(0..=9).contains(priority)) {
        findings.add(&rules::PRIORITY_RANGE, format!("JMSPriority is {priority}"));
    }
    is_fault(description, findings);
    stamps(description, findings);
}

/// The optional property that a name stands for. A required one is named where it is found absent.
fn meant_property(name: &str) -> Option<&'static str> {
    const OPTIONAL: [&str; 4] =
        [property::CONTENT_ENCODING, property::IS_FAULT, property::SOAP_ACTION, property::TARGET_SERVICE];
    if name == property::IS_FAULT || property::STRINGS.contains(&name) || jms::is_provider_property(name) {
        return None;
    }
    let bare = name.replace(['_', '-'], "");
    let is_unprefixed = |meant: &&str| meant["SOAPJMS_".len()..].eq_ignore_ascii_case(&bare);
    near_miss(name, OPTIONAL).or_else(|| OPTIONAL.into_iter().find(is_unprefixed))
}

fn is_fault(description: &Description<'_>, findings: &mut Findings) {
    let properties = &description.message.properties;
    if let Some(Value::String(text)) = properties.get(property::IS_FAULT) {
        findings.add(&rules::PROPERTY_TYPE, format!("SOAPJMS_isFault is the string {text:?}, not a boolean"));
    }
    match (properties.boolean(property::IS_FAULT), &description.content.envelope) {
        (Err(cause), _) => {
            findings.add(&rules::IS_FAULT_READABLE, format!("SOAPJMS_isFault is a number, and {cause}"))
        }
        (Ok(true), Some(envelope)) if envelope.fault.is_none() => {
            findings.add(&rules::IS_FAULT, "SOAPJMS_isFault is true, but the envelope holds no fault");
        }
        (Ok(false), Some(envelope)) if envelope.fault.is_some() => {
            findings.add(&rules::IS_FAULT, "the envelope holds a fault, but SOAPJMS_isFault is not true");
        }
        _ => {}
    }
}

fn stamps(description: &Description<'_>, findings: &mut Findings) {
    let (Some(send), headers) = (description.context.send, &description.message.headers) else { return };
    if let Some(mode) = headers.delivery_mode.filter(|mode| *mode != send.delivery_mode) {
        findings.add(
            &rules::SEND_STAMPS,
            format!("send was given {}, and set JMSDeliveryMode {mode}", send.delivery_mode),
        );
    }
    if let Some(priority) = headers.priority.filter(|priority| *priority != send.priority) {
        findings.add(
            &rules::SEND_STAMPS,
            format!("send was given priority {}, and set JMSPriority {priority}", send.priority),
        );
    }
    if let Some(expiration) = headers.expiration.filter(|_| !headers.allow_time_to_live(send.time_to_live)) {
        let message = format!(
            "send was given a time to live of {}, and set JMSExpiration {expiration}",
            send.time_to_live
        );
        findings.add(&rules::SEND_STAMPS, message);
    }
}
