//! Rules on a request or one-way message, other than those on its settings.

use std::collections::BTreeSet;

use super::address::{address, is_vendor_variant};
use super::any_message::absent;
use crate::binding::{property, setting, unquoted};
use crate::body::MediaType;
use crate::rules::{self, Findings};
use crate::{Description, JmsUri, Role, SoapVersion};

pub fn request(description: &Description<'_>, media_type: Option<&MediaType<'_>>, findings: &mut Findings) {
    match (description.role, &description.message.headers.reply_to) {
        (Role::Request, None) => findings.add(&rules::REPLY_TO_PRESENT, "JMSReplyTo is absent"),
        (Role::OneWay, Some(to)) => findings.add(&rules::ONE_WAY_REPLY_TO, format!("JMSReplyTo is {to}")),
        _ => {}
    }
    match description.property(property::REQUEST_URI).map(|text| text.parse::<JmsUri>()) {
        None => findings.add(&rules::REQUEST_URI_PRESENT, absent(description.message, property::REQUEST_URI)),
        Some(Err(cause)) => {
            findings.add(&rules::REQUEST_URI_SYNTAX, format!("SOAPJMS_requestURI is no jms: URI: {cause}"))
        }
        Some(Ok(uri)) => request_uri(&uri, description.context.uri.as_ref(), findings),
    }
    let version = description.content.envelope.as_ref().map(|envelope| envelope.version);
    if let Some(action) =
        media_type.and_then(MediaType::action).filter(|_| version == Some(SoapVersion::Soap12))
    {
        match description.property(property::SOAP_ACTION) {
            Some(sent) if unquoted(&sent) != unquoted(&action) => {
                let message =
                    format!("the content type has action {action:?}, but SOAPJMS_soapAction is {sent:?}");
                findings.add(&rules::SOAP_ACTION_AGREES, message);
            }
            // When the context gives the action, its absence is an error, found with the other settings.
            None if !action.is_empty() && description.context.setting(setting::SOAP_ACTION).is_none() => {
                let message =
                    format!("the content type has action {action:?}, but SOAPJMS_soapAction is absent");
                findings.add(&rules::SOAP_ACTION_REPEATED, message);
            }
            _ => {}
        }
    }
}

fn request_uri(uri: &JmsUri, given: Option<&JmsUri>, findings: &mut Findings) {
    let variant = uri.variant();
    // A client that was given the variant, and found the destination, evidently has it.
    let is_known = is_vendor_variant(&variant) || given.is_some_and(|given| given.variant() == variant);
    if uri.target().is_none() && !is_known {
        return findings.add(&rules::REQUEST_URI_VARIANT, format!("{variant:?} is not a lookup variant"));
    }
    if let Some(given) = given.filter(|given| !given.leads_like(uri)) {
        findings.add(
            &rules::REQUEST_URI_ADDRESS,
            format!("SOAPJMS_requestURI is {uri}, but the address is {given}"),
        );
    }
    let mut leftovers: BTreeSet<_> =
        uri.parameters().map(|(name, _)| name).filter(|name| setting::is_standard(name)).collect();
    if leftovers.remove(setting::TARGET_SERVICE) {
        findings.add(&rules::REQUEST_URI_TARGET_SERVICE, "SOAPJMS_requestURI has a targetService parameter");
    }
    if !leftovers.is_empty() {
        let names = Vec::from_iter(leftovers).join(", ");
        findings.add(&rules::REQUEST_URI_LEFTOVERS, format!("SOAPJMS_requestURI still has {names}"));
    }
    address(uri, findings);
}
