//! The traits that put a SOAP over JMS client or service under test.
//!
//! A [`Client`] or [`Service`] gets the inputs of one case and a JMS [`Session`], and does its real work
//! through that session. So the harness sees every message, on any provider, and the party never sees what
//! is expected of it. One value serves many cases at once, each with a session of its own.

use std::sync::Arc;

use jms::{MessageType, Session, async_trait};
use sjmsmdl::{Charset, Payload, Settings, SoapVersion, Subcode};

pub use wsdl::WsdlInput;

/// A requesting SOAP node.
#[async_trait]
pub trait Client: Send + Sync {
    /// The optional features that it has. Cases that need others are skipped.
    fn features(&self) -> Vec<Feature> {
        Vec::new()
    }

    /// What to fill in where a case names a JNDI provider.
    fn jndi(&self) -> JndiProvider {
        JndiProvider::default()
    }

    /// Sends one message and, unless the call is one-way, returns the response. A fault is a response too.
    ///
    /// It needs no time-out: the harness ends its subscription when no response is coming.
    async fn call(&self, session: Arc<dyn Session>, call: &Call) -> Result<Option<Payload>, Failure>;
}

/// A responding SOAP node.
#[async_trait]
pub trait Service: Send + Sync {
    /// The optional features that it has. Cases that need others are skipped.
    fn features(&self) -> Vec<Feature> {
        Vec::new()
    }

    /// What to fill in where a case names a JNDI provider.
    fn jndi(&self) -> JndiProvider {
        JndiProvider::default()
    }

    /// Serves one endpoint until its subscription ends, and returns when it has finished with every message.
    /// That is how the harness knows, without waiting, that no more will be sent.
    ///
    /// A bad message is no reason to return an error: that counts as a crash.
    async fn serve(
        &self,
        session: Arc<dyn Session>,
        endpoint: &Endpoint,
        application: Application,
    ) -> Result<(), Failure>;
}

/// The code behind a service. It takes each accepted payload and gives the answer, which may be a fault.
/// A one-way operation's answer must not be sent.
pub type Application = Arc<dyn Fn(Payload) -> Payload + Send + Sync>;

/// All that a client is told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call {
    /// A `jms:` URI, which may be invalid on purpose. It is empty when there is a WSDL.
    pub address: String,
    /// What gives the address and settings instead, for a client that claims a WSDL feature.
    pub wsdl: Option<WsdlInput>,
    /// The settings of the environment, the action among them.
    pub settings: Settings,
    /// Whether the operation has no response.
    pub one_way: bool,
    /// The version of the envelope.
    pub version: SoapVersion,
    /// What to send.
    pub payload: Payload,
    /// Bytes or text; the client's own choice if `None`.
    pub message_type: Option<MessageType>,
    /// The charset; the client's own choice if `None`.
    pub charset: Option<Charset>,
    /// Whether to compress the body.
    pub gzip: bool,
    /// The `JMSCorrelationID` to set. If `None`, the client may set one of its own, or none.
    pub correlation_id: Option<String>,
}

/// All that a service is told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Endpoint {
    /// The `jms:` URI to listen at. It is empty when there is a WSDL.
    pub address: String,
    /// What gives the address and settings instead, for a service that claims a WSDL feature.
    pub wsdl: Option<WsdlInput>,
    /// The settings of the environment, the operation's action among them.
    pub settings: Settings,
    /// Whether the operation has no response.
    pub one_way: bool,
    /// The one version of SOAP that the endpoint speaks.
    pub version: SoapVersion,
}

/// The JNDI provider through which a party reaches the harness.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JndiProvider {
    /// The class of its initial context factory, for `${jndi.factory}`.
    pub factory: String,
    /// Its URL, for `${jndi.url}`.
    pub url: String,
}

impl Default for JndiProvider {
    fn default() -> Self {
        Self { factory: "org.example.InitialContextFactory".into(), url: "vm://sjms".into() }
    }
}

/// Why a party did not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// It refused an address, a WSDL or a response on purpose. Only this passes a case that calls for a refusal.
    #[error("it refused: {reason}")]
    Refused {
        /// The binding's name for the defect, if the party gives one.
        subcode: Option<Subcode>,
        /// For people.
        reason: String,
    },
    /// The subscription ended before a correlated response came.
    #[error("it got no response")]
    NoResponse,
    /// A JMS operation failed.
    #[error("JMS failed: {0}")]
    Jms(#[from] jms::Error),
    /// Something else went wrong in it, and it lives on.
    #[error("it failed: {0}")]
    Other(String),
    /// It broke down, so the case has no verdict. A panic counts as this.
    #[error("it crashed: {0}")]
    Crashed(String),
}

impl Failure {
    /// A refusal that names no subcode.
    pub fn refused(reason: impl ToString) -> Self {
        Self::Refused { subcode: None, reason: reason.to_string() }
    }
}

/// What the standard leaves optional.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Feature {
    /// The `queue` lookup variant.
    QueueVariant,
    /// The `topic` lookup variant.
    TopicVariant,
    /// Sending a request as a BytesMessage when told to.
    SendBytes,
    /// Sending a request as a TextMessage when told to.
    SendText,
    /// Sending in the charset that it is told to.
    SendCharset,
    /// Setting the `JMSCorrelationID` that it is told to.
    CorrelationId,
    /// Charsets other than UTF-8 and UTF-16.
    OtherCharsets,
    /// The content coding `gzip`.
    Gzip,
    /// SOAP with attachments.
    Swa,
    /// MTOM.
    Mtom,
    /// Settings from WSDL 1.1.
    #[strum(serialize = "wsdl-1.1")]
    Wsdl11,
    /// Settings from WSDL 2.0.
    #[strum(serialize = "wsdl-2.0")]
    Wsdl20,
}

impl Feature {
    /// Every feature.
    pub fn all() -> Vec<Self> {
        <Self as strum::VariantArray>::VARIANTS.to_vec()
    }
}
