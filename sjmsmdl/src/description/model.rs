use std::borrow::Cow;

use jms::{DeliveryMode, Message};

use crate::rules::{self, Duty};
use crate::{Content, Context, Fault, Finding, Role};

/// All that can be said of one message. It borrows the message, and so loses nothing of it.
#[derive(Debug)]
pub struct Description<'a> {
    /// The part that the message plays.
    pub role: Role,
    /// The message.
    pub message: &'a Message,
    /// What was known besides.
    pub context: &'a Context,
    /// The body, opened.
    pub content: Content,
    /// The rules that it breaks.
    pub findings: Vec<Finding>,
}

impl Description<'_> {
    /// Whether the whole message was read, and breaks no MUST.
    pub fn conforms(&self) -> bool {
        rules::verdict(&self.findings) == Some(true)
    }

    /// The fault, if the envelope holds one.
    pub fn fault(&self) -> Option<&Fault> {
        self.content.envelope.as_ref()?.fault.as_ref()
    }

    /// The most that any of its defects demands of the service that receives it.
    pub fn duty(&self) -> Duty {
        self.findings.iter().map(|finding| finding.rule.duty).max().unwrap_or(Duty::Free)
    }

    pub(crate) fn property(&self, name: &str) -> Option<Cow<'_, str>> {
        self.message.properties.string(name)
    }

    // A sender answers for the arguments of its send call, where they are known, and not for the stamps.

    pub(crate) fn delivery_mode(&self) -> Option<DeliveryMode> {
        self.context.send.map(|send| send.delivery_mode).or(self.message.headers.delivery_mode)
    }

    pub(crate) fn priority(&self) -> Option<i32> {
        self.context.send.map(|send| send.priority).or(self.message.headers.priority)
    }

    pub(crate) fn time_to_live(&self) -> Option<i64> {
        self.context.send.map(|send| send.time_to_live).or(self.message.headers.time_to_live())
    }

    pub(crate) fn may_live_for(&self, time_to_live: i64) -> bool {
        match self.context.send {
            Some(send) => send.time_to_live == time_to_live,
            None => self.message.headers.allow_time_to_live(time_to_live),
        }
    }
}
