use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;

use async_trait::async_trait;

use crate::{Destination, DestinationKind, Error, Message, SendOptions};

/// The properties of a JNDI context, such as `java.naming.provider.url`.
pub type JndiEnvironment = BTreeMap<String, String>;

/// What can be seen of a queue without consuming from it. `None` is not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    /// Whether a message is waiting.
    pub has_messages: Option<bool>,
    /// How many consumers it has.
    pub consumers: Option<u32>,
}

/// A JMS provider: something that carries messages.
///
/// No operation of a provider or of its sessions may hang. When the broker is lost, each one that is
/// pending or made later fails with [`Error::Unavailable`] within seconds.
#[async_trait]
pub trait Provider: Send + Sync {
    /// What reports call this provider. It never holds a password.
    fn name(&self) -> String;

    /// Opens a session. Many may be open at once, and they can reach each other's destinations.
    async fn open(&self) -> Result<Arc<dyn Session>, Error>;

    /// The host and port of its broker, if it is known to have one. Faults are injected by a relay to it.
    fn broker(&self) -> Option<(String, u16)> {
        None
    }

    /// Opens a session on a new connection, even after others were lost. With `via`, the connection goes to that
    /// relay in place of the [`broker`](Self::broker).
    async fn connect(&self, _via: Option<SocketAddr>) -> Result<Arc<dyn Session>, Error> {
        self.open().await
    }

    /// How many sessions can have destinations at one time.
    fn most_sessions(&self) -> usize {
        usize::MAX
    }
}

#[async_trait]
impl<P: Provider + ?Sized> Provider for Arc<P> {
    fn name(&self) -> String {
        (**self).name()
    }

    async fn open(&self) -> Result<Arc<dyn Session>, Error> {
        (**self).open().await
    }

    fn broker(&self) -> Option<(String, u16)> {
        (**self).broker()
    }

    async fn connect(&self, via: Option<SocketAddr>) -> Result<Arc<dyn Session>, Error> {
        (**self).connect(via).await
    }

    fn most_sessions(&self) -> usize {
        (**self).most_sessions()
    }
}

/// One user's view of a provider. Several tasks may share it.
#[async_trait]
pub trait Session: Send + Sync {
    /// Looks a destination up in JNDI. The environment is data: it never causes a connection.
    ///
    /// The harness answers this for clients and services, so a provider can keep the default.
    async fn resolve(&self, name: &str, _environment: &JndiEnvironment) -> Result<Destination, Error> {
        Err(Error::NoSuchDestination(format!("JNDI name {name:?}")))
    }

    /// Creates a destination with a new, unique name. It lasts until this session closes.
    async fn create(&self, kind: DestinationKind) -> Result<Destination, Error>;

    /// Creates a queue that outlives this session, and a restart of the broker. The default does neither.
    async fn create_lasting(&self) -> Result<Destination, Error> {
        self.create(DestinationKind::Queue).await
    }

    /// Deletes a queue that [`create_lasting`](Self::create_lasting) gave, where the provider has a way to.
    async fn delete(&self, _queue: &Destination) -> Result<(), Error> {
        Ok(())
    }

    /// Sends a message, and returns it with the headers that the send call sets.
    ///
    /// Success means that the provider has taken charge of it. A queue that does not exist is
    /// [`Error::NoSuchDestination`]; a topic without subscribers is no error.
    async fn send(&self, to: &Destination, message: Message, options: SendOptions) -> Result<Message, Error>;

    /// Starts to consume. Whatever is sent after this returns is delivered, also on a topic.
    async fn subscribe(&self, from: &Destination) -> Result<Box<dyn Subscription>, Error>;

    /// The same for just the messages that match a JMS selector. The others stay as they are, or else this fails.
    async fn select(&self, _from: &Destination, _selector: &str) -> Result<Box<dyn Subscription>, Error> {
        Err(Error::Invalid("this provider cannot select messages".into()))
    }

    /// Looks at a queue, and changes nothing.
    async fn inspect(&self, _queue: &Destination) -> Result<Inspection, Error> {
        Ok(Inspection::default())
    }

    /// Ends this session's subscriptions and deletes the destinations that it created.
    /// Later operations fail with [`Error::Closed`], but closing again succeeds.
    async fn close(&self) -> Result<(), Error>;
}

/// The messages from one destination.
#[async_trait]
pub trait Subscription: Send {
    /// Waits for the next message and acknowledges it. `None` means that no more will come.
    ///
    /// Dropping the future loses no message.
    async fn receive(&mut self) -> Result<Option<Message>, Error>;

    /// The same, but the message is never acknowledged, so a queue delivers it again when the subscription ends.
    /// [`receive`](Self::receive) may not follow, since in JMS it would acknowledge this message too.
    async fn receive_unacknowledged(&mut self) -> Result<Option<Message>, Error> {
        Err(Error::Invalid("this provider acknowledges every message that it delivers".into()))
    }
}
