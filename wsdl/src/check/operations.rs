//! What a SOAP/JMS binding refers to: its port type or interface, operations and messages.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use sjmsmdl::rules;

use super::checker::{Checker, Unresolved};
use crate::Version;
use crate::element::{Element, Name};

/// Operations by name. In WSDL 1.1 several may share one.
pub type Declared<'a> = HashMap<Name<'a>, Vec<Element<'a>>>;

impl<'a> Checker<'a> {
    pub fn operations(&mut self, binding: Element<'a>) {
        let found = match self.version {
            Version::Wsdl11 => {
                self.abstraction(binding, binding.attribute("type").unwrap_or_default(), "portType")
            }
            // A binding with no interface can serve any.
            Version::Wsdl20
                if binding.attribute("interface").is_none()
                    && binding.children("operation").next().is_none() =>
            {
                None
            }
            Version::Wsdl20 => self.interface(binding),
        };
        let Some(abstraction) = found else { return };
        let Some(declared) = self.declared(abstraction) else { return };
        for bound in binding.children("operation") {
            let (written, name) = match self.version {
                Version::Wsdl11 => {
                    (bound.name().local, Ok(Name { local: bound.name().local, ..abstraction.name() }))
                }
                Version::Wsdl20 => {
                    let written = bound.attribute("ref").unwrap_or_default();
                    (written, bound.expand(written))
                }
            };
            match name.ok().and_then(|name| declared.get(&name)) {
                Some(operations) if self.version == Version::Wsdl11 => {
                    operations.iter().for_each(|operation| self.operation(*operation))
                }
                Some(_) => {}
                None => {
                    let hint = name.map(|name| self.hint(name, declared.keys().copied())).unwrap_or_default();
                    self.add(
                        bound,
                        &rules::WSDL_REFERENCE,
                        format!("{abstraction} has no operation {written:?}{hint}"),
                    );
                }
            }
        }
    }

    /// The interface that a service or a binding of WSDL 2.0 names. All of its operations are bound.
    pub fn interface(&mut self, from: Element<'a>) -> Option<Element<'a>> {
        let interface =
            self.abstraction(from, from.attribute("interface").unwrap_or_default(), "interface")?;
        self.declared(interface);
        Some(interface)
    }

    pub fn same_interface(&mut self, port: Element<'a>, binding: Element<'a>) {
        let service = Element { node: port.node.parent().unwrap_or(port.node), ..port };
        let mut interface =
            |holder: Element<'a>| self.find(holder, holder.attribute("interface")?, "interface").ok();
        if let (Some(wanted), Some(bound)) = (interface(service), interface(binding))
            && wanted.id() != bound.id()
        {
            self.add(
                port,
                &rules::WSDL_REFERENCE,
                format!("{service} offers {wanted}, but {binding} is for {bound}"),
            );
        }
    }

    fn abstraction(&mut self, from: Element<'a>, qname: &'a str, kind: &'static str) -> Option<Element<'a>> {
        let found = self.follow(from, qname, kind);
        if let Err(Unresolved::Unread) = found {
            self.unread(from, kind);
        }
        found.ok()
    }

    /// The operations of a port type, or of an interface and all that it extends. `None` if some are not known.
    fn declared(&mut self, abstraction: Element<'a>) -> Option<Rc<Declared<'a>>> {
        if let Some(known) = self.declared.get(&abstraction.id()) {
            return known.clone();
        }
        let (mut declared, mut is_whole) = (Declared::new(), true);
        let (mut pending, mut seen) = (vec![abstraction], HashSet::from([abstraction.id()]));
        while let Some(next) = pending.pop() {
            let is_new = self.enter(next);
            for qname in next.attribute("extends").unwrap_or_default().split_ascii_whitespace() {
                let base = if is_new {
                    self.abstraction(next, qname, "interface")
                } else {
                    self.find(next, qname, "interface").ok()
                };
                is_whole &= base.is_some();
                pending.extend(base.filter(|base| seen.insert(base.id())));
            }
            for operation in next.children("operation") {
                declared.entry(operation.name()).or_default().push(operation);
                if self.version == Version::Wsdl20 {
                    self.operation(operation);
                }
            }
        }
        let declared = is_whole.then(|| declared.into());
        self.declared.insert(abstraction.id(), declared.clone());
        declared
    }

    fn operation(&mut self, operation: Element<'a>) {
        if !self.enter(operation) {
            return;
        }
        let is_covered = match self.version {
            Version::Wsdl11 => {
                let uses = || {
                    operation
                        .elements()
                        .filter(|child| ["input", "output", "fault"].iter().any(|tag| child.is(tag)))
                };
                // The binding does not look into messages, so one that is in a remote import costs no verdict.
                uses().for_each(|used| {
                    _ = self.follow(used, used.attribute("message").unwrap_or_default(), "message")
                });
                uses().find(|used| !used.is("fault")).is_some_and(|first| first.is("input"))
            }
            Version::Wsdl20 => matches!(
                operation.attribute("pattern"),
                None | Some("" | "http://www.w3.org/ns/wsdl/in-out" | "http://www.w3.org/ns/wsdl/in-only")
            ),
        };
        if !is_covered {
            self.add(
                operation,
                &rules::WSDL_EXCHANGE_PATTERN,
                format!("{operation} has another pattern, and is not described"),
            );
        }
    }
}
