//! Opens a body layer by layer, and notes each rule that it breaks on the way.

use std::collections::HashSet;
use std::io::Read;

use bytes::Bytes;
use flate2::bufread::MultiGzDecoder;
use jms::{Body, Message};

use super::envelope::mentions_xop;
use super::multipart::{self, Part};
use super::{Attachment, Charset, Content, Envelope, MediaType, Sniffed, SoapVersion};
use crate::binding::property;
use crate::rules::{self, Findings, Rule};
use crate::{LimitExceeded, Limits};

impl Content {
    pub(crate) fn read(
        message: &Message,
        media_type: Option<&MediaType<'_>>,
        limits: &Limits,
        findings: &mut Findings,
    ) -> Result<Self, LimitExceeded> {
        let is_text = matches!(message.body, Body::Text(_));
        let mut reader = Reader { limits, findings, is_text, content: Self::default() };
        match reader.body(message, media_type) {
            Err(Stop::Limit(limit)) => return Err(limit),
            Err(Stop::Broken(rule, cause)) => reader.findings.add(rule, cause),
            Ok(()) => {}
        }
        Ok(reader.content)
    }
}

/// Why the next layer cannot be opened.
enum Stop {
    Broken(&'static Rule, String),
    Limit(LimitExceeded),
}

impl From<LimitExceeded> for Stop {
    fn from(limit: LimitExceeded) -> Self {
        Self::Limit(limit)
    }
}

fn broken<T>(rule: &'static Rule, cause: impl Into<String>) -> Result<T, Stop> {
    Err(Stop::Broken(rule, cause.into()))
}

struct Reader<'a> {
    limits: &'a Limits,
    findings: &'a mut Findings,
    is_text: bool,
    content: Content,
}

impl Reader<'_> {
    fn body(&mut self, message: &Message, media_type: Option<&MediaType<'_>>) -> Result<(), Stop> {
        if !matches!(message.body, Body::Bytes(_) | Body::Text(_)) {
            return broken(&rules::MESSAGE_TYPE, format!("its type is {}", message.body.kind()));
        }
        let data = message.body.data().cloned().unwrap_or_default();
        if data.len() > self.limits.body {
            return Err(LimitExceeded::Body(self.limits.body).into());
        }
        let data = match message.properties.string(property::CONTENT_ENCODING) {
            Some(coding) => self.undo_coding(data, coding.trim())?,
            None => data,
        };
        match media_type {
            Some(media_type) if media_type.is_multipart() => self.multipart(&data, media_type),
            // It may well be MIME, but the type is never guessed, and its absence is reported already.
            None if data.trim_ascii_start().starts_with(b"--") => Ok(()),
            _ => {
                self.envelope(data, media_type, self.is_text)?;
                self.check_media_type(media_type.map(MediaType::essence), "SOAPJMS_contentType");
                self.check_includes()
            }
        }
    }

    fn undo_coding(&mut self, data: Bytes, coding: &str) -> Result<Bytes, Stop> {
        /// IANA's registry of HTTP content codings, less `identity`.
        const REGISTERED: [&str; 12] = [
            "aes128gcm",
            "br",
            "compress",
            "dcb",
            "dcz",
            "deflate",
            "exi",
            "gzip",
            "pack200-gzip",
            "x-compress",
            "x-gzip",
            "zstd",
        ];
        match &*coding.to_ascii_lowercase() {
            "identity" => return Ok(data),
            other if other.split(',').map(str::trim).all(|one| REGISTERED.contains(&one)) => {
                if self.is_text {
                    return broken(
                        &rules::CONTENT_ENCODING_TEXT,
                        format!("the text is said to be in {coding:?}"),
                    );
                }
                if !matches!(other, "gzip" | "x-gzip") {
                    return broken(
                        &rules::CONTENT_ENCODING_SUPPORTED,
                        format!("sjms cannot undo {coding:?}"),
                    );
                }
            }
            _ => return broken(&rules::CONTENT_ENCODING, format!("{coding:?} is not a content coding")),
        }
        // The last four bytes give the length, if there is one member. Deflate packs at most 1,032 to 1.
        let stated = data.last_chunk().map_or(0, |length| u32::from_le_bytes(*length) as usize);
        let mut plain =
            Vec::with_capacity(stated.min(self.limits.body).min(data.len().saturating_mul(1_032)) + 1);
        let one_too_many = (self.limits.body as u64).saturating_add(1);
        if let Err(error) = MultiGzDecoder::new(&*data).take(one_too_many).read_to_end(&mut plain) {
            return broken(&rules::CONTENT_ENCODING_APPLIED, format!("the body is not valid gzip: {error}"));
        }
        if plain.len() > self.limits.body {
            return Err(LimitExceeded::Body(self.limits.body).into());
        }
        self.content.gzip = true;
        Ok(plain.into())
    }

    fn multipart(&mut self, data: &Bytes, outer: &MediaType<'_>) -> Result<(), Stop> {
        let invalid = |cause: String| Stop::Broken(&rules::MULTIPART_STRUCTURE, cause);
        if self.content.gzip {
            self.findings.add(&rules::CONTENT_ENCODING_MULTIPART, "the multipart body is in gzip");
        }
        let boundary = outer.parameter("boundary").filter(|boundary| !boundary.is_empty());
        let boundary =
            boundary.ok_or_else(|| invalid("SOAPJMS_contentType has no boundary parameter".into()))?;
        let multipart::Multipart { preamble, mut parts } =
            multipart::split(data, boundary, self.limits)?.map_err(invalid)?;
        if preamble > 0 {
            let start = String::from_utf8_lossy(&data[..preamble.min(24)]);
            self.findings.add(&rules::MULTIPART_FIRST_BOUNDARY, format!("the body starts with {start:?}"));
        }
        let root = match outer.parameter("start").map(multipart::unbracketed) {
            None => 0,
            Some(start) => (parts.iter().position(|part| part.id() == start))
                .ok_or_else(|| invalid(format!("no part has the Content-ID {start:?} that start names")))?,
        };
        let root = parts.remove(root);
        let decoded =
            |part: &Part| part.decoded().map_err(|cause| invalid(format!("part {:?}: {cause}", part.id())));
        for part in &parts {
            self.attachment(part, decoded(part)?);
        }

        let named = root.header("Content-Type").or(outer.parameter("type")).unwrap_or("text/plain");
        let inner = MediaType::parse(named)
            .map_err(|cause| invalid(format!("the root part's Content-Type: {cause}")))?;
        if !outer.parameter("type").is_some_and(|kind| inner.is(kind)) {
            let message =
                format!("the root part is {}, and the type parameter does not say so", inner.essence());
            self.findings.add(&rules::MULTIPART_TYPE, message);
        }
        self.envelope(decoded(&root)?, Some(&inner), self.is_text && !root.is_armoured())?;
        let packaged = match inner.is("application/xop+xml") {
            true => inner.parameter("type").or(outer.parameter("start-info")),
            false => Some(inner.essence()),
        };
        self.check_media_type(packaged.and_then(|kind| kind.split(';').next()), "the root part's type");
        self.check_includes()
    }

    fn attachment(&mut self, part: &Part, data: Bytes) {
        let content_type = part.header("Content-Type").unwrap_or("text/plain");
        let is_textual = MediaType::parse(content_type).is_ok_and(|kind| kind.is_textual());
        if self.is_text && !is_textual && !part.is_armoured() {
            let message = format!(
                "part {:?} is binary and has no transfer encoding: the sender corrupts it by making it text",
                part.id()
            );
            self.findings.add(&rules::TEXT_BINARY_PART, message);
        }
        self.content.attachments.push(Attachment {
            id: part.id().into(),
            content_type: content_type.into(),
            data,
        });
    }

    fn envelope(
        &mut self,
        data: Bytes,
        media_type: Option<&MediaType<'_>>,
        is_text: bool,
    ) -> Result<(), Stop> {
        if data.is_empty() {
            return broken(&rules::ENVELOPE_WELL_FORMED, "the body is empty");
        }
        if let [high, low, b'<', ..] = *data
            && !is_text
            && usize::from(u16::from_be_bytes([high, low])) == data.len() - 2
            && !(high.is_ascii_whitespace() && low.is_ascii_whitespace())
            && !matches!(*data, [0xFF, 0xFE, ..] | [_, _, _, 0, ..])
        {
            return broken(
                &rules::BYTES_UNPREFIXED,
                "the body starts with its length, as writeUTF leaves it",
            );
        }
        let sniffed = Sniffed::new(&data);
        let label = media_type.and_then(|kind| kind.parameter("charset"));
        if is_text && let (Some(given), Some(declared)) = (label, &sniffed.declared) {
            let are_aliases = given
                .parse::<Charset>()
                .is_ok_and(|given| declared.parse().is_ok_and(|declared| given.agrees_with(declared)));
            self.content.text_labels_differ = !given.eq_ignore_ascii_case(declared) && !are_aliases;
        }
        // Text is characters already, whatever its declaration or content type says.
        let (charset, bytes) = match is_text {
            true if !sniffed.byte_order_mark => (Charset::Utf8, data),
            true => (Charset::Utf8, sniffed.bytes),
            false => (self.charset(&sniffed, label)?, sniffed.bytes),
        };
        self.content.byte_order_mark = sniffed.byte_order_mark;
        self.content.charset = (!is_text).then_some(charset);
        let Some(text) = charset.decode(bytes) else {
            return broken(&rules::ENVELOPE_WELL_FORMED, format!("the bytes are not valid {charset}"));
        };
        self.content.envelope = Envelope::read(text, self.limits, self.findings)?;
        Ok(())
    }

    /// Compares the `charset` parameter with what the XML says of itself, and picks the one to decode with.
    fn charset(&mut self, xml: &Sniffed, parameter: Option<&str>) -> Result<Charset, Stop> {
        let unknown = |label: &str| match Charset::may_exist(label) {
            true => Stop::Broken(&rules::CHARSET_SUPPORTED, format!("sjms cannot decode {label:?}")),
            false => Stop::Broken(&rules::ENVELOPE_WELL_FORMED, format!("{label:?} is not a charset")),
        };
        if let Some(family) = xml.foreign {
            return Err(unknown(family));
        }
        let declared = xml
            .declared
            .as_deref()
            .map(|label| label.parse::<Charset>().map_err(|_| unknown(label)))
            .transpose()?;
        let own = xml.evident.or(declared);
        let mut chosen = own.unwrap_or_default();
        if let Some(label) = parameter {
            let given = label.parse::<Charset>();
            let agrees =
                |given: &Charset| xml.permit(*given) && declared.is_none_or(|own| own.agrees_with(*given));
            match given {
                Err(_) if own.is_none() => return Err(unknown(label)),
                Ok(given) if agrees(&given) => chosen = own.unwrap_or(given),
                _ => {
                    let actual = match declared {
                        Some(declared) if !given.is_ok_and(|given| given.agrees_with(declared)) => {
                            format!("declares {declared}")
                        }
                        _ => format!("is in {}", xml.evident.unwrap_or_default()),
                    };
                    self.findings.add(
                        &rules::CHARSET_AGREES,
                        format!("the charset is {label:?}, but the XML {actual}"),
                    );
                }
            }
            if own.is_none() && !matches!(chosen, Charset::Utf8 | Charset::Ascii) {
                self.findings.add(&rules::CHARSET_DECLARED, format!("only the content type says {chosen}"));
            }
        }
        match declared {
            Some(declared) if !xml.permit(declared) => {
                broken(&rules::ENVELOPE_WELL_FORMED, format!("the XML declares {declared}, and is not in it"))
            }
            _ => Ok(chosen),
        }
    }

    fn check_media_type(&mut self, essence: Option<&str>, what: &str) {
        let Some(essence) = essence else { return };
        let suits = |version: SoapVersion| essence.trim().eq_ignore_ascii_case(version.media_type());
        let message = match self.content.envelope.as_ref().map(|envelope| envelope.version) {
            Some(version) if !suits(version) => {
                format!("{what} is {essence}, but SOAP {version} is {}", version.media_type())
            }
            None if !SoapVersion::ALL.into_iter().any(suits) => {
                format!("{what} is {essence}, which is not SOAP")
            }
            _ => return,
        };
        self.findings.add(&rules::CONTENT_TYPE, message);
    }

    fn check_includes(&self) -> Result<(), Stop> {
        let Some(envelope) = &self.content.envelope else { return Ok(()) };
        if !mentions_xop(envelope.markup()) {
            return Ok(());
        }
        let ids: HashSet<_> = self.content.attachments.iter().map(|attachment| &attachment.id).collect();
        match envelope.included_ids().find(|id| !ids.contains(id)) {
            Some(id) => {
                broken(&rules::MULTIPART_STRUCTURE, format!("xop:Include refers to {id:?}, which is no part"))
            }
            None => Ok(()),
        }
    }
}
