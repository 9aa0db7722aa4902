//! What a provider can get wrong.

use jms::{Body, Message, Value, ValueType};
use sjmsmdl::rules::*;

use super::catalogue::Planter;
use crate::selftest::edits::Edits;
use crate::selftest::twist::{Twist, receiving, sending};

fn delivering(edit: impl Fn(&mut Message) + Send + Sync + 'static) -> Twist {
    receiving(move |incoming| edit(&mut incoming.message))
}

/// Delivers each property as `convert` gives it, or not at all.
fn converting(convert: fn(&Value) -> Option<Value>) -> Twist {
    delivering(move |message| {
        for (name, value) in std::mem::take(&mut message.properties).iter() {
            convert(value).map(|value| message.properties.insert(name, value));
        }
    })
}

pub fn plant(bed: &mut Planter<'_>) {
    bed.plant("drops-the-action", &PROVIDER_FIDELITY, delivering(|message| message.unset("soapAction")));
    bed.plant(
        "drops-empty-and-null-properties",
        &PROVIDER_FIDELITY,
        converting(|value| value.as_string().is_some_and(|text| !text.is_empty()).then(|| value.clone())),
    );
    bed.plant(
        "turns-properties-into-strings",
        &PROVIDER_FIDELITY,
        converting(|value| value.read_as(ValueType::String).ok()),
    );
    bed.plant("drops-jms-type", &PROVIDER_FIDELITY, delivering(|message| message.headers.jms_type = None));
    bed.plant(
        "turns-text-into-bytes",
        &PROVIDER_FIDELITY,
        delivering(|message| {
            if let Body::Text(Some(text)) = &message.body {
                message.body = Body::Bytes(text.as_bytes().clone());
            }
        }),
    );
    bed.plant(
        "passes-bytes-through-a-string",
        &PROVIDER_FIDELITY,
        delivering(|message| message.map_bytes(|bytes| String::from_utf8_lossy(bytes).into_owned().into())),
    );
    bed.plant(
        "restarts-the-time-to-live",
        &PROVIDER_FIDELITY,
        delivering(|message| {
            message.headers.expiration =
                message.headers.expiration.map(|at| if at == 0 { 0 } else { at + 1 });
        }),
    );
    bed.plant("has-no-priorities", &SEND_STAMPS, sending(|call| call.options.priority = 4));
    bed.plant("has-no-expiry", &SEND_STAMPS, sending(|call| call.options.time_to_live = 0));
    bed.plant(
        "doubles-what-goes-to-a-topic",
        &PROVIDER_DELIVERY,
        sending(|call| call.copies += usize::from(call.to.kind.is_topic())),
    );
    bed.plant(
        "loses-one-way-text",
        &PROVIDER_DELIVERY,
        sending(|call| {
            call.copies -= usize::from(
                call.message.is_text()
                    && call.message.headers.reply_to.is_none()
                    && call.message.headers.correlation_id.is_none(),
            )
        }),
    );
}
