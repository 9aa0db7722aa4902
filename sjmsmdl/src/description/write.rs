//! Writes a description as SJMSMDL.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::io;

use jms::{Body, Header, Headers, Value};
use strum::VariantArray;

use crate::description::BodyField;
use crate::secret::mask_setting;
use crate::xml::Writer;
use crate::{Context, Description, Role, mask};

/// Streams what [`to_xml`](Description::to_xml) gives.
impl fmt::Display for Description<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}

impl Description<'_> {
    /// The description as an SJMSMDL document. Passwords in URIs are masked; nothing else is lost.
    pub fn to_xml(&self) -> String {
        let mut xml = String::with_capacity(2048 + self.message.body.data().map_or(0, |data| data.len()));
        self.write(&mut xml).expect("writing to memory cannot fail");
        xml
    }

    /// Streams the same as bytes.
    pub fn write_xml(&self, mut out: impl io::Write) -> io::Result<()> {
        write!(out, "{self}")
    }

    fn write(&self, out: impl Write) -> fmt::Result {
        let mut out = Writer::new(out);
        out.parent(self.role.into(), &[("version", "1")], |out| {
            out.text("type", &[], self.message.body.kind().into())?;
            out.parent("headers", &[], |out| self.write_headers(out))?;
            out.parent("properties", &[], |out| self.write_properties(out))?;
            out.parent("body", &[], |out| self.write_body(out))?;
            if *self.context != Context::default() {
                out.parent("context", &[], |out| self.write_context(out))?;
            }
            out.parent("findings", &[], |out| self.write_findings(out))
        })
    }

    fn write_headers(&self, out: &mut Writer<impl Write>) -> fmt::Result {
        let headers = &self.message.headers;
        write_header_values(out, headers)?;
        // Injection would fill these in if they were merely left out.
        let lacking = match self.role {
            Role::Request if headers.reply_to.is_none() => Header::ReplyTo,
            Role::Response if headers.correlation_id.is_none() => Header::CorrelationId,
            _ => return Ok(()),
        };
        out.parent(lacking.into(), &[], |out| out.text("absent", &[], ""))
    }

    fn write_properties(&self, out: &mut Writer<impl Write>) -> fmt::Result {
        self.message.properties.iter().try_for_each(|(name, value)| match value {
            Value::String(text) => out.text("property", &[("name", name)], &mask(text)),
            _ => out.text("property", &[("name", name), ("type", value.kind().into())], &text_of(value)),
        })
    }

    fn write_body(&self, out: &mut Writer<impl Write>) -> fmt::Result {
        for &name in BodyField::VARIANTS {
            if let Some(value) = self.body_field(name) {
                out.text(name.into(), &[], &text_of(&value))?;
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

    fn write_context(&self, out: &mut Writer<impl Write>) -> fmt::Result {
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
            out.text("jndi-binding", &[("name", &mask(name))], &mask(&destination.to_string()))?;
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
        out.parent("answers", &[("type", request.body.kind().into())], |out| {
            write_header_values(out, &request.headers)
        })
    }

    fn write_findings(&self, out: &mut Writer<impl Write>) -> fmt::Result {
        self.findings.iter().try_for_each(|finding| {
            let mut attributes = vec![("rule", finding.rule.name), ("level", finding.rule.level.into())];
            attributes.extend(finding.rule.subcode.map(|subcode| ("subcode", subcode.into())));
            out.text("finding", &attributes, &finding.message)
        })
    }
}

fn write_header_values(out: &mut Writer<impl Write>, headers: &Headers) -> fmt::Result {
    headers.iter().try_for_each(|(header, value)| out.text(header.into(), &[], &mask(&text_of(&value))))
}

fn text_of(value: &Value) -> Cow<'_, str> {
    value.as_string().unwrap_or_default()
}
