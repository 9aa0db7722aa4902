//! What an application gives and gets, and how that becomes a body.

use std::io::Write;

use bytes::Bytes;
use flate2::{Compression, write::GzEncoder};
use jms::Body;
use serde::{Deserialize, Serialize};

use super::envelope::mentions_xop;
use super::media_type::quoted;
use super::multipart::{Joiner, unbracketed};
use super::{Charset, Content, MediaType, SoapVersion};
use crate::Limits;
use crate::source::Source;

/// A SOAP message as an application sees it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Payload {
    /// The whole envelope, without an XML declaration.
    pub envelope: String,
    /// The attachments. With MTOM, the envelope refers to each by an `xop:Include`.
    #[serde(default)]
    pub attachments: Vec<Attachment>,
}

/// A MIME part beside the envelope.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Attachment {
    /// The `Content-ID` without its angle brackets; empty if there is none.
    pub id: String,
    /// The `Content-Type`.
    pub content_type: String,
    /// The bytes, with no transfer encoding.
    #[serde(rename = "base64", with = "crate::input::base64")]
    pub data: Bytes,
}

impl Payload {
    /// A payload with no attachments.
    pub fn new(envelope: impl Into<String>) -> Self {
        Self { envelope: envelope.into(), attachments: Vec::new() }
    }

    /// The payload in an XML file, and its version. What is not an `Envelope` is wrapped in one of the `default` version.
    pub fn read(file: &Bytes, default: SoapVersion, limits: &Limits) -> Result<(Self, SoapVersion), String> {
        let source = Source::parse(file, limits).map_err(|error| error.to_string())?;
        let root = source.document().root_element();
        let markup = &source.document().input_text()[root.range()];
        let payload = Self::new(if root.tag_name().name() == "Envelope" {
            markup.into()
        } else {
            default.wrap(markup)
        });
        let version = Content::of(&payload, limits)?.envelope.map_or(default, |envelope| envelope.version);
        Ok((payload, version))
    }

    /// Whether it travels as MTOM. Attachments travel as SwA otherwise.
    pub fn is_mtom(&self) -> bool {
        !self.attachments.is_empty() && mentions_xop(&self.envelope)
    }
}

/// The choices that a sender has in making a body.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Packaging {
    /// The version of the envelope.
    pub version: SoapVersion,
    /// Whether to make a TextMessage, and not a BytesMessage.
    pub text: bool,
    /// The charset of the envelope. When one is chosen, an XML declaration names it.
    pub charset: Option<Charset>,
    /// Whether to start the envelope with a byte order mark. `UTF-16` always has one.
    pub byte_order_mark: bool,
    /// Whether to compress the body.
    pub gzip: bool,
}

impl Packaging {
    /// The body for a payload, and its content type. `action` shows in the latter with SOAP 1.2.
    pub fn pack(&self, payload: &Payload, action: Option<&str>) -> Result<(Body, String), String> {
        let soap = self.version.media_type();
        let action = action.filter(|_| self.version == SoapVersion::Soap12);
        let action = action.map(|action| format!("; action={}", quoted(action))).unwrap_or_default();
        let content_type = if payload.attachments.is_empty() {
            format!("{soap}; charset={}{action}", self.charset.unwrap_or_default())
        } else {
            let kind = match payload.is_mtom() {
                true => {
                    format!(r#""application/xop+xml"; start-info={}"#, quoted(&format!("{soap}{action}")))
                }
                false => format!(r#""{soap}"{action}"#),
            };
            format!(r#"multipart/related; boundary="{}"; start="<root>"; type={kind}"#, boundary(payload))
        };
        let document = self.declared(&payload.envelope);
        let body =
            self.assemble(document, &payload.attachments, MediaType::parse(&content_type).ok().as_ref())?;
        Ok((body, content_type))
    }

    /// The envelope with the XML declaration that the charset calls for.
    pub(crate) fn declared(&self, envelope: &str) -> String {
        match self.charset {
            Some(charset) => format!(r#"<?xml version="1.0" encoding="{charset}"?>{envelope}"#),
            None => envelope.into(),
        }
    }

    /// Builds the body that a content type describes, around a document that is taken as it stands.
    pub(crate) fn assemble(
        &self,
        mut document: String,
        attachments: &[Attachment],
        media_type: Option<&MediaType<'_>>,
    ) -> Result<Body, String> {
        let charset = self.charset.unwrap_or_default();
        let encoding = if self.text { Charset::Utf8 } else { charset };
        if self.byte_order_mark || encoding == Charset::Utf16 {
            document.insert(0, '\u{feff}');
        }
        let mut bytes = encoding.encode(document);

        if let Some(outer) = media_type.filter(|media_type| media_type.is_multipart()) {
            let boundary =
                outer.parameter("boundary").ok_or("the multipart content type needs a boundary")?;
            let soap = self.version.media_type();
            let root_type = match outer.parameter("type") {
                Some(xop @ "application/xop+xml") => {
                    format!(
                        "{xop}; charset={charset}; type={}",
                        quoted(outer.parameter("start-info").unwrap_or(soap))
                    )
                }
                _ => format!("{soap}; charset={charset}"),
            };
            let mut joiner = Joiner::new(boundary);
            joiner.add(&root_type, unbracketed(outer.parameter("start").unwrap_or("root")), &bytes, false);
            for attachment in attachments {
                joiner.add(&attachment.content_type, &attachment.id, &attachment.data, self.text);
            }
            bytes = joiner.finish();
        } else if !attachments.is_empty() {
            return Err("attachments need a multipart/related content type".into());
        }
        self.enclose(bytes)
    }

    /// Compresses if asked, and makes the kind of body that was asked for.
    fn enclose(&self, bytes: Vec<u8>) -> Result<Body, String> {
        match (self.text, self.gzip) {
            (true, true) => Err("a TextMessage cannot hold gzip".into()),
            (true, false) => Ok(Body::Text(Some(bytes.try_into().map_err(|_| "the text is not UTF-8")?))),
            (false, false) => Ok(Body::Bytes(bytes.into())),
            (false, true) => Ok(Body::Bytes(gzip(&bytes).into())),
        }
    }
}

/// The content coding `gzip`.
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}

/// A boundary that occurs nowhere in the payload.
fn boundary(payload: &Payload) -> String {
    let parts = || payload.attachments.iter().map(|part| &*part.data).chain([payload.envelope.as_bytes()]);
    let is_free =
        |boundary: &String| parts().all(|part| memchr::memmem::find(part, boundary.as_bytes()).is_none());
    (0u64..).map(|attempt| format!("sjms-part-{attempt}")).find(is_free).unwrap_or_default()
}
