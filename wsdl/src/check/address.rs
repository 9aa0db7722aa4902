//! The address of a SOAP/JMS port.

use sjmsmdl::{MessageParser, rules};

use super::checker::Checker;
use crate::element::Element;
use crate::version::{has_scheme, is_http};
use crate::{Error, Version};

impl<'a> Checker<'a> {
    pub fn address(&mut self, port: Element<'a>) -> Result<(), Error> {
        match self.version.addresses(port)[..] {
            // WSDL 2.0 lets an endpoint get its address in some other way.
            [] if self.version == Version::Wsdl20 => {
                self.add(port, &rules::WSDL_ADDRESS_SCHEME, format!("{port} has no address"))
            }
            [] | [("", _)] => self.add(port, &rules::WSDL_ADDRESS, format!("{port} has no address")),
            [(address, at)] => {
                self.placeholder(at, address);
                self.location(at, address)?;
            }
            [_, (_, second), ..] => {
                self.add(second, &rules::WSDL_ADDRESS, format!("{port} has a second address"))
            }
        }
        Ok(())
    }

    fn location(&mut self, at: Element<'a>, address: &str) -> Result<(), Error> {
        if is_http(address) {
            self.add(at, &rules::WSDL_ADDRESS, "the binding is SOAP/JMS, but the address is for HTTP");
        } else if ["jndi", "queue", "topic"].iter().any(|variant| has_scheme(address, variant)) {
            self.add(
                at,
                &rules::WSDL_ADDRESS,
                "the address starts with a lookup variant; put jms: before it",
            );
        } else if !has_scheme(address, "jms") && fluent_uri::Uri::parse(address).is_ok() {
            self.add(
                at,
                &rules::WSDL_ADDRESS_SCHEME,
                "the address has another scheme, so sjms cannot tell whether it is for JMS",
            );
        } else {
            let findings = MessageParser { limits: self.wsdl.limits }.check_uri(address);
            for finding in
                findings.map_err(|limit| Error(format!("{}: {limit}", at.document.path.display())))?
            {
                let rule =
                    if *finding.rule == rules::URI_SYNTAX { &rules::WSDL_ADDRESS } else { finding.rule };
                self.add(at, rule, finding.message);
            }
        }
        Ok(())
    }
}
