//! What only a service can get wrong.

use jms::{Body, DeliveryMode, Destination, DestinationKind, Message};
use sjmsmdl::Role;
use sjmsmdl::rules::*;
use sjmsmdl::{Description, SoapVersion};

use super::catalogue::Planter;
use crate::selftest::edits::Edits;
use crate::selftest::twist::{Twist, editing, receiving, replacing, sending, serving};

pub fn plant(bed: &mut Planter<'_>) {
    responses(bed);
    faults(bed);
    checks(bed);
    silence(bed);
}

/// A change to the response that depends on its request.
fn answering(edit: impl Fn(&mut Message, &Message) + Send + Sync + 'static) -> Twist {
    sending(move |call| call.request.iter().for_each(|request| edit(&mut call.message, request)))
}

fn is(request: &Message, test: impl Fn(&Description<'_>) -> bool) -> bool {
    request.is(Role::implied_by(&request.headers), test)
}

fn responses(bed: &mut Planter<'_>) {
    bed.plant(
        "listens-on-a-queue-for-a-topic",
        &SERVICE_LISTENS,
        serving(|endpoint| endpoint.address = endpoint.address.replace("jms:topic:", "jms:jndi:")),
    );
    bed.plant(
        "echoes-the-message-id",
        &RESPONSE_CORRELATION,
        answering(|response, request| response.headers.correlation_id = request.headers.message_id.clone()),
    );
    bed.plant(
        "copies-only-the-correlation-id",
        &RESPONSE_CORRELATION,
        answering(|response, request| {
            response.headers.correlation_id = request.headers.correlation_id.clone()
        }),
    );
    bed.plant(
        "answers-on-its-own-reply-queue",
        &RESPONSE_DESTINATION,
        sending(|call| {
            if !call.to.kind.is_temporary() {
                call.to = Destination::queue("replies.default");
            }
        }),
    );
    bed.plant(
        "rebuilds-a-temporary-queue-from-its-name",
        &RESPONSE_DESTINATION,
        sending(|call| {
            if call.to.kind.is_temporary() {
                call.to.kind = DestinationKind::Queue;
            }
        }),
    );
    bed.plant(
        "always-answers-in-bytes",
        &RESPONSE_MESSAGE_TYPE,
        editing(|message| message.body = Body::Bytes(message.body.data().cloned().unwrap_or_default())),
    );
    bed.plant(
        "always-answers-in-text",
        &RESPONSE_MESSAGE_TYPE,
        editing(|message| {
            if let Some(text) = message.body.data().and_then(|bytes| bytes.clone().try_into().ok()) {
                message.body = Body::Text(Some(text));
            }
        }),
    );
    bed.plant(
        "omits-the-request-uri-on-faults",
        &RESPONSE_REQUEST_URI,
        editing(|message| {
            if message.is_fault() {
                message.unset("requestURI");
            }
        }),
    );
    bed.plant(
        "strips-the-request-uri",
        &RESPONSE_REQUEST_URI,
        editing(|message| message.change("requestURI", |uri| uri.split('?').take(1).collect())),
    );
    bed.plant(
        "always-answers-persistently",
        &RESPONSE_DELIVERY_MODE,
        sending(|call| call.options.delivery_mode = DeliveryMode::Persistent),
    );
    bed.plant("answers-for-ever", &RESPONSE_EXPIRATION, sending(|call| call.options.time_to_live = 0));
    bed.plant(
        "always-answers-in-soap11",
        &RESPONSE_SOAP_VERSION,
        editing(|message| {
            if !message.is_fault()
                && message.replace(SoapVersion::Soap12.namespace(), SoapVersion::Soap11.namespace())
            {
                message.change("contentType", |kind| kind.replace("application/soap+xml", "text/xml"));
            }
        }),
    );
    bed.plant(
        "answers-faults-twice",
        &RESPONSE_SENT,
        sending(|call| call.copies += usize::from(call.message.is_fault())),
    );
    bed.plant(
        "logs-faults-and-sends-nothing",
        &RESPONSE_SENT,
        sending(|call| call.copies -= usize::from(call.message.is_fault())),
    );
    bed.plant(
        "acknowledges-in-place-of-the-answer",
        &PAYLOAD_SENT,
        editing(|message| {
            if !message.is_fault() {
                message.replace("</env:Body>", "<acknowledged/></env:Body>");
            }
        }),
    );
}

fn faults(bed: &mut Planter<'_>) {
    let flagging = |flag: jms::Value| {
        editing(move |message| {
            if message.is_fault() {
                message.set("isFault", flag.clone());
            }
        })
    };
    bed.plant("omits-is-fault", &IS_FAULT, editing(|message| message.unset("isFault")));
    bed.plant("sends-is-fault-as-1", &IS_FAULT_READABLE, flagging(1.into()));
    bed.plant("sends-is-fault-as-a-string", &PROPERTY_TYPE, flagging("true".into()));
    bed.plant(
        "blames-the-receiver",
        &FAULT_CODE_SENDER,
        replacing("env:Sender</env:Value><env:Subcode>", "env:Receiver</env:Value><env:Subcode>"),
    );
    bed.plant("misspells-a-subcode", &FAULT_SUBCODE_KNOWN, replacing("RequestURI</", "RequestUri</"));
    bed.plant(
        "uses-the-draft-namespace",
        &FAULT_REQUIRED,
        replacing("2010/soapjms/", "2008/07/soap/bindings/JMS/"),
    );
    bed.plant(
        "gives-the-wrong-subcode",
        &FAULT_REQUIRED,
        replacing(":contentEncodingNotSupported", ":contentTypeMismatch"),
    );
    bed.plant(
        "puts-the-subcode-inside-detail",
        &FAULT_SUBCODE_PLACE,
        editing(|message| {
            if message.replace(
                "<faultcode>soapjms:",
                "<faultcode>env:Client</faultcode><faultstring/><detail><soapjms:",
            ) {
                message.replace("</faultcode><faultstring>", "/><text>");
                message.replace("</faultstring>", "</text></detail>");
            }
        }),
    );
    for (what, test) in FAULTLESS {
        bed.plant(
            &format!("faults-on-{what}"),
            &FAULT_FOUNDED,
            receiving(move |incoming| {
                let request = &mut incoming.message;
                let (content_type, action) = (request.value("contentType"), request.value("soapAction"));
                if is(request, |found| found.findings.is_empty()) && test(&content_type, &action) {
                    request.set("bindingVersion", "0");
                }
            }),
        );
    }
}

type Test = fn(content_type: &str, action: &str) -> bool;

/// Things that earn no fault.
const FAULTLESS: [(&str, Test); 4] = [
    ("a-media-type-in-capitals", |kind, _| kind.starts_with(char::is_uppercase)),
    ("an-action-parameter-in-soap11", |kind, _| kind.starts_with("text/xml") && kind.contains("action=")),
    ("a-quoted-action-parameter", |kind, _| kind.contains("soap+xml") && kind.contains("action=\"")),
    ("an-action-with-no-parameter", |kind, action| {
        kind.contains("soap+xml") && !kind.contains("action=") && !action.is_empty()
    }),
];

fn checks(bed: &mut Planter<'_>) {
    bed.plant(
        "overlooks-must-understand",
        &DEFECT_REFUSED,
        receiving(|incoming| _ = incoming.message.replace(":mustUnderstand=", ":mayUnderstand=")),
    );
    bed.plant(
        "repeats-the-doctype-of-its-request",
        &ENVELOPE_PLAIN,
        answering(|response, request| {
            if request.holds("<!DOCTYPE") {
                response.replace("<env:Envelope", "<!DOCTYPE Envelope><env:Envelope");
            }
        }),
    );
    bed.plant(
        "overlooks-the-soap-version",
        &DEFECT_REFUSED,
        receiving(|incoming| {
            let version = incoming.version;
            if is(&incoming.message, |found| {
                found.content.envelope.as_ref().is_some_and(|envelope| envelope.version != version)
            }) {
                incoming.accept();
            }
        }),
    );
    bed.plant(
        "reports-success-for-what-it-dropped",
        &DEFECT_REFUSED,
        editing(|message| {
            if message.is_fault() && message.replace("<env:Fault ", "<env:Done ") {
                message.replace("</env:Fault>", "</env:Done>");
                message.unset("isFault");
            }
        }),
    );
    bed.plant(
        "acknowledges-what-it-cannot-use",
        &DEFECT_REFUSED,
        receiving(|incoming| {
            let request = incoming.message.clone();
            let declares_another_charset = request.is_text() && request.holds("UTF-16");
            if declares_another_charset || is(&request, |found| !found.findings.is_empty()) {
                incoming.accept();
                let mut success = std::mem::replace(&mut incoming.message, Message::new(Body::Message));
                success.headers =
                    jms::Headers { correlation_id: request.headers.message_id, ..Default::default() };
                incoming.reaction = request.headers.reply_to.map(|to| (to, success));
            }
        }),
    );
    bed.plant(
        "stops-reading-after-bad-input",
        &PAYLOAD_DELIVERED,
        receiving(|incoming| incoming.goes_deaf = !is(&incoming.message, |found| found.conforms())),
    );
}

fn silence(bed: &mut Planter<'_>) {
    let reacting = |to: Destination| {
        receiving(move |incoming| {
            if incoming.message.headers.reply_to.is_none() {
                let mut reply = Message::text(incoming.version.wrap(""));
                reply.headers.correlation_id = incoming.message.headers.message_id.clone();
                incoming.reaction = Some((to.clone(), reply));
            }
        })
    };
    bed.plant("answers-one-way-messages", &ONE_WAY_SILENCE, reacting(Destination::queue("replies.default")));
    bed.plant(
        "answers-into-the-void",
        &RESPONSE_UNASKED,
        reacting(Destination::new(DestinationKind::TemporaryQueue, "own")),
    );
}
