//! The text that IBM's `toString()` prints for a message, as people paste it from a log.

use std::collections::HashSet;

use jms::{Body, Destination, Header, Headers, Message, MessageType, Value};
use quick_xml::Reader;
use quick_xml::events::Event;

use crate::binding::property;
use crate::{Context, Finding, LimitExceeded, MessageParser, Role, mask_text, rules};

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
        let rest = String::from_iter(lines);
        let (body, is_marked_cut) = match kind {
            MessageType::Bytes => bytes(&rest)?,
            MessageType::Text => text_body(&rest)?,
            _ => (Body::empty(kind), false),
        };
        let has_body = body.data().is_some_and(|data| !data.is_empty());
        if !has_body
            && rest
                .split(['\n', '\r'])
                .any(|line| is_standard_field(line) || (line.len() > 40 && is_hex(line)))
        {
            return Err(stray(&rest));
        }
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

fn field(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().split_once(':')?;
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c))
        && !name.contains(char::is_whitespace);
    // An address that a log has wrapped onto a line of its own is none.
    let is_address = name.eq_ignore_ascii_case("jms") || value.starts_with("//");
    (is_name && !is_address).then_some((name, value.trim()))
}

fn is_standard_field(line: &str) -> bool {
    ["JMSMessageID:", "SOAPJMS_"].iter().any(|name| line.contains(name)) && !line.contains('<')
}

/// The refusal of the first line of this text.
fn stray(text: &str) -> String {
    let line = mask_text(text.split(['\n', '\r']).next().unwrap_or_default().trim());
    let start: String = line.chars().take(80).collect();
    format!(
        "the dump's line {start:?} is not NAME: VALUE; take off what the log has added, and join what it has wrapped"
    )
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

/// The text, and whether dots follow it.
fn text_body(rest: &str) -> Result<(Body, bool), String> {
    let text = up_to_the_end_of_the_envelope(rest).trim();
    let starts_a_body = |line: &str| {
        line.trim_start().trim_start_matches('\u{feff}').starts_with('<') || line.starts_with("--")
    };
    let is_out_of_place = |line: &str| match starts_a_body(text) {
        true => field(line).is_some_and(|(name, _)| name.starts_with("SOAPJMS_")) && !line.contains('<'),
        false => starts_a_body(line) || is_standard_field(line),
    };
    if text.split(['\n', '\r']).any(is_out_of_place) {
        return Err(stray(text));
    }
    let shown = text.strip_suffix("...").unwrap_or(text).trim();
    // A paste does not keep the line ends on which MIME insists.
    let is_pasted_mime = shown.starts_with("--") && !shown.contains("\r\n");
    let body = if is_pasted_mime { shown.replace(['\n', '\r'], "\r\n") } else { shown.into() };
    Ok((Body::Text(Some(body.into())), shown != text))
}

/// Without what the log has after it. In a multipart body, more parts follow.
fn up_to_the_end_of_the_envelope(text: &str) -> &str {
    let is_set_off = |end: &usize| {
        let after = &text[*end..];
        after.starts_with(|c: char| c.is_whitespace() || c == ']')
            && !after.trim_start_matches([' ', '\t']).starts_with('<')
    };
    &text[..end_of_the_envelope(text)
        .filter(is_set_off)
        .filter(|_| !text.trim_start().starts_with("--"))
        .unwrap_or(text.len())]
}

/// The XML may be broken, and may carry other envelopes.
fn end_of_the_envelope(text: &str) -> Option<usize> {
    let xml = text.trim_start_matches('\u{feff}');
    let (mut reader, mut depth) = (Reader::from_str(xml), 0usize);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) if tag.local_name().as_ref() == "Envelope" => depth += 1,
            Event::End(tag) if tag.local_name().as_ref() == "Envelope" => match depth {
                0 | 1 => {
                    return Some(text.len() - xml.len() + usize::try_from(reader.buffer_position()).ok()?);
                }
                _ => depth -= 1,
            },
            Event::Eof => return None,
            _ => {}
        }
    }
}

fn is_hex(line: &str) -> bool {
    line.split_whitespace()
        .all(|word| word.trim_end_matches('.').bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// The lines of hexadecimal digits, and whether dots follow them.
fn bytes(text: &str) -> Result<(Body, bool), String> {
    // A log may have put the dump in brackets.
    let lines =
        text.split(']').next().unwrap_or_default().split(['\n', '\r']).take_while(|line| is_hex(line));
    let shown = String::from_iter(lines.flat_map(str::split_whitespace));
    if shown.is_empty() && text.trim_start().starts_with('<') {
        return Err("the dump's class is jms_bytes, but its body is not in hexadecimal".into());
    }
    let digits = shown.split('.').next().unwrap_or_default();
    let mut bytes = hex::decode(&digits[..digits.len() & !1]).map_err(|error| error.to_string())?;
    // A character that was cut in two says nothing about the charset.
    if let Err(error) = str::from_utf8(&bytes)
        && error.error_len().is_none()
    {
        bytes.truncate(error.valid_up_to());
    }
    Ok((Body::Bytes(bytes.into()), digits != shown))
}

/// Whether it ends as an envelope or a multipart body does, be it in UTF-16.
fn has_an_ending(body: &[u8]) -> bool {
    let plain = Vec::from_iter(body.iter().copied().filter(|byte| *byte != 0));
    [&b"Envelope>"[..], b"--"].iter().any(|end| plain.trim_ascii_end().ends_with(end))
}
