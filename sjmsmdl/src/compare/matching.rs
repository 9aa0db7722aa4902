use jms::{Destination, Header, Value};

use super::Difference;
use super::difference::{ABSENT, show};
use crate::binding::{property, unquoted};
use crate::body::MediaType;
use crate::description::{BodyField, Field};
use crate::expected::{Expectation, Pattern};
use crate::{Charset, Description, Expected, JmsUri};

impl Description<'_> {
    /// Every way in which this message differs from what is expected, beyond what the standard leaves free.
    ///
    /// The rules are a separate matter: see [`conforms`](Self::conforms).
    pub fn matching(&self, expected: &Expected) -> Vec<Difference> {
        let mut differences = Vec::new();
        if self.role != expected.role {
            differences.push(Difference::new("role", expected.role.to_string(), self.role.to_string()));
        }
        for Expectation { field, allowed, line } in &expected.fields {
            let found = self.get(field);
            if !allowed.iter().any(|pattern| self.fits(field, pattern, found.as_ref())) {
                let choices: Vec<_> = allowed.iter().map(|pattern| self.show_pattern(pattern)).collect();
                let difference = Difference::new(field, choices.join(" or "), show(found.as_ref()));
                differences.push(Difference { line: Some(*line), ..difference });
            }
        }
        let body = self.message.body.data();
        let in_body = match &expected.raw {
            // Beside an envelope, the raw bytes are only one of the ways to write it.
            Some(raw) if expected.content.envelope.is_none() && raw.as_ref() != body => {
                vec![Difference::of_bodies(raw.as_deref(), body.map(|data| &**data))]
            }
            _ => self.content.matching(&expected.content),
        };
        differences
            .extend(in_body.into_iter().map(|found| Difference { line: Some(expected.body_line), ..found }));
        differences
    }

    fn fits(&self, field: &Field, pattern: &Pattern, found: Option<&Value>) -> bool {
        match (pattern, field) {
            (Pattern::Any, _) => found.is_some(),
            (Pattern::Absent, _) => found.is_none_or(|found| means_absent(field, found)),
            // When the request is unknown, any ID may be the right one.
            (Pattern::RequestMessageId | Pattern::RequestCorrelationId, _)
                if self.context.request.is_none() =>
            {
                found.is_some()
            }
            (Pattern::RequestMessageId | Pattern::RequestCorrelationId, _) => {
                found == self.referred(pattern).as_ref()
            }
            // These belong to the provider, so no sender can be held to a value.
            (
                Pattern::Is(_),
                Field::Header(
                    Header::MessageId | Header::Timestamp | Header::DeliveryTime | Header::Redelivered,
                ),
            ) => true,
            (Pattern::Is(Value::Long(0)), Field::Header(Header::Expiration)) => self.may_live_for(0),
            (Pattern::Is(_), Field::Header(Header::Expiration)) => self.time_to_live() != Some(0),
            (Pattern::Is(Value::Long(time_to_live)), Field::TimeToLive) => self.may_live_for(*time_to_live),
            (Pattern::Is(wanted), _) => match found {
                Some(found) => wanted == found || means_the_same(field, wanted, found),
                None => means_absent(field, wanted),
            },
        }
    }

    fn referred(&self, pattern: &Pattern) -> Option<Value> {
        let header =
            if *pattern == Pattern::RequestMessageId { Header::MessageId } else { Header::CorrelationId };
        self.context.request.as_ref()?.headers.get(header)
    }

    fn show_pattern(&self, pattern: &Pattern) -> String {
        let referred = || show(self.referred(pattern).as_ref());
        match pattern {
            Pattern::Is(value) => show(Some(value)),
            Pattern::Any => "any value".into(),
            Pattern::Absent => ABSENT.into(),
            Pattern::RequestMessageId => format!("the request's message ID ({})", referred()),
            Pattern::RequestCorrelationId => format!("the request's correlation ID ({})", referred()),
        }
    }
}

/// Whether a value is the default that absence stands for.
fn means_absent(field: &Field, value: &Value) -> bool {
    match (field, value.as_string()) {
        (_, None) => true,
        (Field::Body(BodyField::ByteOrderMark), Some(text)) => text == "false",
        (Field::Property(name), Some(text)) => match name.as_str() {
            property::IS_FAULT => text.eq_ignore_ascii_case("false"),
            property::CONTENT_ENCODING => text.eq_ignore_ascii_case("identity"),
            property::SOAP_ACTION => unquoted(&text).is_empty(),
            _ => false,
        },
        _ => false,
    }
}

/// Whether two different values are one thing to the standard. A wrong type is left to the rules.
fn means_the_same(field: &Field, wanted: &Value, found: &Value) -> bool {
    let (Some(wanted), Some(found)) = (wanted.as_string(), found.as_string()) else { return false };
    let (wanted, found) = (&*wanted, &*found);
    match field {
        // The provider names temporary destinations.
        Field::Header(Header::Destination | Header::ReplyTo) => {
            both(wanted, found, |wanted: Destination, found| {
                wanted.kind.is_temporary() && wanted.kind == found.kind
            })
        }
        Field::Body(BodyField::Charset) => both(wanted, found, Charset::agrees_with),
        // SOAP 1.1 refines a code with dots, as in Client.Authentication.
        Field::Body(BodyField::FaultCode) => {
            found.strip_prefix(wanted).is_some_and(|rest| rest.starts_with('.'))
        }
        Field::Property(name) => match name.as_str() {
            property::CONTENT_TYPE => media_types_match(wanted, found),
            property::REQUEST_URI => both(wanted, found, uris_match),
            property::SOAP_ACTION => unquoted(wanted) == unquoted(found),
            property::IS_FAULT | property::CONTENT_ENCODING => wanted.eq_ignore_ascii_case(found),
            property::BINDING_VERSION | property::TARGET_SERVICE => wanted == found,
            _ => false,
        },
        _ => false,
    }
}

fn both<T: std::str::FromStr>(wanted: &str, found: &str, test: impl Fn(T, T) -> bool) -> bool {
    wanted.parse().ok().zip(found.parse().ok()).is_some_and(|(wanted, found)| test(wanted, found))
}

/// Parameters that were not asked for are left to the rules.
fn uris_match(wanted: JmsUri, found: JmsUri) -> bool {
    wanted.leads_like(&found)
        && wanted.parameters().all(|(name, _)| wanted.parameter(&name) == found.parameter(&name))
}

/// Every parameter that is asked for must be there, except the names that a sender makes up.
pub(super) fn media_types_match(wanted: &str, found: &str) -> bool {
    let (Ok(wanted), Ok(found)) = (MediaType::parse(wanted), MediaType::parse(found)) else {
        return wanted == found;
    };
    found.is(wanted.essence())
        && wanted.parameters.iter().all(|(name, value)| {
            match (&*name.to_ascii_lowercase(), found.parameter(name)) {
                ("boundary" | "start", _) => true,
                ("action", _) => found.action().is_some_and(|found| found == *value),
                (_, None) => false,
                ("charset", Some(found)) => {
                    value.eq_ignore_ascii_case(found) || both(value, found, Charset::agrees_with)
                }
                ("type" | "start-info", Some(found)) => media_types_match(value, found),
                (_, Some(found)) => value == found,
            }
        })
}
