//! Small ways to look at a message and to change it, from which the twists are made.

use jms::{Body, Message, Value};
use sjmsmdl::{Context, Description, MessageParser, Role, Rule};

use super::twist::Incoming;

pub trait Edits {
    /// A property of the binding, named without `SOAPJMS_`; empty if it is absent.
    fn value(&self, name: &str) -> String;
    fn set(&mut self, name: &str, value: impl Into<Value>);
    fn unset(&mut self, name: &str);
    /// Changes a property of the binding, if it is there.
    fn change(&mut self, name: &str, change: impl Fn(&str) -> String);
    /// Replaces the first `old` in the body, and says whether it was there.
    fn replace(&mut self, old: &str, new: &str) -> bool;
    fn holds(&self, text: &str) -> bool;
    fn map_bytes(&mut self, change: impl Fn(&[u8]) -> Vec<u8>);
    fn is_text(&self) -> bool;
    /// Asks something of its description.
    fn is(&self, role: Role, test: impl Fn(&Description<'_>) -> bool) -> bool;

    fn is_multipart(&self) -> bool {
        self.value("contentType").starts_with("multipart")
    }

    fn is_fault(&self) -> bool {
        self.value("isFault") == "true"
    }

    fn breaks(&self, role: Role, rule: &Rule) -> bool {
        self.is(role, |description| description.findings.iter().any(|finding| finding.rule == rule))
    }
}

fn full(name: &str) -> String {
    format!("SOAPJMS_{name}")
}

fn position(bytes: &[u8], part: &str) -> Option<usize> {
    bytes.windows(part.len()).position(|window| window == part.as_bytes())
}

impl Edits for Message {
    fn value(&self, name: &str) -> String {
        self.properties.string(&full(name)).unwrap_or_default().into()
    }

    fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.properties.insert(full(name), value);
    }

    fn unset(&mut self, name: &str) {
        self.properties.remove(&full(name));
    }

    fn change(&mut self, name: &str, change: impl Fn(&str) -> String) {
        if let Some(changed) = self.properties.string(&full(name)).map(|value| change(&value)) {
            self.set(name, changed);
        }
    }

    fn replace(&mut self, old: &str, new: &str) -> bool {
        let Some((bytes, at)) = self.body.data().and_then(|bytes| Some((bytes, position(bytes, old)?)))
        else {
            return false;
        };
        let changed = [&bytes[..at], new.as_bytes(), &bytes[at + old.len()..]].concat();
        self.body =
            if self.is_text() { Body::Text(changed.try_into().ok()) } else { Body::Bytes(changed.into()) };
        true
    }

    fn holds(&self, text: &str) -> bool {
        self.body.data().is_some_and(|bytes| position(bytes, text).is_some())
    }

    fn map_bytes(&mut self, change: impl Fn(&[u8]) -> Vec<u8>) {
        if let Body::Bytes(bytes) = &mut self.body {
            *bytes = change(bytes).into();
        }
    }

    fn is_text(&self) -> bool {
        matches!(self.body, Body::Text(_))
    }

    fn is(&self, role: Role, test: impl Fn(&Description<'_>) -> bool) -> bool {
        MessageParser::default()
            .parse(role, self, &Context::default())
            .is_ok_and(|description| test(&description))
    }
}

impl Incoming {
    /// Makes the reference code refuse the message, as an over-strict party would.
    pub fn refuse(&mut self) {
        self.message.unset("contentEncoding");
        self.message.set("contentType", self.version.media_type());
        self.message.body =
            if self.message.is_text() { Body::Text(None) } else { Body::Bytes(Default::default()) };
    }

    /// Makes the reference code accept the message, as a careless party would.
    pub fn accept(&mut self) {
        let envelope = self.version.wrap("<accepted/>");
        let clean = if self.message.is_text() { Message::text(envelope) } else { Message::bytes(envelope) };
        let target_service = self.message.value("targetService");
        self.message = Message { headers: self.message.headers.clone(), ..clean };
        self.message.set("bindingVersion", sjmsmdl::binding::VERSION);
        self.message.set("contentType", self.version.media_type());
        self.message.set("requestURI", "jms:jndi:orders");
        self.message.set("targetService", target_service);
    }
}
