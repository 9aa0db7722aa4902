//! Sends through one of two clients of a broker, and receives through the other.

use std::sync::Arc;

use jms::{
    Destination, DestinationKind, Error, Message, Provider, SendOptions, Session, Subscription, async_trait,
};

/// Our provider and a Java client, as one provider.
pub struct Crossed {
    pub ours: Arc<dyn Provider>,
    pub java: Arc<dyn Provider>,
    pub is_java_sending: bool,
    /// The RabbitMQ JMS client speaks the plain layout only to the queues that it has from JNDI.
    pub needs_jndi: bool,
}

#[async_trait]
impl Provider for Crossed {
    fn name(&self) -> String {
        format!("{} and {}", self.ours.name(), self.java.name())
    }

    async fn open(&self) -> Result<Arc<dyn Session>, Error> {
        let (ours, java) = (self.ours.connect(None).await?, self.java.open().await?);
        let (sender, receiver) = if self.is_java_sending { (&java, &ours) } else { (&ours, &java) };
        let (sender, receiver) = (sender.clone(), receiver.clone());
        Ok(Arc::new(Sessions { ours, jndi: self.needs_jndi.then_some(java), sender, receiver }))
    }
}

struct Sessions {
    ours: Arc<dyn Session>,
    jndi: Option<Arc<dyn Session>>,
    sender: Arc<dyn Session>,
    receiver: Arc<dyn Session>,
}

#[async_trait]
impl Session for Sessions {
    async fn create(&self, kind: DestinationKind) -> Result<Destination, Error> {
        match self.jndi {
            // Only ever a reply address, for which a plain queue stands in.
            Some(_) if kind.is_temporary() => self.create_lasting().await,
            Some(_) => self.ours.create(kind).await,
            None => self.sender.create(kind).await,
        }
    }

    async fn create_lasting(&self) -> Result<Destination, Error> {
        let queue = self.ours.create_lasting().await?;
        match &self.jndi {
            Some(jndi) => jndi.resolve(&queue.name, &Default::default()).await,
            None => Ok(queue),
        }
    }

    async fn delete(&self, queue: &Destination) -> Result<(), Error> {
        self.ours.delete(queue).await
    }

    async fn send(&self, to: &Destination, message: Message, options: SendOptions) -> Result<Message, Error> {
        let has_topic =
            message.headers.reply_to.iter().chain([to]).any(|destination| destination.kind.is_topic());
        match self.jndi {
            Some(_) if has_topic => Err(Error::CannotCarry("this client is given no topics".into())),
            _ => self.sender.send(to, message, options).await,
        }
    }

    async fn subscribe(&self, from: &Destination) -> Result<Box<dyn Subscription>, Error> {
        let is_unused = self.jndi.is_some() && from.kind.is_topic();
        if is_unused { &self.ours } else { &self.receiver }.subscribe(from).await
    }

    async fn close(&self) -> Result<(), Error> {
        self.receiver.close().await.and(self.sender.close().await)
    }
}
