use std::fmt;
use std::str::FromStr;

use crate::Error;

/// The kinds of destination, named as in `queue://orders`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::Display, strum::EnumString)]
pub enum DestinationKind {
    /// Each message goes to one consumer, and waits until there is one.
    #[strum(serialize = "queue")]
    Queue,
    /// Each message goes to every consumer that is subscribed when it is sent.
    #[strum(serialize = "topic")]
    Topic,
    /// A queue that lasts as long as the session that created it.
    #[strum(serialize = "temp-queue")]
    TemporaryQueue,
    /// A topic that lasts as long as the session that created it.
    #[strum(serialize = "temp-topic")]
    TemporaryTopic,
}

impl DestinationKind {
    /// Whether messages are broadcast and not kept.
    pub fn is_topic(self) -> bool {
        matches!(self, Self::Topic | Self::TemporaryTopic)
    }

    /// Whether the provider, and not the application, chooses the name.
    pub fn is_temporary(self) -> bool {
        matches!(self, Self::TemporaryQueue | Self::TemporaryTopic)
    }
}

/// A queue or topic. Its text form is `KIND://NAME`, with the name as it stands.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Destination {
    /// Queue or topic, lasting or temporary.
    pub kind: DestinationKind,
    /// The provider's own name for it.
    pub name: String,
}

impl Destination {
    /// A destination of any kind.
    pub fn new(kind: DestinationKind, name: impl Into<String>) -> Self {
        Self { kind, name: name.into() }
    }

    /// What `Session.createQueue` gives in Java.
    pub fn queue(name: impl Into<String>) -> Self {
        Self::new(DestinationKind::Queue, name)
    }

    /// What `Session.createTopic` gives in Java.
    pub fn topic(name: impl Into<String>) -> Self {
        Self::new(DestinationKind::Topic, name)
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", self.kind, self.name)
    }
}

impl FromStr for Destination {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.split_once("://")
            .filter(|(_, name)| !name.is_empty())
            .and_then(|(kind, name)| Some(Self::new(kind.parse().ok()?, name)))
            .ok_or_else(|| {
                Error::Invalid(format!(
                    "{text:?} is not a destination: write queue://NAME, topic://NAME, \
                     temp-queue://NAME or temp-topic://NAME"
                ))
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_text_form_round_trips() {
        for text in ["queue://a", "topic://a/b", "temp-queue://ID:1", "temp-topic://x://y"] {
            assert_eq!(text.parse::<Destination>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_kind_and_a_name_are_required() {
        for text in ["orders", "queue://", "mailbox://a"] {
            assert!(text.parse::<Destination>().is_err(), "{text}");
        }
    }
}
