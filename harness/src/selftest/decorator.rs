//! Puts a twist around the reference client, the reference service or the null provider.

use std::sync::{Arc, Mutex, PoisonError};

use jms::{
    Destination, DestinationKind, Error, JndiEnvironment, Message, Provider, SendOptions, Session,
    Subscription, async_trait,
};
use null_provider::NullProvider;
use party::{Application, Call, Client, Endpoint, Failure, Feature, Service};
use reference::{ReferenceClient, ReferenceService};
use sjmsmdl::{Payload, SoapVersion};

use super::twist::{Incoming, Outgoing, Twist};
use crate::{Party, Suite};

impl Twist {
    /// The suite with this twist in one party.
    pub fn planted_in(&self, party: Party, suite: Suite) -> Suite {
        match party {
            Party::Client => suite.client(self.clone()),
            Party::Provider => suite.provider(self.clone()),
            Party::Service | Party::ServiceOrProvider => suite.service(self.clone()),
        }
    }

    fn around(&self, inner: Arc<dyn Session>, party: Party, version: SoapVersion) -> Arc<dyn Session> {
        Arc::new(Twisted { inner, twist: self.clone(), party, version, request: Arc::default() })
    }

    fn hand_over(&self, mut payload: Payload) -> Payload {
        if let Self::HandOver(edit) = self {
            edit(&mut payload);
        }
        payload
    }
}

#[async_trait]
impl Client for Twist {
    fn features(&self) -> Vec<Feature> {
        Feature::all()
    }

    async fn call(&self, session: Arc<dyn Session>, call: &Call) -> Result<Option<Payload>, Failure> {
        let mut call = call.clone();
        if let Self::Call(edit) = self {
            edit(&mut call);
        }
        let response =
            ReferenceClient::default().call(self.around(session, Party::Client, call.version), &call).await?;
        Ok(response.map(|payload| self.hand_over(payload)))
    }
}

#[async_trait]
impl Service for Twist {
    fn features(&self) -> Vec<Feature> {
        Feature::all()
    }

    async fn serve(
        &self,
        session: Arc<dyn Session>,
        endpoint: &Endpoint,
        application: Application,
    ) -> Result<(), Failure> {
        let (mut endpoint, twist) = (endpoint.clone(), self.clone());
        if let Self::Endpoint(edit) = self {
            edit(&mut endpoint);
        }
        let application = Arc::new(move |payload| application(twist.hand_over(payload)));
        ReferenceService::default()
            .serve(self.around(session, Party::Service, endpoint.version), &endpoint, application)
            .await
    }
}

#[async_trait]
impl Provider for Twist {
    fn name(&self) -> String {
        "null, twisted".into()
    }

    async fn open(&self) -> Result<Arc<dyn Session>, Error> {
        Ok(self.around(NullProvider::default().open().await?, Party::Provider, SoapVersion::default()))
    }
}

#[derive(Clone)]
struct Twisted {
    inner: Arc<dyn Session>,
    twist: Twist,
    party: Party,
    version: SoapVersion,
    request: Arc<Mutex<Option<Message>>>,
}

impl Twisted {
    fn request(&self) -> Option<Message> {
        self.request.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn remember(&self, party: Party, request: &Message) {
        if self.party == party {
            *self.request.lock().unwrap_or_else(PoisonError::into_inner) = Some(request.clone());
        }
    }
}

#[async_trait]
impl Session for Twisted {
    async fn resolve(&self, name: &str, environment: &JndiEnvironment) -> Result<Destination, Error> {
        let mut lookup = (name.to_owned(), environment.clone());
        if let Twist::Lookup(edit) = &self.twist {
            edit(&mut lookup);
        }
        self.inner.resolve(&lookup.0, &lookup.1).await
    }

    async fn create(&self, kind: DestinationKind) -> Result<Destination, Error> {
        self.inner.create(kind).await
    }

    async fn send(&self, to: &Destination, message: Message, options: SendOptions) -> Result<Message, Error> {
        let mut stamped = message.clone().stamp(to, options)?;
        let mut call = Outgoing { to: to.clone(), message, options, copies: 1, request: self.request() };
        if let Twist::Send(edit) = &self.twist {
            edit(&mut call);
        }
        for _ in 0..call.copies {
            stamped = self.inner.send(&call.to, call.message.clone(), call.options).await?;
        }
        self.remember(Party::Client, &stamped);
        Ok(stamped)
    }

    async fn subscribe(&self, from: &Destination) -> Result<Box<dyn Subscription>, Error> {
        Ok(Box::new(TwistedSubscription {
            inner: self.inner.subscribe(from).await?,
            session: self.clone(),
            is_deaf: false,
        }))
    }

    async fn close(&self) -> Result<(), Error> {
        self.inner.close().await
    }
}

struct TwistedSubscription {
    inner: Box<dyn Subscription>,
    session: Twisted,
    is_deaf: bool,
}

#[async_trait]
impl Subscription for TwistedSubscription {
    async fn receive(&mut self) -> Result<Option<Message>, Error> {
        while let Some(message) = self.inner.receive().await? {
            if self.is_deaf {
                continue;
            }
            let session = &self.session;
            session.remember(Party::Service, &message);
            let mut incoming = Incoming {
                message,
                version: session.version,
                request: session.request(),
                goes_deaf: false,
                must_be_last: false,
                reaction: None,
            };
            if let Twist::Receive(edit) = &session.twist {
                edit(&mut incoming);
            }
            if incoming.must_be_last && self.inner.receive().await?.is_some() {
                incoming.refuse();
            }
            if let Some((to, reaction)) = incoming.reaction {
                session.inner.send(&to, reaction, SendOptions::default()).await?;
            }
            self.is_deaf = incoming.goes_deaf;
            return Ok(Some(incoming.message));
        }
        Ok(None)
    }
}
