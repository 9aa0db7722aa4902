//! Reads SJMSMDL.

use jms::{Header, Headers, MessageType, Value, ValueType};
use strum::VariantNames;

use super::{Expectation, Expected, Pattern};
use crate::description::{BodyField, Field};
use crate::source::{Element, Source, SourceError};
use crate::{Charset, Content, Limits, Payload, Rule, SoapVersion, Subcode, rules, unknown_name, xml};

impl Expected {
    /// Reads a description that names no other file.
    pub fn parse(xml: &str) -> Result<Self, SourceError> {
        let source = Source::parse(&xml.to_owned().into(), &Limits::DEFAULT)?;
        Self::read(source.root(&|name| Err(format!("{name:?} cannot be read from here"))))
    }

    /// Reads the description that is the root of a file.
    pub fn read(root: Element<'_>) -> Result<Self, SourceError> {
        root.expect_version("SJMSMDL")?;
        let mut expected = Self {
            role: root.choose("root element", root.name())?,
            content: Content::default(),
            broken_rules: None,
            fields: Vec::new(),
            verbatim: false,
            raw: None,
            body_line: root.line(),
            findings_line: root.line(),
        };
        for section in
            root.children(&["type", "headers", "properties", "body", "context", "findings"], &[])?
        {
            match section.name() {
                "type" => expected.expect(Field::Type, section)?,
                "headers" => expected.read_headers(section.allow(&[])?)?,
                "properties" => expected.read_properties(section.allow(&[])?)?,
                "body" => expected.read_body(section.allow(&[])?)?,
                "findings" => {
                    expected.findings_line = section.line();
                    expected.broken_rules = Some(broken_rules(section.allow(&[])?)?);
                }
                // A record of where a message was seen, which is nothing to expect of another.
                _ => {}
            }
        }
        Ok(expected)
    }

    fn read_headers(&mut self, headers: Element<'_>) -> Result<(), SourceError> {
        for header in headers.children(&[Header::VARIANTS, &["time-to-live"]].concat(), &[])? {
            self.expect(header.name().parse().map_or(Field::TimeToLive, Field::Header), header)?;
        }
        // Two moments of one run mean nothing in another, but the time between them does.
        let stamp = |header| self.parsed(&Field::Header(header));
        let stamps = Headers {
            timestamp: stamp(Header::Timestamp),
            expiration: stamp(Header::Expiration),
            ..Headers::default()
        };
        if let Some(life) = stamps.time_to_live().filter(|life| *life != 0)
            && let Some(&Expectation { line, .. }) = self.expectation(&Field::Header(Header::Expiration))
        {
            self.fields.push(Expectation {
                field: Field::TimeToLive,
                allowed: vec![Pattern::Is(life.into())],
                line,
            });
        }
        Ok(())
    }

    fn read_properties(&mut self, properties: Element<'_>) -> Result<(), SourceError> {
        let mut names = std::collections::HashSet::new();
        for property in properties.children(&[], &["property"])? {
            let name = property.required("name")?;
            if !names.insert(name.clone()) {
                return Err(property.error(format!("{name:?} is given twice")));
            }
            self.expect(Field::Property(name), property)?;
        }
        Ok(())
    }

    fn read_body(&mut self, body: Element<'_>) -> Result<(), SourceError> {
        self.body_line = body.line();
        let single = [BodyField::VARIANTS, &["envelope", "payload", "raw", "null"]].concat();
        let mut envelope = None;
        for child in body.children(&single, &["attachment"])? {
            match child.name() {
                "envelope" | "payload" if envelope.is_some() => {
                    return Err(child.error("give an envelope or a payload, not both"));
                }
                "raw" | "null" if self.raw.is_some() => return Err(child.error("give raw or null, not both")),
                "envelope" | "payload" => envelope = Some(child),
                "attachment" => self.content.attachments.push(child.attachment()?),
                "raw" => self.raw = Some(Some(child.allow(&["encoding", "file", "escaped"])?.data()?)),
                "null" => self.raw = Some(None),
                name => self.expect(Field::Body(child.choose("element", name)?), child)?,
            }
        }
        let Some(element) = envelope else { return Ok(()) };
        self.verbatim = element.name() == "envelope" && element.is_verbatim();
        let text = if self.verbatim {
            element.allow(&[])?.text()?
        } else {
            element.envelope(self.soap_version())?
        };
        let parsed = Content::of(&Payload::new(text), &element.source.limits);
        self.content.envelope = parsed
            .map_err(|cause| {
                element.error(format!("this is no SOAP envelope ({cause}); a malformed body goes in <raw>"))
            })?
            .envelope;
        Ok(())
    }

    fn expect(&mut self, field: Field, element: Element<'_>) -> Result<(), SourceError> {
        element.allow(if let Field::Property(_) = field {
            &["name", "type", "escaped"]
        } else {
            &["escaped"]
        })?;
        let kind = element.attribute("type")?.map(|name| element.choose("type", &name)).transpose()?;
        let value = |holder: Element<'_>| {
            let literal = literal(&field, kind.unwrap_or(ValueType::String), &holder.text()?);
            literal.map(Pattern::Is).map_err(|cause| holder.error(cause))
        };
        const WORDS: [&str; 4] = ["any", "absent", "request-message-id", "request-correlation-id"];
        let pattern = |choice: Element<'_>| match choice.name() {
            "value" => value(choice.allow(&["escaped"])?),
            word => choice.allow(&[])?.children(&[], &[]).map(|_| match word {
                "any" => Pattern::Any,
                "absent" => Pattern::Absent,
                "request-message-id" => Pattern::RequestMessageId,
                _ => Pattern::RequestCorrelationId,
            }),
        };
        let allowed = if !element.has_children() {
            vec![value(element)?]
        } else {
            match element.children(&[&WORDS[..], &["one-of"]].concat(), &[])?[..] {
                [list] if list.name() == "one-of" => list
                    .allow(&[])?
                    .children(&WORDS, &["value"])?
                    .into_iter()
                    .map(pattern)
                    .collect::<Result<_, _>>()?,
                [word] => vec![pattern(word)?],
                _ => return Err(element.error("put several choices inside <one-of>")),
            }
        };
        if allowed.is_empty() {
            return Err(element.error("<one-of> needs at least one choice"));
        }
        self.fields.push(Expectation { field, allowed, line: element.line() });
        Ok(())
    }
}

/// Parses a value of a field into the form that a description gives. White space counts only in strings.
fn literal(field: &Field, kind: ValueType, text: &str) -> Result<Value, String> {
    let word = xml::trim(text);
    let one_of = |what, names: &[&str]| {
        if names.contains(&word) { Ok(word.into()) } else { Err(unknown_name(what, word, names)) }
    };
    let typed = |kind, text| Value::parse(kind, text).map_err(|error| error.to_string());
    match field {
        Field::Type => one_of("message type", MessageType::VARIANTS),
        Field::Header(header) => {
            let is_string = matches!(
                header,
                Header::MessageId
                    | Header::CorrelationId
                    | Header::Type
                    | Header::Destination
                    | Header::ReplyTo
            );
            let mut headers = Headers::default();
            // An editor may have put a destination on a line of its own.
            if !(is_string && headers.set(*header, text).is_ok()) {
                headers.set(*header, word).map_err(|error| error.to_string())?;
            }
            Ok(headers.get(*header).unwrap_or(Value::Null))
        }
        Field::TimeToLive => typed(ValueType::Long, word),
        Field::Property(_) => typed(kind, if kind == ValueType::String { text } else { word }),
        Field::Body(BodyField::ContentCoding) => one_of("content coding", &["gzip"]),
        Field::Body(BodyField::Charset) => Ok(word.parse::<Charset>()?.name().into()),
        Field::Body(BodyField::ByteOrderMark) => typed(ValueType::Boolean, word),
        Field::Body(BodyField::SoapVersion) => one_of("SOAP version", SoapVersion::VARIANTS),
        Field::Body(BodyField::FaultSubcode) if word.contains(':') && !word.starts_with('{') => {
            Err(format!("write the subcode without a prefix: one of {}", Subcode::VARIANTS.join(", ")))
        }
        Field::Body(BodyField::FaultCode | BodyField::FaultSubcode) => Ok(word.into()),
    }
}

fn broken_rules(findings: Element<'_>) -> Result<Vec<&'static Rule>, SourceError> {
    let rule = |finding: Element<'_>| {
        let name = finding.allow(&["rule", "level", "subcode", "escaped"])?.required("rule")?;
        rules::find(&name).map_err(|cause| finding.error(cause))
    };
    findings.children(&[], &["finding"])?.into_iter().map(rule).collect()
}
