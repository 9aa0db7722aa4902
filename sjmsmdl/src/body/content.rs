use super::{Attachment, Charset, Envelope, Payload};
use crate::Limits;
use crate::rules::Findings;

/// What a body holds, as far as it could be read.
#[derive(Debug, Default)]
pub struct Content {
    /// Whether gzip was undone.
    pub gzip: bool,
    /// The charset of the envelope's bytes. Text has none.
    pub charset: Option<Charset>,
    /// Whether a byte order mark stands before the envelope.
    pub byte_order_mark: bool,
    /// Whether the envelope is text, and its XML declaration names another charset than its content type.
    pub text_labels_differ: bool,
    /// The envelope, if there is a well-formed one.
    pub envelope: Option<Envelope>,
    /// Every MIME part but the envelope's.
    pub attachments: Vec<Attachment>,
}

impl Content {
    /// Parses a payload that an application gave or got, or says why it is no SOAP message.
    pub fn of(payload: &Payload, limits: &Limits) -> Result<Self, String> {
        let mut findings = Findings::default();
        let text = payload.envelope.trim_start_matches('\u{feff}').into();
        match Envelope::read(text, limits, &mut findings).map_err(|limit| limit.to_string())? {
            None => Err(Vec::from_iter(findings.0.into_iter().map(|finding| finding.message)).join("; ")),
            envelope => Ok(Self { envelope, attachments: payload.attachments.clone(), ..Self::default() }),
        }
    }

    /// What an application should get.
    pub fn payload(&self) -> Option<Payload> {
        Some(Payload {
            envelope: self.envelope.as_ref()?.markup().into(),
            attachments: self.attachments.clone(),
        })
    }
}
