use std::fmt;
use std::sync::Arc;

use jms::{Error, Provider, Session, async_trait};
use tokio::sync::OnceCell;

use crate::connection::Connection;
use crate::session::AmqpSession;
use crate::url::BrokerUrl;

/// A broker, reached over one connection that all sessions share.
///
/// The first [`open`](Provider::open) connects. A connection that fails or is lost is not made again: a run
/// must not hide that its broker went away.
pub struct AmqpProvider {
    url: BrokerUrl,
    connection: OnceCell<Result<Arc<Connection>, Error>>,
}

impl AmqpProvider {
    /// Reads `amqp[s]://[USER[:PASSWORD]@]HOST[:PORT][/VHOST]`, without connecting.
    ///
    /// A bad URL is [`Error::Invalid`], whose text never quotes it.
    pub fn new(url: &str) -> Result<Self, Error> {
        Ok(Self { url: url.parse()?, connection: OnceCell::new() })
    }

    /// Logs in with this password, whatever the URL says. It needs no escaping.
    #[must_use]
    pub fn with_password(mut self, password: String) -> Self {
        self.url.0.authority.userinfo.password = password;
        self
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
        let connection = self.connection.get_or_init(|| Connection::open(self.url.clone())).await.clone()?;
        connection.check()?;
        Ok(Arc::new(AmqpSession::new(connection)))
    }
}
