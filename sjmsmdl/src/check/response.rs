//! Rules on a response, most of which need the request that it answers.

use jms::{Headers, MessageType};

use crate::binding::{self, property};
use crate::rules::{self, Duty, Findings};
use crate::{Description, Fault, Finding, JmsUri, Subcode, mask};

pub fn response(response: &Description<'_>, request: Option<&Description<'_>>, findings: &mut Findings) {
    correlation(&response.message.headers, request.map(|request| &request.message.headers), findings);
    let Some(request) = request else { return };

    if let (Some(found), Some(wanted)) =
        (&response.message.headers.destination, &request.message.headers.reply_to)
        && found != wanted
    {
        findings
            .add(&rules::RESPONSE_DESTINATION, format!("it went to {found}, but JMSReplyTo was {wanted}"));
    }
    if let kinds @ ([MessageType::Bytes, MessageType::Text] | [MessageType::Text, MessageType::Bytes]) =
        [request.message.body.kind(), response.message.body.kind()]
    {
        findings.add(
            &rules::RESPONSE_MESSAGE_TYPE,
            format!("the service answered {} with {}", kinds[0], kinds[1]),
        );
    }
    if let (Some(found), Some(wanted)) = (response.delivery_mode(), request.delivery_mode())
        && found != wanted
    {
        findings.add(
            &rules::RESPONSE_DELIVERY_MODE,
            format!("the request was {wanted}, and the response is {found}"),
        );
    }
    if response.time_to_live() == Some(0) && request.message.headers.expiration.is_some_and(|at| at != 0) {
        findings
            .add(&rules::RESPONSE_EXPIRATION, "the request had a time to live, and the response has none");
    }
    if let Some(wanted) = request.property(property::REQUEST_URI) {
        let found = response.property(property::REQUEST_URI);
        if found.as_ref() != Some(&wanted) {
            let found = found.map_or("absent".into(), |found| format!("{:?}", mask(&found)));
            let message = format!("SOAPJMS_requestURI is {found}, but the request had {:?}", mask(&wanted));
            findings.add(&rules::RESPONSE_REQUEST_URI, message);
        }
    }
    if let Some(envelope) = &response.content.envelope {
        let asked = request.content.envelope.as_ref().map_or(envelope.version, |asked| asked.version);
        if asked != envelope.version && envelope.fault.is_none() {
            let message =
                format!("the request was SOAP {asked}, and the response is SOAP {}", envelope.version);
            findings.add(&rules::RESPONSE_SOAP_VERSION, message);
        }
        fault(response.fault(), request, findings);
    }
}

fn correlation(response: &Headers, request: Option<&Headers>, findings: &mut Findings) {
    let Some(found) = &response.correlation_id else {
        return findings.add(&rules::RESPONSE_CORRELATION, "JMSCorrelationID is absent");
    };
    let Some(request) = request else { return };
    let echoes_message_id = request.message_id.as_ref() == Some(found);
    let message = match (&request.correlation_id, &request.message_id) {
        (Some(wanted), _) if wanted == found => return,
        // Stacks disagree on whether an empty ID is one.
        (Some(wanted), _) if wanted.is_empty() && (echoes_message_id || request.message_id.is_none()) => {
            return;
        }
        (Some(wanted), _) if echoes_message_id => format!(
            "the service has the \"message ID\" habit: it answered with the request's JMSMessageID {found:?}, \
             though the request had the JMSCorrelationID {wanted:?}"
        ),
        (Some(wanted), _) => format!("JMSCorrelationID is {found:?}, but the request's was {wanted:?}"),
        (None, Some(wanted)) if !echoes_message_id => {
            format!("JMSCorrelationID is {found:?}, but the request's JMSMessageID was {wanted:?}")
        }
        (None, _) => return,
    };
    findings.add(&rules::RESPONSE_CORRELATION, message);
}

/// Holds the fault, or its absence, against the defects of the request.
fn fault(fault: Option<&Fault>, request: &Description<'_>, findings: &mut Findings) {
    let subcode = fault.and_then(Fault::binding_subcode);
    // The standard sets no order among defects, and names no subcode for some, so any fault may answer those.
    let any_fault_will_do =
        request.findings.iter().any(|finding| finding.is_error() && finding.rule.subcode.is_none());
    if fault.is_some() && (any_fault_will_do || subcode.is_some_and(|subcode| may_earn(request, subcode))) {
        return;
    }
    // Only the service knows which versions it has, and it may look at the version first.
    if fault.and_then(|fault| fault.code.as_ref()).is_some_and(|code| code.local == "VersionMismatch") {
        return;
    }
    let owed = request.findings.iter().find(|finding| finding.rule.duty == Duty::Fault);
    if let Some(Finding { rule, message }) = owed {
        let answer = match fault.map(|fault| fault.subcode.as_ref()) {
            None => "is no fault".into(),
            Some(None) => "has no subcode".into(),
            Some(Some(other)) => format!("has {}", other.relative_to(binding::NAMESPACE)),
        };
        let wanted = rule.subcode.map(<&str>::from).unwrap_or_default();
        findings.add(
            &rules::FAULT_REQUIRED,
            format!("the request earns {wanted} ({message}), but the response {answer}"),
        );
    } else if let Some(defect) = request.findings.iter().find(|finding| finding.rule.duty == Duty::Refuse) {
        findings.add(
            &rules::DEFECT_REFUSED,
            format!("the response is no fault, though the request is broken: {}", defect.message),
        );
    } else if let Some(subcode) = subcode {
        findings.add(
            &rules::FAULT_FOUNDED,
            format!("the response has {subcode}, but the request has no such defect"),
        );
    }
}

fn may_earn(request: &Description<'_>, subcode: Subcode) -> bool {
    let breaks = |rule| request.findings.iter().any(|finding| finding.rule == rule);
    let is_empty = |name| request.property(name).is_none_or(|value| binding::unquoted(&value).is_empty());
    let uri = || request.property(property::REQUEST_URI)?.parse::<JmsUri>().ok();
    let by_own_reading = match subcode {
        // Only the service knows whether it needs these, or has these options.
        Subcode::MissingSoapAction => is_empty(property::SOAP_ACTION),
        Subcode::MissingTargetService => is_empty(property::TARGET_SERVICE),
        Subcode::MissingRequestUri => is_empty(property::REQUEST_URI),
        Subcode::ContentEncodingNotSupported => request.content.gzip,
        // The standard has the declaration of a text ignored, and yet makes no exception to this fault.
        Subcode::ContentTypeMismatch => request.content.text_labels_differ,
        Subcode::UnsupportedLookupVariant => uri().is_some_and(|uri| uri.variant() != "jndi"),
        // The working group's own test takes an unknown variant for bad syntax.
        Subcode::MalformedRequestUri => breaks(&rules::REQUEST_URI_VARIANT) || breaks(&rules::URI_ENCODING),
        _ => false,
    };
    by_own_reading || request.findings.iter().any(|finding| finding.rule.subcode == Some(subcode))
}
