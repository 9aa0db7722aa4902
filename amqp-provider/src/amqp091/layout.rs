//! The names that the layout gives a meaning to.

/// Topics are routing keys of this exchange. Queues are reached through the default one.
pub(crate) const TOPIC_EXCHANGE: &str = "amq.topic";

// The headers of the RabbitMQ JMS client.
pub(crate) const CORRELATION_ID: &str = "JMSCorrelationID";
pub(crate) const DELIVERY_MODE: &str = "JMSDeliveryMode";
pub(crate) const EXPIRATION: &str = "JMSExpiration";
pub(crate) const MESSAGE_ID: &str = "JMSMessageID";
pub(crate) const PRIORITY: &str = "JMSPriority";
pub(crate) const TIMESTAMP: &str = "JMSTimestamp";
pub(crate) const TYPE: &str = "JMSType";

/// The value of [`TYPE`] that marks a text message.
pub(crate) const TEXT_MESSAGE: &str = "TextMessage";

/// Starts the names of our own headers. The dots keep them apart from every name that JMS allows, and the
/// RabbitMQ JMS client drops unknown names that start with `JMS`.
const OWN: &str = "JMS.sjms.";

/// The type of a message that has no content: null text, and the four types besides text and bytes.
pub(crate) const BODILESS: &str = "JMS.sjms.bodiless";
/// The kind of destination that the routing key names. Every message of ours has it.
pub(crate) const DESTINATION_KIND: &str = "JMS.sjms.destinationKind";
/// The names of the null properties. A void header would crash the RabbitMQ JMS client.
pub(crate) const NULLS: &str = "JMS.sjms.nulls";
/// The real `JMSType`, where [`TYPE`] cannot hold it.
pub(crate) const REAL_TYPE: &str = "JMS.sjms.JMSType";
/// The kind of destination that `reply-to` names.
pub(crate) const REPLY_TO_KIND: &str = "JMS.sjms.replyToKind";

/// Whether a property of this name would be taken for a part of the layout.
pub(crate) fn is_reserved(name: &str) -> bool {
    name.starts_with(OWN)
        || [CORRELATION_ID, DELIVERY_MODE, EXPIRATION, MESSAGE_ID, PRIORITY, TIMESTAMP, TYPE].contains(&name)
}
