//! The session of a service that we run. Its requests to the model's services go through their gates.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use jms::{
    Destination, DestinationKind, Error, JndiEnvironment, Message, SendOptions, Session, Subscription,
    async_trait,
};
use sjmsmdl::Target;
use tokio::sync::Notify;

use super::gate::Gate;

pub struct Hosted {
    /// It ends with the service's process, and takes its temporary queues along.
    pub own: Arc<dyn Session>,
    /// The owner of the services' queues.
    pub common: Arc<dyn Session>,
    pub gates: Vec<(Target, Arc<Gate>)>,
    /// Told when it subscribes to a service's queue.
    pub listening: Notify,
    /// For each reply destination, told when a request is lost.
    pub losses: Mutex<HashMap<Destination, Arc<Notify>>>,
}

impl Hosted {
    fn gate(&self, front: &Destination) -> Option<&Gate> {
        self.gates.iter().map(|(_, gate)| &**gate).find(|gate| gate.front == *front)
    }

    fn loss(&self, reply_to: &Destination) -> Arc<Notify> {
        self.losses
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(reply_to.clone())
            .or_default()
            .clone()
    }
}

#[async_trait]
impl Session for Hosted {
    async fn resolve(&self, name: &str, environment: &JndiEnvironment) -> Result<Destination, Error> {
        match self.gates.iter().find(|(target, _)| matches!(target, Target::Jndi(its) if its == name)) {
            Some((_, gate)) => Ok(gate.front.clone()),
            None => self.own.resolve(name, environment).await,
        }
    }

    async fn create(&self, kind: DestinationKind) -> Result<Destination, Error> {
        self.own.create(kind).await
    }

    async fn send(&self, to: &Destination, message: Message, options: SendOptions) -> Result<Message, Error> {
        let Some(gate) = self.gate(to) else { return self.own.send(to, message, options).await };
        let (sent, went_on) = gate.pass(&*self.own, message, options).await?;
        if let Some(reply_to) = sent.headers.reply_to.as_ref().filter(|_| !went_on) {
            self.loss(reply_to).notify_one();
        }
        Ok(sent)
    }

    async fn subscribe(&self, from: &Destination) -> Result<Box<dyn Subscription>, Error> {
        match self.gate(from) {
            Some(gate) => self.common.subscribe(&gate.back).await.inspect(|_| self.listening.notify_one()),
            None if from.kind.is_temporary() => {
                Ok(Box::new(Awaited { inner: self.own.subscribe(from).await?, loss: self.loss(from) }))
            }
            None => Err(Error::Invalid(format!(
                "{from} is neither temporary nor the address of a service in the model"
            ))),
        }
    }

    async fn close(&self) -> Result<(), Error> {
        self.own.close().await
    }
}

/// Replies. When a request is lost, one `receive` gives nothing, as at a time-out; so no step has to wait for a real one.
struct Awaited {
    inner: Box<dyn Subscription>,
    loss: Arc<Notify>,
}

#[async_trait]
impl Subscription for Awaited {
    async fn receive(&mut self) -> Result<Option<Message>, Error> {
        tokio::select! {
            reply = self.inner.receive() => reply,
            () = self.loss.notified() => Ok(None),
        }
    }
}
