//! Writes a description as SJMSMDL.

use std::borrow::Cow;
use std::io::{self, Write};

use jms::{Body, Header, Headers, Value};
use quick_xml::events::{BytesCData, BytesEnd, BytesStart, BytesText, Event};
use strum::VariantArray;

use crate::field::Trait;
use crate::secret::mask_setting;
use crate::{Context, Description, Role, mask};

type Attributes<'a> = &'a [(&'a str, &'a str)];

impl Description<'_> {
    /// The description as an SJMSMDL document. Passwords in URIs are masked; nothing else is lost.
    pub fn to_xml(&self) -> String {
        let mut xml = Vec::with_capacity(2048 + self.message.body.data().map_or(0, |data| data.len()));
        self.write_xml(&mut xml).expect("writing to memory cannot fail");
        String::from_utf8(xml).expect("only text was written")
    }

    /// Streams what [`to_xml`](Self::to_xml) gives.
    pub fn write_xml(&self, out: impl Write) -> io::Result<()> {
        let mut out = Writer(quick_xml::Writer::new_with_indent(out, ' ', 2));
        out.parent(self.role.into(), &[("version", "1")], |out| {
            out.text("type", &[], self.message.body.kind().into())?;
            out.parent("headers", &[], |out| self.write_headers(out))?;
            out.parent("properties", &[], |out| self.write_properties(out))?;
            out.parent("body", &[], |out| self.write_body(out))?;
            if *self.context != Context::default() {
                out.parent("context", &[], |out| self.write_context(out))?;
            }
            out.parent("findings", &[], |out| self.write_findings(out))
        })?;
        out.0.get_mut().write_all(b"\n")
    }

    fn write_headers(&self, out: &mut Writer<impl Write>) -> io::Result<()> {
        let headers = &self.message.headers;
        out.headers(headers)?;
        // Injection would fill these in if they were merely left out.
        let lacking = match self.role {
            Role::Request if headers.reply_to.is_none() => Header::ReplyTo,
            Role::Response if headers.correlation_id.is_none() => Header::CorrelationId,
            _ => return Ok(()),
        };
        out.parent(lacking.into(), &[], |out| out.text("absent", &[], ""))
    }

    fn write_properties(&self, out: &mut Writer<impl Write>) -> io::Result<()> {
        self.message.properties.iter().try_for_each(|(name, value)| match value {
            Value::String(text) => out.text("property", &[("name", name)], &mask(text)),
            _ => out.value("property", &[("name", name), ("type", value.kind().into())], value),
        })
    }

    fn write_body(&self, out: &mut Writer<impl Write>) -> io::Result<()> {
        for &name in Trait::VARIANTS {
            if let Some(value) = self.body_trait(name) {
                out.value(name.into(), &[], &value)?;
            }
        }
        let envelope = self.content.envelope.as_ref().map(|envelope| envelope.text());
        if let Some(envelope) = envelope {
            out.text("envelope", &[], envelope)?;
        }
        for part in &self.content.attachments {
            out.data("attachment", &[("id", &part.id), ("content-type", &part.content_type)], &part.data)?;
        }
        match &self.message.body {
            body if envelope.is_some_and(|text| body.data().is_some_and(|data| *data == text)) => Ok(()),
            Body::Bytes(bytes) => out.data("raw", &[], bytes),
            Body::Text(Some(text)) => out.text("raw", &[], text),
            Body::Text(None) => out.text("null", &[], ""),
            _ => Ok(()),
        }
    }

    fn write_context(&self, out: &mut Writer<impl Write>) -> io::Result<()> {
        let context = self.context;
        if let Some(uri) = &context.uri {
            out.text("uri", &[], &mask(uri.as_str()))?;
        }
        for (origin, settings) in context.sources() {
            for (name, value) in settings.iter() {
                out.text("setting", &[("name", name), ("from", origin.into())], &mask_setting(name, value))?;
            }
        }
        for (name, destination) in &context.jndi.bindings {
            out.text("jndi-binding", &[("name", name)], &destination.to_string())?;
        }
        for (name, value) in context.jndi.environment.iter().flatten() {
            out.text("jndi-property", &[("name", name)], &mask_setting(name, value))?;
        }
        if let Some(send) = context.send {
            let [mode, priority, time_to_live] =
                [send.delivery_mode.to_string(), send.priority.to_string(), send.time_to_live.to_string()];
            out.text(
                "send",
                &[("delivery-mode", &mode), ("priority", &priority), ("time-to-live", &time_to_live)],
                "",
            )?;
        }
        let Some(request) = &context.request else { return Ok(()) };
        out.parent("answers", &[("type", request.body.kind().into())], |out| out.headers(&request.headers))
    }

    fn write_findings(&self, out: &mut Writer<impl Write>) -> io::Result<()> {
        self.findings.iter().try_for_each(|finding| {
            let mut attributes = vec![("rule", finding.rule.name), ("level", finding.rule.level.into())];
            attributes.extend(finding.rule.subcode.map(|subcode| ("subcode", subcode.into())));
            out.text("finding", &attributes, &finding.message)
        })
    }
}

struct Writer<W>(quick_xml::Writer<W>);

impl<W: Write> Writer<W> {
    fn parent(
        &mut self,
        name: &str,
        attributes: Attributes<'_>,
        fill: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.0
            .write_event(Event::Start(BytesStart::new(name).with_attributes(attributes.iter().copied())))?;
        fill(self)?;
        self.0.write_event(Event::End(BytesEnd::new(name)))
    }

    fn headers(&mut self, headers: &Headers) -> io::Result<()> {
        headers.iter().try_for_each(|(header, value)| self.value(header.into(), &[], &value))
    }

    fn value(&mut self, name: &str, attributes: Attributes<'_>, value: &Value) -> io::Result<()> {
        self.text(name, attributes, &value.as_string().unwrap_or_default())
    }

    /// Bytes, as text where they are text.
    fn data(&mut self, name: &str, attributes: Attributes<'_>, data: &[u8]) -> io::Result<()> {
        match std::str::from_utf8(data) {
            Ok(text) if fits_xml(text) => self.text(name, attributes, text),
            _ => self.text(
                name,
                &[attributes, &[("encoding", "base64")]].concat(),
                &base64_simd::STANDARD.encode_to_string(data),
            ),
        }
    }

    fn text(&mut self, name: &str, attributes: Attributes<'_>, text: &str) -> io::Result<()> {
        if !(fits_xml(text) && attributes.iter().all(|(_, value)| fits_xml(value))) {
            let values: Vec<_> = attributes.iter().map(|(name, value)| (*name, escaped(value))).collect();
            let attributes: Vec<_> =
                values.iter().map(|(name, value)| (*name, &**value)).chain([("escaped", "true")]).collect();
            return self.text(name, &attributes, &escaped(text));
        }
        if text.is_empty() {
            return self.0.write_event(Event::Empty(
                BytesStart::new(name).with_attributes(attributes.iter().copied()),
            ));
        }
        // CDATA keeps markup readable, but cannot hold its own end or a carriage return.
        let is_markup = text.starts_with('<')
            && !text.contains('\r')
            && memchr::memmem::find(text.as_bytes(), b"]]>").is_none();
        self.parent(name, attributes, |out| {
            out.0.write_event(match is_markup {
                true => Event::CData(BytesCData::new(text)),
                false => Event::Text(BytesText::from_escaped(quick_xml::escape::partial_escape(text))),
            })
        })
    }
}

fn is_xml_char(character: char) -> bool {
    !matches!(character, '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}')
}

fn fits_xml(text: &str) -> bool {
    // With no early exit, the compiler checks many bytes at a time. U+FFFE and U+FFFF start with 0xEF.
    let is_suspect =
        |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\t') & (byte != b'\r') | (byte == 0xEF);
    !text.bytes().fold(false, |found, byte| found | is_suspect(byte)) || text.chars().all(is_xml_char)
}

/// Spells each character that XML cannot carry as `\uXXXX`, and so the backslash too.
fn escaped(text: &str) -> Cow<'_, str> {
    let spell = |character| match character {
        _ if character == '\\' || !is_xml_char(character) => format!("\\u{:04X}", u32::from(character)),
        _ => character.to_string(),
    };
    text.chars().map(spell).collect::<String>().into()
}
