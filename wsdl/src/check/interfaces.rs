//! The port types and interfaces that a SOAP/JMS port relies on.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use sjmsmdl::rules;

use super::checker::{Checker, Unresolved};
use crate::Version;
use crate::element::{Element, Name};

/// What a port type declares, or an interface with all that it extends.
#[derive(Default)]
pub struct Declared<'a> {
    /// In WSDL 1.1 several may share a name.
    pub operations: HashMap<Name<'a>, Vec<Element<'a>>>,
    /// Those of WSDL 2.0.
    pub faults: HashSet<Name<'a>>,
}

impl<'a> Checker<'a> {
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

    pub fn abstraction(
        &mut self,
        from: Element<'a>,
        qname: &'a str,
        kind: &'static str,
    ) -> Option<Element<'a>> {
        let found = self.follow(from, qname, kind);
        if let Err(Unresolved::Unread) = found {
            self.unread(from, kind);
        }
        found.ok()
    }

    /// `None` if some of it is not known.
    pub fn declared(&mut self, abstraction: Element<'a>) -> Option<Rc<Declared<'a>>> {
        if let Some(known) = self.declared.get(&abstraction.id()) {
            return known.clone();
        }
        let (mut declared, mut is_whole) = (Declared::default(), true);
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
            declared.faults.extend(next.children("fault").map(Element::name));
            for operation in next.children("operation") {
                declared.operations.entry(operation.name()).or_default().push(operation);
            }
        }
        if self.version == Version::Wsdl20 && is_whole {
            for &operation in declared.operations.values().flatten() {
                if self.operation(operation) {
                    self.faults(operation, &declared);
                }
            }
        }
        let declared = is_whole.then(|| declared.into());
        self.declared.insert(abstraction.id(), declared.clone());
        declared
    }

    /// Checks the references to faults that stand in an element of WSDL 2.0.
    pub fn faults(&mut self, holder: Element<'a>, declared: &Declared<'a>) {
        for used in ["fault", "infault", "outfault"].into_iter().flat_map(|tag| holder.children(tag)) {
            let written = used.attribute("ref").unwrap_or_default();
            if !used.expand(written).is_ok_and(|name| declared.faults.contains(&name)) {
                self.add(used, &rules::WSDL_REFERENCE, format!("the interface has no fault {written:?}"));
            }
        }
    }

    /// Checks a declared operation, and says whether that is the first time.
    pub fn operation(&mut self, operation: Element<'a>) -> bool {
        if !self.enter(operation) {
            return false;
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
        true
    }
}
