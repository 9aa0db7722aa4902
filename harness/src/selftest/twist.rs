//! One change to what a party does.

use std::sync::Arc;

use jms::{Destination, JndiEnvironment, Message, SendOptions};
use party::{Call, Endpoint};
use sjmsmdl::{Payload, SoapVersion};

use super::edits::Edits;

/// A send call.
pub struct Outgoing {
    pub to: Destination,
    pub message: Message,
    pub options: SendOptions,
    pub copies: usize,
    /// What a service received last.
    pub request: Option<Message>,
}

/// A message on its way from the provider to the reference code.
pub struct Incoming {
    pub message: Message,
    /// The version that the party speaks.
    pub version: SoapVersion,
    /// What a client sent last.
    pub request: Option<Message>,
    /// Whether the party reads nothing after this message.
    pub goes_deaf: bool,
    /// Whether the party reads on, and refuses this message if another follows.
    pub must_be_last: bool,
    /// A message that the party sends when it sees this one.
    pub reaction: Option<(Destination, Message)>,
}

type Edit<T> = Arc<dyn Fn(&mut T) + Send + Sync>;

/// Where the change is made. The reference code knows of none of them.
#[derive(Clone)]
pub enum Twist {
    Call(Edit<Call>),
    Endpoint(Edit<Endpoint>),
    Lookup(Edit<(String, JndiEnvironment)>),
    Send(Edit<Outgoing>),
    Receive(Edit<Incoming>),
    /// What the application is handed.
    HandOver(Edit<Payload>),
}

macro_rules! constructors {
    ($($name:ident => $variant:ident($target:ty)),*) => {$(
        pub fn $name(edit: impl Fn(&mut $target) + Send + Sync + 'static) -> Twist {
            Twist::$variant(Arc::new(edit))
        }
    )*};
}

constructors!(calling => Call(Call), serving => Endpoint(Endpoint), looking_up => Lookup((String, JndiEnvironment)),
    sending => Send(Outgoing), receiving => Receive(Incoming), handing_over => HandOver(Payload));

/// A change to each message that is sent.
pub fn editing(edit: impl Fn(&mut Message) + Send + Sync + 'static) -> Twist {
    sending(move |call| edit(&mut call.message))
}

/// The same, to some of its text.
pub fn replacing(old: &'static str, new: &'static str) -> Twist {
    editing(move |message| _ = message.replace(old, new))
}
