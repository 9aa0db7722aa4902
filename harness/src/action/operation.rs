//! From values to a request.

use std::collections::BTreeSet;

use jms::{Bytes, Message, MessageType};
use reference::Prepared;
use sjmsmdl::binding::property;
use sjmsmdl::{MessageParser, Packaging, Payload, SoapVersion};

use super::check::{Check, Query};
use super::request::Request;
use super::template::Values;

pub struct Action {
    pub name: String,
    /// What goes where, but for the body.
    pub prepared: Prepared,
    /// The version that the address or the action fixes, if either does.
    pub version: Option<SoapVersion>,
    pub is_one_way: bool,
    pub(super) request: Option<Request>,
    pub expects_fault: bool,
    pub(super) checks: Vec<Check>,
    /// By the name that each value gets.
    pub(super) takes: Vec<(String, Query)>,
    pub parser: MessageParser,
}

impl Action {
    pub fn has_request(&self) -> bool {
        self.request.is_some()
    }

    /// The values that it needs, each as `name` or `name.part`. Those of the request come first.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.request.iter().flat_map(|request| request.template.names()).chain(self.reply_names())
    }

    /// Those that it needs for the reply.
    pub fn reply_names(&self) -> BTreeSet<String> {
        let taking = self.takes.iter().flat_map(|(_, query)| query.names());
        self.checks.iter().flat_map(Check::names).chain(taking).collect()
    }

    /// The names of the values that it takes from the reply.
    pub fn taken_names(&self) -> impl Iterator<Item = &str> {
        self.takes.iter().map(|(name, _)| name.as_str())
    }

    /// Its template, filled. The message has no `JMSReplyTo` and no correlation ID yet.
    pub fn request(&self, values: &Values) -> Result<Message, String> {
        let (payload, version) = self.request.as_ref().ok_or("it has no request")?.fill(values)?;
        self.message(&payload, version)
    }

    /// The same for a file that stands in for the template.
    pub fn request_from(&self, file: &Bytes) -> Result<Message, String> {
        let (payload, version) = Payload::read(file, self.version.unwrap_or_default(), &self.parser.limits)?;
        self.message(&payload, version)
    }

    /// The value that each of its checks would expect.
    pub fn expected(&self, values: &Values) -> Result<Vec<String>, String> {
        self.checks.iter().map(|check| check.expected(values)).collect()
    }

    fn message(&self, payload: &Payload, version: SoapVersion) -> Result<Message, String> {
        if let Some(other) = self.version.filter(|fixed| *fixed != version) {
            return Err(format!("it is in SOAP {version}, but the WSDL or soap says {other}"));
        }
        let blank = &self.prepared.message;
        let packaging =
            Packaging { version, text: blank.body.kind() == MessageType::Text, ..Packaging::default() };
        let (body, content_type) =
            packaging.pack(payload, blank.properties.string(property::SOAP_ACTION).as_deref())?;
        let mut message = Message { body, ..blank.clone() };
        message.properties.insert(property::CONTENT_TYPE, content_type);
        Ok(message)
    }
}

/// The version that a request's content type names.
pub fn version_of(request: &Message) -> SoapVersion {
    match request.properties.string(property::CONTENT_TYPE) {
        Some(label) if label.starts_with(SoapVersion::Soap12.media_type()) => SoapVersion::Soap12,
        _ => SoapVersion::Soap11,
    }
}
