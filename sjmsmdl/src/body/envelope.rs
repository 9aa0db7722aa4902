use std::sync::LazyLock;

use bytestring::ByteString;
use memchr::memmem::Finder;
use percent_encoding::percent_decode_str;
use roxmltree::Node;

use super::{Fault, QName};
use crate::rules::{self, Findings};
use crate::xml::{self, Xml, XmlError};
use crate::{LimitExceeded, Limits};

/// The namespace of `xop:Include`, with which MTOM refers to a part.
const XOP: &str = "http://www.w3.org/2004/08/xop/include";

/// A version of SOAP. It prints as `1.1` or `1.2`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
pub enum SoapVersion {
    /// SOAP 1.1
    #[default]
    #[strum(serialize = "1.1")]
    Soap11,
    /// SOAP 1.2
    #[strum(serialize = "1.2")]
    Soap12,
}

impl SoapVersion {
    pub(crate) const ALL: [Self; 2] = [Self::Soap11, Self::Soap12];

    /// The namespace of the envelope.
    pub fn namespace(self) -> &'static str {
        match self {
            Self::Soap11 => "http://schemas.xmlsoap.org/soap/envelope/",
            Self::Soap12 => "http://www.w3.org/2003/05/soap-envelope",
        }
    }

    /// The media type of a bare envelope.
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Soap11 => "text/xml",
            Self::Soap12 => "application/soap+xml",
        }
    }

    /// An envelope whose Body holds `content`. The prefix `env` is declared for it.
    pub fn wrap(self, content: &str) -> String {
        format!(
            r#"<env:Envelope xmlns:env="{}"><env:Body>{content}</env:Body></env:Envelope>"#,
            self.namespace()
        )
    }
}

/// A well-formed SOAP envelope.
#[derive(Debug)]
pub struct Envelope {
    xml: Xml,
    /// The version that its namespace gives.
    pub version: SoapVersion,
    /// The fault, if the Body holds one.
    pub fault: Option<Fault>,
}

impl Envelope {
    /// Parses and checks an envelope. With `None`, a finding says why there is none.
    pub(crate) fn read(
        text: ByteString,
        limits: &Limits,
        findings: &mut Findings,
    ) -> Result<Option<Self>, LimitExceeded> {
        let xml = match Xml::parse(text, limits) {
            Ok(xml) => xml,
            Err(XmlError::Limit(limit)) => return Err(limit),
            Err(error) => {
                let rule = if error == XmlError::Dtd {
                    &rules::ENVELOPE_PLAIN
                } else {
                    &rules::ENVELOPE_WELL_FORMED
                };
                findings.add(rule, error.to_string());
                return Ok(None);
            }
        };
        let may_have_instruction = memchr::memchr(b'?', xml.markup().as_bytes()).is_some();
        if may_have_instruction
            && let Some(instruction) = xml.document().descendants().find_map(|node| node.pi())
        {
            let message = format!("the XML has the processing instruction {:?}", instruction.target);
            findings.add(&rules::ENVELOPE_PLAIN, message);
        }
        let root = xml.document().root_element();
        let is_envelope = |version: &SoapVersion| root.has_tag_name((version.namespace(), "Envelope"));
        let Some(version) = SoapVersion::ALL.into_iter().find(is_envelope) else {
            findings.add(&rules::ENVELOPE_VERSION, format!("the root element is {}", QName::of(root)));
            return Ok(None);
        };
        let mut envelope = Self { xml, version, fault: None };
        if let Err(cause) = envelope.check_structure() {
            findings.add(&rules::ENVELOPE_STRUCTURE, cause);
        }
        envelope.fault = envelope.fault_element().map(|fault| Fault::read(fault, version, findings));
        Ok(Some(envelope))
    }

    /// The whole document, as characters.
    pub fn text(&self) -> &str {
        self.xml.text()
    }

    /// The document without its XML declaration.
    pub fn markup(&self) -> &str {
        xml::trim(self.xml.markup())
    }

    /// The header blocks that the final receiver must understand, or else fault.
    pub fn mandatory_headers(&self) -> Vec<QName> {
        let soap = self.version.namespace();
        let (attribute, ours): (_, &[_]) = match self.version {
            SoapVersion::Soap11 => ("actor", &["http://schemas.xmlsoap.org/soap/actor/next"]),
            SoapVersion::Soap12 => (
                "role",
                &[
                    "http://www.w3.org/2003/05/soap-envelope/role/next",
                    "http://www.w3.org/2003/05/soap-envelope/role/ultimateReceiver",
                ],
            ),
        };
        let for_final_receiver = |block: Node<'_, '_>| {
            block.attribute((soap, attribute)).is_none_or(|target| ours.contains(&xml::trim(target)))
        };
        let blocks = self.child("Header").into_iter().flat_map(xml::elements);
        blocks
            .filter(|block| {
                matches!(block.attribute((soap, "mustUnderstand")).map(xml::trim), Some("1" | "true"))
            })
            .filter(|block| for_final_receiver(*block))
            .map(QName::of)
            .collect()
    }

    pub(crate) fn root(&self) -> Node<'_, '_> {
        self.xml.document().root_element()
    }

    /// `Header` or `Body`.
    pub fn child(&self, name: &str) -> Option<Node<'_, '_>> {
        xml::elements(self.root()).find(|child| child.has_tag_name((self.version.namespace(), name)))
    }

    /// The `Content-ID` that each `xop:Include` refers to.
    pub(crate) fn included_ids(&self) -> impl Iterator<Item = String> {
        self.root().descendants().filter_map(included_id)
    }

    fn fault_element(&self) -> Option<Node<'_, '_>> {
        xml::elements(self.child("Body")?)
            .find(|child| child.has_tag_name((self.version.namespace(), "Fault")))
    }

    fn check_structure(&self) -> Result<(), String> {
        let (header, body) = (self.child("Header"), self.child("Body").ok_or("the Envelope has no Body")?);
        let order = header.into_iter().chain([body]).map(Some).chain(std::iter::repeat(None));
        for (child, wanted) in xml::elements(self.root()).zip(order) {
            // SOAP 1.1 lets elements of other namespaces follow the Body.
            let is_trailer = wanted.is_none()
                && self.version == SoapVersion::Soap11
                && !["", self.version.namespace()].contains(&xml::namespace(child));
            if wanted != Some(child) && !is_trailer {
                return Err(format!("{} is out of place in the Envelope", QName::of(child)));
            }
        }
        if let Some(parent) =
            header.into_iter().chain([self.root(), body]).find(|parent| xml::has_text(*parent))
        {
            let text = xml::text(parent);
            let start: String = xml::trim(&text).chars().take(1).collect();
            return Err(format!(
                "text that starts with {start:?} stands directly in the {}",
                parent.tag_name().name()
            ));
        }
        if let Some(block) =
            header.into_iter().flat_map(xml::elements).find(|block| xml::namespace(*block).is_empty())
        {
            return Err(format!("the header block {} has no namespace", block.tag_name().name()));
        }
        let flags = header
            .into_iter()
            .flat_map(xml::elements)
            .filter_map(|block| block.attribute((self.version.namespace(), "mustUnderstand")));
        if let Some(flag) = flags.map(xml::trim).find(|flag| !matches!(*flag, "0" | "1" | "false" | "true")) {
            return Err(format!("mustUnderstand is {flag:?}, which is no boolean"));
        }
        if self.version == SoapVersion::Soap12
            && self.fault_element().is_some()
            && xml::elements(body).count() > 1
        {
            return Err("the Fault is not alone in the Body".into());
        }
        Ok(())
    }
}

/// Whether markup can have an `xop:Include`, which is much quicker to tell than to look for one.
pub fn mentions_xop(markup: &str) -> bool {
    static NAMESPACE: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new(XOP));
    NAMESPACE.find(markup.as_bytes()).is_some()
}

/// The `Content-ID` that this node refers to, if it is an `xop:Include`.
pub fn included_id(node: Node<'_, '_>) -> Option<String> {
    let href = node.has_tag_name((XOP, "Include")).then(|| node.attribute("href").unwrap_or_default())?;
    Some(
        percent_decode_str(href.split_once(':').map_or(href, |(_cid, id)| id))
            .decode_utf8_lossy()
            .into_owned(),
    )
}
