use std::fmt;

use roxmltree::Node;

use super::SoapVersion;
use crate::rules::{self, Findings};
use crate::{Subcode, binding, xml};

/// A name in a namespace. It prints as `{namespace}local`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QName {
    /// Empty for none.
    pub namespace: String,
    /// The part after the prefix.
    pub local: String,
}

impl QName {
    /// Resolves `prefix:local` through the namespaces in scope on an element.
    pub(crate) fn resolve(scope: Node<'_, '_>, text: &str) -> Option<Self> {
        let (namespace, local) = match xml::trim(text).split_once(':') {
            Some((prefix, local)) => (scope.lookup_namespace_uri(Some(prefix))?, local),
            None => (scope.default_namespace().unwrap_or_default(), xml::trim(text)),
        };
        let is_name = !local.is_empty() && !local.contains([':', ' ']);
        is_name.then(|| Self { namespace: namespace.into(), local: local.into() })
    }

    pub(crate) fn of(element: Node<'_, '_>) -> Self {
        Self { namespace: xml::namespace(element).into(), local: element.tag_name().name().into() }
    }

    /// The local name alone in the `usual` namespace, and the long form in any other.
    pub(crate) fn relative_to(&self, usual: &str) -> String {
        if self.namespace == usual { self.local.clone() } else { self.to_string() }
    }
}

impl fmt::Display for QName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}{}", self.namespace, self.local)
    }
}

/// The codes of a SOAP fault.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fault {
    /// `faultcode`, or `Code/Value`. `None` if the fault is too broken to have one.
    pub code: Option<QName>,
    /// `Code/Subcode/Value`. SOAP 1.1 has one only when it is in the binding's namespace.
    pub subcode: Option<QName>,
}

fn child<'a, 'i>(parent: Node<'a, 'i>, namespace: &str, name: &str) -> Option<Node<'a, 'i>> {
    xml::elements(parent).find(|child| child.tag_name().name() == name && xml::namespace(*child) == namespace)
}

impl Fault {
    /// The subcode, if it is one of the binding's twelve.
    pub fn binding_subcode(&self) -> Option<Subcode> {
        self.subcode.as_ref().filter(|name| name.namespace == binding::NAMESPACE)?.local.parse().ok()
    }

    pub(crate) fn read(fault: Node<'_, '_>, version: SoapVersion, findings: &mut Findings) -> Self {
        let read = match version {
            SoapVersion::Soap11 => Self::read_soap11(fault, findings),
            SoapVersion::Soap12 => Self::read_soap12(fault, findings),
        };
        if let Some(subcode) = read.subcode.as_ref().filter(|name| name.namespace == binding::NAMESPACE)
            && read.binding_subcode().is_none()
        {
            let known = <Subcode as strum::VariantNames>::VARIANTS;
            findings.add(&rules::FAULT_SUBCODE_KNOWN, crate::unknown_name("subcode", &subcode.local, known));
        }
        read
    }

    fn read_soap11(fault: Node<'_, '_>, findings: &mut Findings) -> Self {
        let code = required_name(child(fault, "", "faultcode"), "faultcode", findings);
        if child(fault, "", "faultstring").is_none() {
            findings.add(&rules::ENVELOPE_STRUCTURE, "the fault has no faultstring");
        }
        let subcode = code.clone().filter(|code| code.namespace == binding::NAMESPACE).or_else(|| {
            let mut details = xml::elements(child(fault, "", "detail")?);
            let subcode = QName::of(details.find(|detail| xml::namespace(*detail) == binding::NAMESPACE)?);
            let message =
                format!("the subcode {} is inside detail, the form of the 2009 draft", subcode.local);
            findings.add(&rules::FAULT_SUBCODE_PLACE, message);
            Some(subcode)
        });
        Self { code, subcode }
    }

    fn read_soap12(fault: Node<'_, '_>, findings: &mut Findings) -> Self {
        const CODES: [&str; 5] =
            ["VersionMismatch", "MustUnderstand", "DataEncodingUnknown", "Sender", "Receiver"];
        let soap = SoapVersion::Soap12.namespace();
        let code_element = child(fault, soap, "Code");
        let code =
            required_name(code_element.and_then(|code| child(code, soap, "Value")), "Code/Value", findings);
        let subcode = code_element
            .and_then(|code| child(code, soap, "Subcode"))
            .and_then(|subcode| required_name(child(subcode, soap, "Value"), "Subcode/Value", findings));

        let text = child(fault, soap, "Reason").and_then(|reason| child(reason, soap, "Text"));
        if !text.is_some_and(|text| text.has_attribute((roxmltree::NS_XML_URI, "lang"))) {
            findings.add(&rules::ENVELOPE_STRUCTURE, "the fault has no Reason/Text with xml:lang");
        }
        let read = Self { code, subcode };
        match read.code.as_ref().map(|code| code.relative_to(soap)) {
            Some(code) if !CODES.contains(&&*code) => {
                findings.add(&rules::ENVELOPE_STRUCTURE, format!("{code:?} is not a fault code of SOAP 1.2"));
            }
            Some(code) if code != "Sender" && read.binding_subcode().is_some() => {
                findings.add(&rules::FAULT_CODE_SENDER, format!("the code is {code}"));
            }
            _ => {}
        }
        read
    }
}

fn required_name(element: Option<Node<'_, '_>>, path: &str, findings: &mut Findings) -> Option<QName> {
    let Some(element) = element else {
        findings.add(&rules::ENVELOPE_STRUCTURE, format!("the fault has no {path}"));
        return None;
    };
    let text = xml::text(element);
    QName::resolve(element, &text).or_else(|| {
        findings
            .add(&rules::ENVELOPE_STRUCTURE, format!("{path} {text:?} is not a name with a declared prefix"));
        None
    })
}
