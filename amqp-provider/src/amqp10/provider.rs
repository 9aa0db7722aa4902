use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;

use jms::{Error, Provider, Session, async_trait};

use super::connection::Connection;
use super::session::Amqp10Session;
use crate::AmqpProvider;
use crate::url::BrokerUrl;

/// A broker that speaks AMQP 1.0, such as Artemis or RabbitMQ 4. Each session has a connection of its own.
pub struct Amqp10Provider {
    url: BrokerUrl,
    /// The same broker over 0-9-1, where RabbitMQ's queues are declared. No other broker is asked.
    rabbit: Arc<AmqpProvider>,
}

impl Amqp10Provider {
    /// Reads `amqp10[s]://[USER[:PASSWORD]@]HOST[:PORT][/VHOST]`, without connecting.
    ///
    /// A bad URL is [`Error::Invalid`], whose text never quotes it.
    pub fn new(url: &str) -> Result<Self, Error> {
        Ok(Self::at(BrokerUrl::parse(url, "amqp10")?))
    }

    /// Logs in with this password, whatever the URL says. It needs no escaping.
    #[must_use]
    pub fn with_password(self, password: String) -> Self {
        Self::at(self.url.with_password(password))
    }

    fn at(url: BrokerUrl) -> Self {
        Self { rabbit: Arc::new(AmqpProvider::at(url.clone())), url }
    }
}

impl fmt::Debug for Amqp10Provider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Amqp10Provider({})", self.url)
    }
}

#[async_trait]
impl Provider for Amqp10Provider {
    fn name(&self) -> String {
        self.url.to_string()
    }

    async fn open(&self) -> Result<Arc<dyn Session>, Error> {
        Ok(Arc::new(Amqp10Session::new(Connection::open(self.url.clone(), None).await?, self.rabbit.clone())))
    }

    fn broker(&self) -> Option<(String, u16)> {
        Some(self.url.host_and_port())
    }

    async fn connect(&self, via: Option<SocketAddr>) -> Result<Arc<dyn Session>, Error> {
        let rabbit = Arc::new(AmqpProvider::at(self.url.clone()));
        Ok(Arc::new(Amqp10Session::new(Connection::open(self.url.clone(), via).await?, rabbit)))
    }
}
