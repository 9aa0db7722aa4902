//! AMQP's four types of ID, as the strings of JMS.

use fe2o3_amqp::types::messaging::MessageId;
use jms::Error;

const UUID: &str = "ID:AMQP_UUID:";
const ULONG: &str = "ID:AMQP_ULONG:";
const BINARY: &str = "ID:AMQP_BINARY:";
/// Before a string that would pass for one of the other forms.
const STRING: &str = "ID:AMQP_STRING:";
/// Before a message ID that does not start with `ID:`.
const NO_PREFIX: &str = "ID:AMQP_NO_PREFIX:";

pub fn correlation_id(id: MessageId) -> String {
    match id {
        MessageId::Uuid(id) => format!("{UUID}{}", uuid::Uuid::from_bytes(id.into_inner())),
        MessageId::Ulong(number) => format!("{ULONG}{number}"),
        MessageId::Binary(bytes) => format!("{BINARY}{}", hex::encode_upper(bytes)),
        MessageId::String(text)
            if [UUID, ULONG, BINARY, STRING, NO_PREFIX].iter().any(|form| text.starts_with(form)) =>
        {
            format!("{STRING}{text}")
        }
        MessageId::String(text) => text,
    }
}

pub fn message_id(id: MessageId) -> String {
    let text = correlation_id(id);
    if text.starts_with("ID:") { text } else { format!("{NO_PREFIX}{text}") }
}

/// The reverse, so that a message ID which is copied into a correlation ID gets its type back.
pub fn on_the_wire(text: &str) -> Result<MessageId, Error> {
    let id = if let Some(rest) = text.strip_prefix(UUID) {
        uuid::Uuid::parse_str(rest).ok().map(|id| MessageId::Uuid(id.into_bytes().into()))
    } else if let Some(rest) = text.strip_prefix(ULONG) {
        rest.parse().ok().map(MessageId::Ulong)
    } else if let Some(rest) = text.strip_prefix(BINARY) {
        hex::decode(rest).ok().map(|bytes| MessageId::Binary(bytes.into()))
    } else {
        Some(MessageId::String(
            text.strip_prefix(STRING).or(text.strip_prefix(NO_PREFIX)).unwrap_or(text).into(),
        ))
    };
    id.ok_or_else(|| Error::CannotCarry(format!("the ID {text:?} is not of the type that its prefix names")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_type_has_its_form_and_comes_back() {
        let text = |text: &str| MessageId::String(text.into());
        for (id, as_message_id, as_correlation_id) in [
            (text("ID:x"), "ID:x", "ID:x"),
            (text("x"), "ID:AMQP_NO_PREFIX:x", "x"),
            (text("ID:AMQP_ULONG:1"), "ID:AMQP_STRING:ID:AMQP_ULONG:1", "ID:AMQP_STRING:ID:AMQP_ULONG:1"),
            (MessageId::Ulong(7), "ID:AMQP_ULONG:7", "ID:AMQP_ULONG:7"),
            (MessageId::Binary(vec![0, 0xab].into()), "ID:AMQP_BINARY:00AB", "ID:AMQP_BINARY:00AB"),
        ] {
            assert_eq!(
                [message_id(id.clone()), correlation_id(id.clone())],
                [as_message_id, as_correlation_id]
            );
            assert_eq!(
                [on_the_wire(as_message_id), on_the_wire(as_correlation_id)],
                [Ok(id.clone()), Ok(id)]
            );
        }
        let uuid = "ID:AMQP_UUID:01020304-0506-0708-090a-0b0c0d0e0f10";
        assert!(matches!(on_the_wire(uuid), Ok(id @ MessageId::Uuid(_)) if message_id(id.clone()) == uuid));
        assert!(on_the_wire("ID:AMQP_ULONG:x").is_err());
    }
}
