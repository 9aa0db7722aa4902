//! The names that the binding defines.

/// The namespace of fault subcodes and WSDL elements.
pub const NAMESPACE: &str = "http://www.w3.org/2010/soapjms/";

/// The one value of [`property::BINDING_VERSION`].
pub const VERSION: &str = "1.0";

/// The JMS properties of a SOAP over JMS message.
pub mod property {
    /// Always [`VERSION`](super::VERSION).
    pub const BINDING_VERSION: &str = "SOAPJMS_bindingVersion";
    /// An HTTP content coding, such as `gzip`.
    pub const CONTENT_ENCODING: &str = "SOAPJMS_contentEncoding";
    /// The media type of the body.
    pub const CONTENT_TYPE: &str = "SOAPJMS_contentType";
    /// True when the envelope holds a fault. The only one that is not a string.
    pub const IS_FAULT: &str = "SOAPJMS_isFault";
    /// The address, less the parameters that only concern the client.
    pub const REQUEST_URI: &str = "SOAPJMS_requestURI";
    /// The action, as in HTTP's `SOAPAction`.
    pub const SOAP_ACTION: &str = "SOAPJMS_soapAction";
    /// Which of the services on a destination is meant.
    pub const TARGET_SERVICE: &str = "SOAPJMS_targetService";

    /// Those that are strings.
    pub const STRINGS: [&str; 6] =
        [BINDING_VERSION, CONTENT_ENCODING, CONTENT_TYPE, REQUEST_URI, SOAP_ACTION, TARGET_SERVICE];
}

/// The settings that an address, a WSDL or the environment can give, named as in a URI.
pub mod setting {
    /// `PERSISTENT` or `NON_PERSISTENT`.
    pub const DELIVERY_MODE: &str = "deliveryMode";
    /// 0 to 9.
    pub const PRIORITY: &str = "priority";
    /// In milliseconds.
    pub const TIME_TO_LIVE: &str = "timeToLive";
    /// A JNDI name with the `jndi` variant, and otherwise a queue.
    pub const REPLY_TO_NAME: &str = "replyToName";
    /// A topic for the response. It has no meaning with the `jndi` variant.
    pub const TOPIC_REPLY_TO_NAME: &str = "topicReplyToName";
    /// Sent as `SOAPJMS_targetService`.
    pub const TARGET_SERVICE: &str = "targetService";
    /// Sent as `SOAPJMS_soapAction`. An address cannot give it.
    pub const SOAP_ACTION: &str = "soapAction";
    /// The JNDI name of the connection factory.
    pub const JNDI_CONNECTION_FACTORY_NAME: &str = "jndiConnectionFactoryName";
    /// JNDI's `java.naming.factory.initial`.
    pub const JNDI_INITIAL_CONTEXT_FACTORY: &str = "jndiInitialContextFactory";
    /// JNDI's `java.naming.provider.url`.
    pub const JNDI_URL: &str = "jndiURL";
    /// What stands before the name of any other JNDI property.
    pub const JNDI_PREFIX: &str = "jndi-";

    /// Those that an address can give, besides `jndi-NAME`.
    pub const IN_URI: [&str; 9] = [
        DELIVERY_MODE,
        PRIORITY,
        TIME_TO_LIVE,
        REPLY_TO_NAME,
        TOPIC_REPLY_TO_NAME,
        TARGET_SERVICE,
        JNDI_CONNECTION_FACTORY_NAME,
        JNDI_INITIAL_CONTEXT_FACTORY,
        JNDI_URL,
    ];

    /// Whether a URI parameter is one of the standard's, and not the user's own.
    pub fn is_standard(name: &str) -> bool {
        IN_URI.contains(&name) || name.starts_with(JNDI_PREFIX)
    }
}

/// The part that a message plays in an exchange.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
    serde::Serialize,
    serde::Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// It asks for a response.
    Request,
    /// It answers a request.
    Response,
    /// It gets no answer.
    OneWay,
}

impl Role {
    /// What a message is taken for when nothing says: a request if it has `JMSReplyTo`, and else one-way.
    pub fn implied_by(headers: &jms::Headers) -> Self {
        if headers.reply_to.is_some() { Self::Request } else { Self::OneWay }
    }
}

/// The twelve fault subcodes. Each prints as its local name in [`NAMESPACE`].
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
    strum::VariantArray,
)]
#[strum(serialize_all = "camelCase")]
#[allow(missing_docs, reason = "the rules say when each applies")]
pub enum Subcode {
    ContentEncodingNotSupported,
    ContentTypeMismatch,
    #[strum(serialize = "malformedRequestURI")]
    MalformedRequestUri,
    MismatchedSoapAction,
    MissingContentType,
    #[strum(serialize = "missingRequestURI")]
    MissingRequestUri,
    MissingSoapAction,
    MissingTargetService,
    #[strum(serialize = "targetServiceNotAllowedInRequestURI")]
    TargetServiceNotAllowedInRequestUri,
    UnrecognizedBindingVersion,
    #[strum(serialize = "unsupportedJMSMessageFormat")]
    UnsupportedJmsMessageFormat,
    UnsupportedLookupVariant,
}

/// An action without the pair of quotes that SOAP 1.1 puts around it over HTTP. The binding does not say
/// whether they belong, so both forms mean the same.
pub fn unquoted(action: &str) -> &str {
    action.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(action)
}
