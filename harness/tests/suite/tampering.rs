//! Parties that are the reference ones, except for what they do to each message that they send.

use std::sync::Arc;
use std::time::Duration;

use sjms::jms::{
    Destination, DestinationKind, Error, JndiEnvironment, Message, Provider, SendOptions, Session,
    Subscription,
};
use sjms::{
    Application, Call, Client, Endpoint, Failure, Feature, NullProvider, Payload, ReferenceClient,
    ReferenceService, Service, async_trait,
};

/// A send call, for a test to change.
pub struct Outgoing {
    pub to: Destination,
    pub message: Message,
    pub options: SendOptions,
    pub copies: usize,
    pub delay: Duration,
    /// What the call returns in place of sending.
    pub error: Option<Error>,
}

/// As a client or service, it tampers with what it sends. As a provider, with what it delivers.
#[derive(Clone, Copy)]
pub struct Tampering(pub fn(&mut Outgoing));

struct TamperedSession {
    inner: Arc<dyn Session>,
    tamper: fn(&mut Outgoing),
    /// Whether the caller is told that its message went as it was given.
    hides_it: bool,
}

impl Tampering {
    fn wrap(self, inner: Arc<dyn Session>, hides_it: bool) -> Arc<dyn Session> {
        Arc::new(TamperedSession { inner, tamper: self.0, hides_it })
    }
}

#[async_trait]
impl Session for TamperedSession {
    async fn resolve(&self, name: &str, environment: &JndiEnvironment) -> Result<Destination, Error> {
        self.inner.resolve(name, environment).await
    }

    async fn create(&self, kind: DestinationKind) -> Result<Destination, Error> {
        self.inner.create(kind).await
    }

    async fn send(&self, to: &Destination, given: Message, options: SendOptions) -> Result<Message, Error> {
        let mut call = Outgoing {
            to: to.clone(),
            message: given.clone(),
            options,
            copies: 1,
            delay: Duration::ZERO,
            error: None,
        };
        (self.tamper)(&mut call);
        if !call.delay.is_zero() {
            tokio::time::sleep(call.delay).await;
        }
        if let Some(error) = call.error {
            return Err(error);
        }
        let mut stamped = given.clone().stamp(to, options)?;
        for _ in 0..call.copies {
            stamped = self.inner.send(&call.to, call.message.clone(), call.options).await?;
        }
        Ok(if self.hides_it { Message { headers: stamped.headers, ..given } } else { stamped })
    }

    async fn subscribe(&self, from: &Destination) -> Result<Box<dyn Subscription>, Error> {
        self.inner.subscribe(from).await
    }

    async fn close(&self) -> Result<(), Error> {
        self.inner.close().await
    }
}

#[async_trait]
impl Provider for Tampering {
    fn name(&self) -> String {
        "tampering".into()
    }

    async fn open(&self) -> Result<Arc<dyn Session>, Error> {
        Ok(self.wrap(NullProvider::default().open().await?, true))
    }
}

#[async_trait]
impl Client for Tampering {
    fn features(&self) -> Vec<Feature> {
        Feature::all()
    }

    async fn call(&self, session: Arc<dyn Session>, call: &Call) -> Result<Option<Payload>, Failure> {
        ReferenceClient::default().call(self.wrap(session, false), call).await
    }
}

#[async_trait]
impl Service for Tampering {
    fn features(&self) -> Vec<Feature> {
        Feature::all()
    }

    async fn serve(
        &self,
        session: Arc<dyn Session>,
        endpoint: &Endpoint,
        application: Application,
    ) -> Result<(), Failure> {
        ReferenceService::default().serve(self.wrap(session, false), endpoint, application).await
    }
}
