use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;

use jms::{Error, Provider, Session, async_trait};
use tokio::sync::OnceCell;

use super::connection::Connection;
use super::session::AmqpSession;
use crate::url::BrokerUrl;

/// A broker, reached over one connection that all sessions share.
///
/// The first [`open`](Provider::open) connects. A connection that fails or is lost is not made again: a run
/// must not hide that its broker went away. Only [`connect`](Provider::connect) makes another.
pub struct AmqpProvider {
    url: BrokerUrl,
    connection: OnceCell<Result<Arc<Connection>, Error>>,
}

impl AmqpProvider {
    /// Reads `amqp[s]://[USER[:PASSWORD]@]HOST[:PORT][/VHOST]`, without connecting.
    ///
    /// A bad URL is [`Error::Invalid`], whose text never quotes it.
    pub fn new(url: &str) -> Result<Self, Error> {
        Ok(Self::at(BrokerUrl::parse(url, "amqp")?))
    }

    /// Logs in with this password, whatever the URL says. It needs no escaping.
    #[must_use]
    pub fn with_password(self, password: String) -> Self {
        Self::at(self.url.with_password(password))
    }

    pub(crate) fn at(url: BrokerUrl) -> Self {
        Self { url, connection: OnceCell::new() }
    }

    pub(crate) async fn connection(&self) -> Result<Arc<Connection>, Error> {
        let connection =
            self.connection.get_or_init(|| Connection::open(self.url.clone(), None)).await.clone()?;
        connection.check().map(|()| connection)
    }
}

impl fmt::Debug for AmqpProvider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AmqpProvider({})", self.url)
    }
}

#[async_trait]
impl Provider for AmqpProvider {
    fn name(&self) -> String {
        self.url.to_string()
    }

    async fn open(&self) -> Result<Arc<dyn Session>, Error> {
        Ok(Arc::new(AmqpSession::new(self.connection().await?)))
    }

    fn broker(&self) -> Option<(String, u16)> {
        Some(self.url.host_and_port())
    }

    async fn connect(&self, via: Option<SocketAddr>) -> Result<Arc<dyn Session>, Error> {
        Ok(Arc::new(AmqpSession::new(Connection::open(self.url.clone(), via).await?)))
    }
}
