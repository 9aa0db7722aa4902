//! The names and numbers of the mapping.

use jms::{DestinationKind, MessageType};

pub const MESSAGE_TYPE: &str = "x-opt-jms-msg-type";
pub const DESTINATION_KIND: &str = "x-opt-jms-dest";
pub const REPLY_TO_KIND: &str = "x-opt-jms-reply-to";
pub const DELIVERY_TIME: &str = "x-opt-delivery-time";

/// By their numbers in [`MESSAGE_TYPE`].
pub const TYPES: [MessageType; 6] = {
    use MessageType::*;
    [Message, Object, Map, Bytes, Stream, Text]
};

/// By their numbers in [`DESTINATION_KIND`] and [`REPLY_TO_KIND`].
pub const KINDS: [DestinationKind; 4] = {
    use DestinationKind::*;
    [Queue, Topic, TemporaryQueue, TemporaryTopic]
};

/// The descriptor of a JMS selector among the filters of a source.
pub const SELECTOR_FILTER: u64 = 0x468C_0000_0004;

pub const SERIALIZED_OBJECT: &str = "application/x-java-serialized-object";

// The JMS properties that have fields of their own.
pub const GROUP_ID: &str = "JMSXGroupID";
pub const GROUP_SEQUENCE: &str = "JMSXGroupSeq";
pub const USER_ID: &str = "JMSXUserID";

/// What a link says of its node. Without it, Artemis makes a new address a topic.
pub fn capability(kind: DestinationKind) -> &'static str {
    match kind {
        DestinationKind::Queue => "queue",
        DestinationKind::Topic => "topic",
        DestinationKind::TemporaryQueue => "temporary-queue",
        DestinationKind::TemporaryTopic => "temporary-topic",
    }
}
