use std::collections::HashSet;

use jms::{Body, Destination, Header, Headers, Message, MessageType, Value};

use super::body::{self, has_an_ending};
use super::line::{field, stray};
use crate::binding::property;
use crate::{Context, Finding, LimitExceeded, MessageParser, Role, rules};

const CLASS: &str = "jmsmessage class:";

/// A message, as far as a dump shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dump {
    /// A fault with a correlation ID is taken for a response. Otherwise `JMSReplyTo` decides.
    pub role: Role,
    /// Every property is a string, but for a true or false `SOAPJMS_isFault`.
    pub message: Message,
    is_marked_cut: bool,
}

impl Dump {
    /// `None` if the text holds no dump. Whatever stands before one is skipped.
    pub fn read(text: &str) -> Option<Result<Self, String>> {
        let lower = text.to_ascii_lowercase();
        let mut starts = lower.match_indices(CLASS).map(|(at, _)| at + CLASS.len());
        let start = starts.next()?;
        Some(match starts.count() {
            0 => Self::parse(&text[start..]),
            more => Err(format!("it holds {} dumps; give one at a time", more + 1)),
        })
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut lines = text.split_inclusive(['\n', '\r']).peekable();
        let class = lines.next().unwrap_or_default().trim().to_ascii_lowercase();
        let kind = match class.strip_prefix("jms_") {
            Some("none") => Some(MessageType::Message),
            name => name.and_then(|name| name.parse().ok()),
        };
        let kind =
            kind.ok_or(format!("the dump's class is {class:?}, not jms_bytes, jms_text or the like"))?;

        let (mut message, mut names) = (Message::new(Body::Message), HashSet::new());
        while let Some(line) = lines.next_if(|line| line.trim().is_empty() || field(line).is_some()) {
            let Some((name, value)) = field(line) else { continue };
            // What a log puts before every line passes for a name.
            if !names.insert(name) {
                return Err(stray(line));
            }
            let mut value = value.to_owned();
            // A long content type is folded.
            while value.ends_with(';')
                && let Some(more) = lines.next_if(|line| line.trim().is_empty() || is_parameter(line))
            {
                value += more.trim();
            }
            match name.parse() {
                Ok(header) => set_header(&mut message.headers, header, &value)?,
                Err(_) if name == "JMSDeliveryDelay" => {}
                Err(_) => _ = message.properties.insert(name, typed(name, value)),
            }
        }
        let (body, is_marked_cut) = body::read(kind, &String::from_iter(lines))?;
        let is_fault = message.properties.boolean(property::IS_FAULT) == Ok(true)
            || body.data().is_some_and(|data| memchr::memmem::find(data, b"Fault>").is_some());
        let role = match Role::implied_by(&message.headers) {
            Role::OneWay if is_fault && message.headers.correlation_id.is_some() => Role::Response,
            implied => implied,
        };
        Ok(Self { role, message: Message { body, ..message }, is_marked_cut })
    }

    /// The rules that the message is seen to break, and notes on what cannot be told.
    pub fn check(&self, parser: &MessageParser) -> Result<Vec<Finding>, LimitExceeded> {
        let context = Context::default();
        let description = parser.parse(self.role, &self.message, &context)?;
        let shown = self.message.body.data();
        let is_cut = description.content.envelope.is_none()
            && shown.is_some_and(|shown| self.is_marked_cut || !has_an_ending(shown));
        let mut findings = description.findings;
        let needs_the_end =
            [&rules::ENVELOPE_WELL_FORMED, &rules::MULTIPART_STRUCTURE, &rules::CONTENT_ENCODING_APPLIED];
        if is_cut && (self.is_marked_cut || findings.iter().any(|found| needs_the_end.contains(&found.rule)))
        {
            findings.retain(|found| !needs_the_end.contains(&found.rule));
            let length = shown.map_or(0, |shown| shown.len());
            findings.push(
                rules::DUMP_BODY
                    .broken(format!("cannot tell whether the body is sound: it ends after {length} bytes")),
            );
        }
        findings.push(rules::DUMP_TYPES.broken("cannot tell whether the properties have the right types"));
        Ok(findings)
    }
}

fn is_parameter(line: &str) -> bool {
    line.trim()
        .split_once('=')
        .is_some_and(|(name, _)| name.chars().all(|c| c.is_ascii_alphabetic() || c == '-'))
}

fn set_header(headers: &mut Headers, header: Header, value: &str) -> Result<(), String> {
    let value = match header {
        _ if value.is_empty() || value.eq_ignore_ascii_case("null") => return Ok(()),
        Header::Destination | Header::ReplyTo if value.parse::<Destination>().is_err() => {
            &Destination::queue(value).to_string()
        }
        _ => value,
    };
    headers.set(header, value).map_err(|cause| format!("the dump's {header}: {cause}"))
}

fn typed(name: &str, value: String) -> Value {
    match (name, &*value) {
        (_, "null") => Value::Null,
        (property::IS_FAULT, "true" | "false") => Value::Boolean(value == "true"),
        _ => value.into(),
    }
}
