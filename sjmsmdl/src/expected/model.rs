use bytes::Bytes;
use jms::Value;

use crate::field::Field;
use crate::{Content, Role, Rule};

/// What a case says of one message. Whatever it leaves out is free, within the rules.
#[derive(Debug)]
pub struct Expected {
    /// The part that the message plays.
    pub role: Role,
    /// The envelope and attachments, where they are given.
    pub content: Content,
    /// The rules that it says the message breaks, if it says. That is for messages which the harness injects.
    pub broken_rules: Option<Vec<&'static Rule>>,
    pub(crate) fields: Vec<Expectation>,
    /// Whether the envelope was given as text, to be injected as it stands.
    pub(crate) verbatim: bool,
    /// The exact body; the inner `None` is null text.
    pub(crate) raw: Option<Option<Bytes>>,
    pub(crate) body_line: usize,
    pub(crate) findings_line: usize,
}

/// What one field may be.
#[derive(Clone, Debug)]
pub struct Expectation {
    pub field: Field,
    /// Never empty. Injection takes the first.
    pub allowed: Vec<Pattern>,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    Is(Value),
    /// Present, with any value.
    Any,
    Absent,
    RequestMessageId,
    RequestCorrelationId,
}

impl Expected {
    pub(crate) fn expectation(&self, field: &Field) -> Option<&Expectation> {
        self.fields.iter().find(|expectation| expectation.field == *field)
    }

    /// The first value that is given for a field.
    pub(crate) fn literal(&self, field: &Field) -> Option<&Value> {
        match self.expectation(field)?.allowed.first()? {
            Pattern::Is(value) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn parsed<T: std::str::FromStr>(&self, field: &Field) -> Option<T> {
        self.literal(field)?.as_string()?.parse().ok()
    }

    /// The SOAP version, from the envelope or else from what is said of it.
    pub fn soap_version(&self) -> Option<crate::SoapVersion> {
        let stated = || self.parsed(&Field::Body(crate::field::Trait::SoapVersion));
        self.content.envelope.as_ref().map(|envelope| envelope.version).or_else(stated)
    }
}
