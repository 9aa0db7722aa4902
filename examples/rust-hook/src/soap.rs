//! Envelopes in and out of JMS messages.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use sjms::jms::{Body, Error, Message};
use sjms::sjmsmdl::{SoapVersion, Subcode};

/// Why a message is not processed.
#[derive(Debug)]
pub enum Refusal {
    Binding(Subcode),
    Malformed,
    VersionMismatch,
    MustUnderstand,
}

impl From<Subcode> for Refusal {
    fn from(subcode: Subcode) -> Self {
        Self::Binding(subcode)
    }
}

pub fn write(envelope: &str, version: SoapVersion, as_text: bool) -> Result<Message, Error> {
    let mut message = if as_text { Message::text(envelope) } else { Message::bytes(envelope.to_owned()) };
    let is_fault = |document: roxmltree::Document| {
        document.descendants().any(|node| node.has_tag_name((version.namespace(), "Fault")))
    };
    message.properties.set("SOAPJMS_bindingVersion", "1.0")?;
    message.properties.set("SOAPJMS_contentType", format!("{}; charset=UTF-8", version.media_type()))?;
    message.properties.set("SOAPJMS_isFault", roxmltree::Document::parse(envelope).is_ok_and(is_fault))?;
    Ok(message)
}

/// The value of a content type's parameter, or of the XML declaration's.
pub fn parameter<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let value = text.split_once(&format!("{name}="))?.1.trim_start_matches(['"', '\'']);
    value.split(['"', '\'', ';']).next()
}

/// The envelope, once the message has passed the checks that do not depend on its role.
pub fn read(message: &Message, version: SoapVersion) -> Result<String, Refusal> {
    let property = |name| message.properties.string(name);
    if property("SOAPJMS_bindingVersion").is_some_and(|found| found != "1.0") {
        return Err(Subcode::UnrecognizedBindingVersion.into());
    }
    if property("SOAPJMS_contentEncoding").is_some_and(|found| found != "identity") {
        return Err(Subcode::ContentEncodingNotSupported.into());
    }
    let content_type = property("SOAPJMS_contentType").ok_or(Subcode::MissingContentType)?;
    let text = match &message.body {
        Body::Text(text) => text.as_deref().unwrap_or_default().to_owned(),
        Body::Bytes(bytes) => decode(bytes, parameter(&content_type, "charset"))?,
        _ => return Err(Subcode::UnsupportedJmsMessageFormat.into()),
    };
    let document = roxmltree::Document::parse(&text).map_err(|_| Refusal::Malformed)?;
    let (envelope, soap) = (document.root_element(), version.namespace());
    if !envelope.has_tag_name((soap, "Envelope")) {
        return Err(Refusal::VersionMismatch);
    }
    if !envelope.children().any(|child| child.has_tag_name((soap, "Body"))) {
        return Err(Refusal::Malformed);
    }
    let is_mandatory = |block: roxmltree::Node| {
        matches!(block.attribute((soap, "mustUnderstand")), Some("1" | "true"))
            && !block.has_attribute((soap, "role"))
            && !block.has_attribute((soap, "actor"))
    };
    if envelope.descendants().any(is_mandatory) {
        return Err(Refusal::MustUnderstand);
    }
    Ok(text[envelope.range()].into())
}

fn decode(bytes: &[u8], charset: Option<&str>) -> Result<String, Refusal> {
    let (text, used, is_malformed) = UTF_8.decode(bytes);
    let declaration = text.strip_prefix("<?xml").and_then(|rest| rest.split("?>").next());
    let family = |label: &str| {
        Encoding::for_label(label.as_bytes()).map(|found| if found == UTF_16BE { UTF_16LE } else { found })
    };
    let own = declaration.and_then(|found| parameter(found, "encoding")).unwrap_or(used.name());
    if charset.is_some_and(|charset| family(charset) != family(own)) {
        return Err(Subcode::ContentTypeMismatch.into());
    }
    if is_malformed { Err(Refusal::Malformed) } else { Ok(text.into()) }
}

pub fn fault(refusal: &Refusal, version: SoapVersion) -> String {
    let (code11, code12, subcode) = match refusal {
        Refusal::Binding(name) => (
            format!("j:{name}"),
            "Sender",
            format!("<env:Subcode><env:Value>j:{name}</env:Value></env:Subcode>"),
        ),
        Refusal::Malformed => ("env:Client".into(), "Sender", String::new()),
        Refusal::VersionMismatch => ("env:VersionMismatch".into(), "VersionMismatch", String::new()),
        Refusal::MustUnderstand => ("env:MustUnderstand".into(), "MustUnderstand", String::new()),
    };
    let content = match version {
        SoapVersion::Soap11 => {
            format!("<faultcode>{code11}</faultcode><faultstring>{refusal:?}</faultstring>")
        }
        SoapVersion::Soap12 => format!(
            "<env:Code><env:Value>env:{code12}</env:Value>{subcode}</env:Code>\
             <env:Reason><env:Text xml:lang='en'>{refusal:?}</env:Text></env:Reason>"
        ),
    };
    version.wrap(&format!("<env:Fault xmlns:j='http://www.w3.org/2010/soapjms/'>{content}</env:Fault>"))
}
