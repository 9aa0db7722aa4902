use bytes::Bytes;
use jms::{Header, Value};

use crate::binding::property;
use crate::description::{BodyField, Field};
use crate::source::SourceError;
use crate::{Content, Level, Role, Rule, SoapVersion, near_miss, xml};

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

impl Expectation {
    /// Refuses the slips that would let every message pass, or none.
    fn check_spelling(&self) -> Result<(), SourceError> {
        let Field::Property(name) = &self.field else { return Ok(()) };
        let is_padded = |pattern: &Pattern| matches!(pattern, Pattern::Is(Value::String(text)) if xml::trim(text) != text);
        let cause = match near_miss(name, property::STRINGS.into_iter().chain([property::IS_FAULT])) {
            Some(meant) if meant == name => {
                let is_exact = name != property::CONTENT_TYPE;
                (is_exact && self.allowed.iter().any(is_padded))
                    .then(|| format!("the value of {name} has white space around it"))
            }
            // A draft of the standard had this name.
            Some(meant) if name != "SOAPJMS_requestIRI" => {
                Some(format!("no party sends {name:?}; did you mean {meant:?}?"))
            }
            _ => None,
        };
        cause.map_or(Ok(()), |cause| Err(SourceError { line: self.line, cause }))
    }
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

    /// Whether it says that the message is a fault.
    pub fn is_fault(&self) -> bool {
        [BodyField::FaultCode, BodyField::FaultSubcode]
            .into_iter()
            .any(|name| self.literal(&Field::Body(name)).is_some())
    }

    /// Refuses what matching would silently ignore. Call it on a description that is not injected.
    pub fn check_matchable(&self) -> Result<(), SourceError> {
        let expiration = Field::Header(Header::Expiration);
        if let Some(Expectation { line, .. }) = self.expectation(&expiration)
            && self.parsed::<i64>(&expiration).is_some_and(|at| at != 0)
            && self.expectation(&Field::TimeToLive).is_none()
        {
            let cause = "JMSExpiration is a moment, which no other run repeats; write <time-to-live>".into();
            return Err(SourceError { line: *line, cause });
        }
        self.fields.iter().try_for_each(Expectation::check_spelling)?;
        match self.broken_rules.iter().flatten().find(|rule| rule.level == Level::Error) {
            Some(rule) => {
                let cause = format!(
                    "a party cannot be expected to break {}; only an injected message can",
                    rule.name
                );
                Err(SourceError { line: self.findings_line, cause })
            }
            None => Ok(()),
        }
    }

    /// For a response: takes the message ID that `request` was recorded with for that of the request at hand,
    /// since the provider gives it a new one on each run.
    pub fn correlate_with(&mut self, request: &Self) {
        let Some(recorded) = request.literal(&Field::Header(Header::MessageId)) else { return };
        let correlation =
            self.fields.iter_mut().filter(|found| found.field == Field::Header(Header::CorrelationId));
        if request.literal(&Field::Header(Header::CorrelationId)).is_none() {
            for pattern in correlation
                .flat_map(|found| &mut found.allowed)
                .filter(|pattern| **pattern == Pattern::Is(recorded.clone()))
            {
                *pattern = Pattern::RequestMessageId;
            }
        }
    }

    /// For a response: leaves to the rules all that depends on the request's address and IDs, or on what the
    /// application answers.
    pub fn forget_the_application(&mut self, and_its_version: bool) {
        let is_free = |field: &Field| match field {
            Field::Property(name) => [property::CONTENT_TYPE, property::REQUEST_URI].contains(&name.as_str()),
            Field::Header(Header::CorrelationId) => true,
            Field::Body(BodyField::SoapVersion | BodyField::FaultCode) => and_its_version,
            _ => false,
        };
        self.fields.retain(|expectation| !is_free(&expectation.field));
        (self.content, self.raw) = (Content::default(), None);
    }

    /// The SOAP version, from the envelope or else from what is said of it.
    pub fn soap_version(&self) -> Option<SoapVersion> {
        let stated = || self.parsed(&Field::Body(BodyField::SoapVersion));
        self.content.envelope.as_ref().map(|envelope| envelope.version).or_else(stated)
    }
}
