//! The versions of WSDL, and where each keeps the transport and the address.

use crate::element::Element;

/// The extensions of WSDL 1.1 for SOAP 1.1 and 1.2.
const SOAP: [&str; 2] = ["http://schemas.xmlsoap.org/wsdl/soap/", "http://schemas.xmlsoap.org/wsdl/soap12/"];

/// The extension of WSDL 2.0.
pub const WSOAP: &str = "http://www.w3.org/ns/wsdl/soap";

/// A value, and the element that gives it.
pub type Given<'a> = (&'a str, Element<'a>);

pub fn extensions<'a>(parent: Element<'a>, tag: &str) -> impl Iterator<Item = Element<'a>> {
    parent.elements().filter(move |child| child.tag() == tag && SOAP.contains(&child.namespace()))
}

/// A version of WSDL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Version {
    /// An optional feature of the standard.
    #[strum(serialize = "1.1")]
    Wsdl11,
    /// In an appendix of the standard that is not normative.
    #[strum(serialize = "2.0")]
    Wsdl20,
}

impl Version {
    pub(crate) fn of(root: Element<'_>) -> Option<Self> {
        match (root.namespace(), root.tag()) {
            ("http://schemas.xmlsoap.org/wsdl/", "definitions") => Some(Self::Wsdl11),
            ("http://www.w3.org/ns/wsdl", "description") => Some(Self::Wsdl20),
            _ => None,
        }
    }

    /// What it calls a port.
    pub fn port(self) -> &'static str {
        if self == Self::Wsdl11 { "port" } else { "endpoint" }
    }

    /// `None` if the binding is not for SOAP.
    pub(crate) fn transport(self, binding: Element<'_>) -> Option<Given<'_>> {
        match self {
            Self::Wsdl11 => extensions(binding, "binding")
                .next()
                .map(|soap| (soap.attribute("transport").unwrap_or_default(), soap)),
            Self::Wsdl20 => binding.attribute((WSOAP, "protocol")).map(|protocol| (protocol, binding)),
        }
    }

    pub(crate) fn addresses(self, port: Element<'_>) -> Vec<Given<'_>> {
        match self {
            Self::Wsdl11 => extensions(port, "address")
                .map(|soap| (soap.attribute("location").unwrap_or_default(), soap))
                .collect(),
            Self::Wsdl20 => Vec::from_iter(port.attribute("address").map(|address| (address, port))),
        }
    }
}

pub fn has_scheme(address: &str, scheme: &str) -> bool {
    address.split_once(':').is_some_and(|(found, _)| found.eq_ignore_ascii_case(scheme))
}

pub fn is_http(address: &str) -> bool {
    has_scheme(address, "http") || has_scheme(address, "https")
}
