//! Finds the ports and bindings that are meant to be SOAP/JMS, and leaves the others alone.

use std::collections::HashSet;

use sjmsmdl::binding::NAMESPACE;
use sjmsmdl::{Dialect, rules};

use super::checker::{Checker, Unresolved};
use crate::element::Element;
use crate::version::{WSOAP, has_scheme, is_http};
use crate::{Error, Version};

/// What a port turns out to be.
enum Kind<'a> {
    /// SOAP/JMS, if perhaps with faults.
    Standard,
    /// With the element that shows it.
    Dialect(Dialect, Element<'a>),
    Other,
}

/// Whether a transport is the standard's, or a slip for it.
fn claims_the_standard(transport: &str) -> bool {
    transport.to_ascii_lowercase().contains("soapjms") && Dialect::of_port(transport, "").is_none()
}

impl<'a> Checker<'a> {
    /// Checks everything, and gives the dialect if there is one.
    pub fn ports(&mut self) -> Result<Option<Dialect>, Error> {
        let (wsdl, version) = (self.wsdl, self.version);
        let (mut has_standard_port, mut dialects, mut dialect_in_address) = (false, Vec::new(), None);
        let (mut services, mut ports) = (HashSet::new(), HashSet::new());
        for service in wsdl.top_level().filter(|element| element.is("service")) {
            let is_new_service = services.insert(service.name());
            for port in service.children(version.port()) {
                let is_new_port = ports.insert((service.id(), port.name()));
                match self.port(port)? {
                    Kind::Standard => {
                        has_standard_port = true;
                        dialect_in_address = dialect_in_address.or(Dialect::of_uri(self.first_address(port)));
                        self.service(service, is_new_service);
                        self.name(port, is_new_port);
                    }
                    Kind::Dialect(dialect, sign) => dialects.push((dialect, sign)),
                    Kind::Other => {}
                }
            }
        }
        // A binding may have its ports in a WSDL that imports this one.
        for binding in wsdl.top_level().filter(|element| element.is("binding")) {
            let Some((transport, sign)) = version.transport(binding) else { continue };
            match Dialect::of_port(transport, "") {
                Some(dialect) if self.enter(binding) => dialects.push((dialect, sign)),
                None if claims_the_standard(transport) => self.binding(binding),
                _ => {}
            }
        }
        let root = wsdl.documents[0].root();
        if has_standard_port {
            wsdl.documents.iter().for_each(|document| self.strays_outside_ports(document.root()));
        }
        if version == Version::Wsdl20 {
            self.add(root, &rules::WSDL_NON_NORMATIVE, "this is WSDL 2.0, so the verdict is not normative");
        }
        match dialects.first() {
            Some(&(dialect, sign)) if has_standard_port => {
                self.add(
                    sign,
                    &rules::WSDL_OTHER_DIALECT,
                    format!("this is not checked, as it is in a dialect: {dialect}"),
                );
            }
            Some(&(dialect, sign)) => {
                self.add(sign, &rules::WSDL_TRANSPORT, format!("the transport is not {NAMESPACE}"));
                return Ok(Some(dialect));
            }
            None if has_standard_port || self.has_error() => {}
            None => self.add(
                root,
                &rules::WSDL_JMS_PORT,
                format!("no {} is known to be SOAP/JMS", version.port()),
            ),
        }
        Ok(dialect_in_address)
    }

    fn first_address(&self, port: Element<'a>) -> &'a str {
        self.version.addresses(port).first().map_or("", |(address, _)| address)
    }

    fn port(&mut self, port: Element<'a>) -> Result<Kind<'a>, Error> {
        let address = self.first_address(port);
        match self.find(port, port.attribute("binding").unwrap_or_default(), "binding") {
            // HTTP has an address element of its own besides that of SOAP.
            Err(_)
                if is_http(address)
                    || port.elements().any(|child| child.attribute("location").is_some_and(is_http)) =>
            {
                return Ok(Kind::Other);
            }
            Err(Unresolved::Broken(cause)) => self.add(port, &rules::WSDL_REFERENCE, cause),
            Err(Unresolved::Unread) => self.unread(port, "binding"),
            Ok(binding) => {
                let (transport, sign) = self.version.transport(binding).unwrap_or(("", binding));
                match Dialect::of_port(transport, address) {
                    Some(dialect) => {
                        self.enter(binding);
                        return Ok(Kind::Dialect(dialect, sign));
                    }
                    None if claims_the_standard(transport) || has_scheme(address, "jms") => {
                        self.binding(binding)
                    }
                    None => return Ok(Kind::Other),
                }
                self.address(port)?;
                self.settings(port);
                self.same_interface(port, binding);
                return Ok(Kind::Standard);
            }
        }
        // With no binding to say what it is, only its address can.
        if !has_scheme(address, "jms") {
            return Ok(Kind::Other);
        }
        self.address(port)?;
        self.settings(port);
        Ok(Kind::Standard)
    }

    /// Notes that a definition may be in an import that gave no document. A broken import has its finding.
    pub fn unread(&mut self, from: Element<'a>, kind: &str) {
        if self.wsdl.findings.iter().all(|located| !located.finding.is_error()) {
            self.add(
                from,
                &rules::WSDL_REFERENCE_UNREAD,
                format!("the {kind} of {from} is not in the files that were read"),
            );
        }
    }

    fn name(&mut self, element: Element<'a>, is_new: bool) {
        if element.name().local.is_empty() {
            self.add(element, &rules::WSDL_REFERENCE, format!("{element} has no name"));
        } else if !is_new {
            self.add(element, &rules::WSDL_REFERENCE, format!("there is a second {element}"));
        }
    }

    fn service(&mut self, service: Element<'a>, is_new: bool) {
        if self.enter(service) {
            self.name(service, is_new);
            self.settings(service);
            if self.version == Version::Wsdl20 {
                self.interface(service);
            }
        }
    }

    fn binding(&mut self, binding: Element<'a>) {
        if !self.enter(binding) {
            return;
        }
        let cause = match self.version.transport(binding) {
            None => Some((format!("{binding} has a jms: address, but is no SOAP binding"), binding)),
            Some((NAMESPACE, _)) => self.soap_of_wsdl20(binding).map(|cause| (cause, binding)),
            Some((other, at)) if NAMESPACE.strip_suffix('/') == Some(other) => {
                Some((format!("the transport of {binding} lacks the final slash of {NAMESPACE}"), at))
            }
            Some((other, at)) if claims_the_standard(other) => {
                Some((format!("the transport of {binding} is {other:?}"), at))
            }
            Some((other, at)) => {
                Some((format!("{binding} is used with a jms: address, but its transport is {other:?}"), at))
            }
        };
        if let Some((cause, at)) = cause {
            self.add(at, &rules::WSDL_TRANSPORT, cause);
        }
        self.settings(binding);
        self.operations(binding);
    }

    /// WSDL 2.0 says in attributes what WSDL 1.1 says by the namespace of an element.
    fn soap_of_wsdl20(&self, binding: Element<'_>) -> Option<String> {
        match (binding.attribute("type").unwrap_or_default(), binding.attribute((WSOAP, "version"))) {
            _ if self.version == Version::Wsdl11 => None,
            (WSOAP, None | Some("1.1" | "1.2")) => None,
            (WSOAP, Some(other)) => {
                Some(format!("the SOAP version of {binding} is {other:?}, not 1.1 or 1.2"))
            }
            (other, _) => Some(format!("the type of {binding} is {other:?}, not {WSOAP}")),
        }
    }
}
