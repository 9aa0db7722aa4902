//! What only a client can get wrong.

use jms::{DeliveryMode, Destination};
use party::Call;
use sjmsmdl::rules::*;
use sjmsmdl::{JmsUri, MessageParser, Role};

use super::catalogue::Planter;
use crate::selftest::edits::Edits;
use crate::selftest::twist::{Twist, calling, editing, looking_up, receiving, sending};

pub fn plant(bed: &mut Planter<'_>) {
    addresses(bed);
    settings(bed);
    request_uri(bed);
    exchanges(bed);
}

/// Takes a setting out of the address and the environment.
fn forget(call: &mut Call, name: &str) {
    call.settings.retain(|found| found != name);
    keep_parameters(call, |parameters| {
        parameters.retain(|parameter| !parameter.starts_with(&format!("{name}=")))
    });
}

fn keep_parameters(call: &mut Call, edit: impl Fn(&mut Vec<&str>)) {
    let Some((base, query)) = call.address.split_once('?') else { return };
    let mut parameters = query.split('&').collect();
    edit(&mut parameters);
    call.address = format!("{base}?{}", parameters.join("&")).trim_end_matches('?').into();
}

fn ignoring(name: &'static str) -> Twist {
    calling(move |call| forget(call, name))
}

fn addresses(bed: &mut Planter<'_>) {
    bed.plant(
        "guesses-at-a-bad-address",
        &ADDRESS_REFUSED,
        calling(|call| {
            let findings = MessageParser::default().check_uri(&call.address).unwrap_or_default();
            if findings.iter().any(|finding| finding.is_error() || *finding.rule == URI_VARIANT) {
                call.address = "jms:queue:guess".into();
            }
        }),
    );
    bed.plant(
        "takes-a-jndi-name-for-a-queue",
        &DESTINATION,
        calling(|call| call.address = call.address.replace("jms:jndi:", "jms:queue:")),
    );
    bed.plant(
        "falls-back-to-a-queue-of-the-jndi-name",
        &ADDRESS_REFUSED,
        calling(|call| call.address = call.address.replace("jms:jndi:orders.", "jms:queue:orders.")),
    );
    bed.plant(
        "sends-to-a-queue-for-a-topic",
        &DESTINATION,
        sending(|call| call.to = Destination::queue(&call.to.name)),
    );
    bed.plant(
        "prefixes-queue-names",
        &DESTINATION,
        calling(|call| call.address = call.address.replace("jms:queue:", "jms:queue:jms.queue.")),
    );
    bed.plant(
        "does-not-decode-the-destination",
        &DESTINATION,
        calling(|call| {
            if let Some(uri) = call
                .address
                .parse::<JmsUri>()
                .ok()
                .filter(|uri| uri.as_str().split('?').next().is_some_and(|base| base.contains('%')))
            {
                call.address = uri.as_str().replace("jms:jndi:", "jms:queue:").replace('%', "%25");
            }
        }),
    );
    bed.plant("looks-up-in-lower-case", &MESSAGE_SENT, looking_up(|(name, _)| *name = name.to_lowercase()));
    bed.plant(
        "fails-on-a-second-reply",
        &PAYLOAD_DELIVERED,
        receiving(|incoming| incoming.must_be_last = true),
    );
    bed.plant("ignores-jndi-settings", &JNDI_ENVIRONMENT, looking_up(|(_, environment)| environment.clear()));
    bed.plant(
        "cannot-read-unknown-parameters",
        &MESSAGE_SENT,
        calling(|call| {
            if call.address.parse::<JmsUri>().is_ok_and(|uri| uri.request_uri().contains('?')) {
                call.address.clear();
            }
        }),
    );
    bed.plant(
        "sends-despite-an-invalid-setting",
        &SETTING_VALID,
        calling(|call| {
            let context = sjmsmdl::Context {
                uri: call.address.parse().ok(),
                environment: call.settings.clone(),
                ..Default::default()
            };
            if context.send_options().is_err() {
                ["priority", "deliveryMode", "timeToLive"].into_iter().for_each(|name| forget(call, name));
            }
        }),
    );
}

fn settings(bed: &mut Planter<'_>) {
    bed.plant(
        "has-priority-0-by-default",
        &DEFAULT_HEADERS,
        calling(|call| {
            if !call.address.contains("priority") && call.settings.get("priority").is_none() {
                _ = call.settings.set("priority", "0");
            }
        }),
    );
    bed.plant("ignores-priority", &PRIORITY_HEADER, ignoring("priority"));
    bed.plant(
        "takes-priority-0-for-none",
        &PRIORITY_HEADER,
        sending(|call| {
            call.options.priority = if call.options.priority == 0 { 4 } else { call.options.priority }
        }),
    );
    bed.plant(
        "takes-the-first-repeat",
        &PRIORITY_HEADER,
        calling(|call| keep_parameters(call, |parameters| parameters.reverse())),
    );
    bed.plant(
        "ignores-delivery-mode",
        &DELIVERY_MODE_HEADER,
        sending(|call| call.options.delivery_mode = DeliveryMode::Persistent),
    );
    bed.plant("ignores-time-to-live", &EXPIRATION_HEADER, ignoring("timeToLive"));
    bed.plant(
        "takes-time-to-live-for-seconds",
        &EXPIRATION_HEADER,
        sending(|call| call.options.time_to_live *= 1000),
    );
    bed.plant(
        "takes-time-to-live-0-for-a-default",
        &EXPIRATION_HEADER,
        calling(|call| call.address = call.address.replace("timeToLive=0", "timeToLive=60000")),
    );
    bed.plant("ignores-reply-to-name", &REPLY_TO_NAME, ignoring("replyToName"));
    bed.plant("ignores-topic-reply-to-name", &TOPIC_REPLY_TO_NAME, ignoring("topicReplyToName"));
    bed.plant("omits-target-service", &TARGET_SERVICE_PRESENT, ignoring("targetService"));
    bed.plant(
        "lower-cases-target-service",
        &TARGET_SERVICE_VALUE,
        editing(|message| message.change("targetService", str::to_lowercase)),
    );
    bed.plant("omits-the-action", &SOAP_ACTION_PRESENT, ignoring("soapAction"));
    bed.plant(
        "sends-the-operation-for-the-action",
        &SOAP_ACTION_VALUE,
        editing(|message| message.change("soapAction", |_| "placeOrder".into())),
    );
    let with_action_parameter = |action: Option<&'static str>| {
        editing(move |message| {
            if message.value("contentType").starts_with("application/soap+xml")
                && message.value("soapAction").is_empty()
            {
                message.change("contentType", |kind| format!(r#"{kind}; action="urn:a""#));
                action.inspect(|action| message.set("soapAction", *action));
            }
        })
    };
    bed.plant("has-two-sources-for-the-action", &SOAP_ACTION_AGREES, with_action_parameter(Some("urn:b")));
    bed.plant("sends-the-action-as-over-http", &SOAP_ACTION_REPEATED, with_action_parameter(None));
}

fn request_uri(bed: &mut Planter<'_>) {
    let adding = |parameters: &'static str| {
        editing(move |message| {
            message.change("requestURI", |uri| {
                format!("{uri}{}{parameters}", if uri.contains('?') { '&' } else { '?' })
            })
        })
    };
    bed.plant(
        "sends-request-iri",
        &REQUEST_URI_PRESENT,
        editing(|message| {
            message.set("requestIRI", message.value("requestURI"));
            message.unset("requestURI");
        }),
    );
    let changing = |old: &'static str, new: &'static str| {
        editing(move |message| message.change("requestURI", |uri| uri.replace(old, new)))
    };
    bed.plant(
        "leaves-the-variant-out-of-the-request-uri",
        &REQUEST_URI_SYNTAX,
        changing("jms:jndi:", "jms:"),
    );
    bed.plant(
        "cuts-the-request-uri-at-a-slash",
        &REQUEST_URI_ADDRESS,
        editing(|message| message.change("requestURI", |uri| uri.split('/').take(1).collect())),
    );
    bed.plant("capitalises-the-variant", &REQUEST_URI_VARIANT, changing("jms:queue:", "jms:Queue:"));
    bed.plant("sends-a-variant-of-its-own", &URI_VARIANT, changing("jms:topic:", "jms:jndi-topic:"));
    bed.plant(
        "sends-the-resolved-name-as-request-uri",
        &REQUEST_URI_ADDRESS,
        sending(|call| {
            call.message.set("requestURI", format!("jms:{}", call.to.to_string().replace("://", ":")))
        }),
    );
    bed.plant(
        "leaves-target-service-in-the-request-uri",
        &REQUEST_URI_TARGET_SERVICE,
        editing(|message| {
            if !message.value("targetService").is_empty() {
                message.change("requestURI", |uri| format!("{uri}?targetService=a"));
            }
        }),
    );
    bed.plant("leaves-priority-in-the-request-uri", &REQUEST_URI_LEFTOVERS, adding("priority=4"));
    bed.plant("leaves-its-password-in-the-request-uri", &URI_SECRET, adding("password=a"));
    bed.plant("leaves-its-own-spelling-in-the-request-uri", &URI_PARAMETER_SPELLING, adding("timeTolive=0"));
    bed.plant("repeats-a-parameter", &URI_REPEATED_PARAMETER, adding("a=1&a=1"));
    bed.plant("does-not-encode-a-parameter", &URI_ENCODING, adding("hosts=(a,b)"));
    bed.plant(
        "writes-delivery-mode-as-a-number",
        &URI_PARAMETER_VALUE,
        sending(|call| {
            if call.options.delivery_mode == DeliveryMode::NonPersistent {
                call.message.change("requestURI", |uri| format!("{uri}?deliveryMode=1"));
            }
        }),
    );
    bed.plant(
        "writes-both-reply-names",
        &URI_ONE_REPLY_NAME,
        editing(|message| {
            if message.headers.reply_to.as_ref().is_some_and(|to| !to.kind.is_temporary()) {
                message.change("requestURI", |uri| format!("{uri}?replyToName=a&topicReplyToName=a"));
            }
        }),
    );
}

fn exchanges(bed: &mut Planter<'_>) {
    bed.plant("omits-reply-to", &REPLY_TO_PRESENT, editing(|message| message.headers.reply_to = None));
    bed.plant(
        "sets-reply-to-on-one-way",
        &ONE_WAY_REPLY_TO,
        editing(|message| _ = message.headers.reply_to.get_or_insert(Destination::queue("replies"))),
    );
    bed.plant(
        "retries-one-way-messages",
        &MESSAGE_SENT,
        sending(|call| call.copies += usize::from(call.message.headers.reply_to.is_none())),
    );
    bed.plant(
        "takes-the-first-reply",
        &RESPONSE_MATCHED,
        receiving(|incoming| {
            let Some(request) = &incoming.request else { return };
            incoming.message.headers.correlation_id = request.headers.answer_id().map(String::from);
        }),
    );
    bed.plant(
        "correlates-only-by-message-id",
        &PAYLOAD_DELIVERED,
        receiving(|incoming| {
            if incoming.request.as_ref().is_some_and(|request| request.headers.correlation_id.is_some()) {
                incoming.message.headers.correlation_id = None;
            }
        }),
    );
    bed.plant(
        "makes-up-a-response-for-one-it-cannot-read",
        &DEFECT_REFUSED,
        receiving(|incoming| {
            if incoming.message.is(Role::Response, |found| found.content.envelope.is_none()) {
                incoming.accept();
            }
        }),
    );
    bed.plant(
        "labels-base64-in-text-as-binary",
        &TEXT_BINARY_PART,
        editing(|message| _ = message.replace("Encoding: base64", "Encoding: binary")),
    );
}
