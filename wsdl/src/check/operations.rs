//! The operations of a SOAP/JMS binding, held against those that are declared.

use std::collections::HashSet;

use sjmsmdl::{near_miss, rules};

use super::checker::Checker;
use crate::Version;
use crate::element::{Element, Name};
use crate::version::{WSOAP, extensions};

impl<'a> Checker<'a> {
    pub fn operations(&mut self, binding: Element<'a>) {
        binding.children("operation").for_each(|bound| self.action(bound));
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
        let Some((abstraction, declared)) = found.and_then(|found| Some((found, self.declared(found)?)))
        else {
            return;
        };
        let mut taken = HashSet::new();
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
            let Some(namesakes) = name.ok().and_then(|name| declared.operations.get(&name)) else {
                let hint =
                    name.map(|name| self.hint(name, declared.operations.keys().copied())).unwrap_or_default();
                self.add(
                    bound,
                    &rules::WSDL_REFERENCE,
                    format!("{abstraction} has no operation {written:?}{hint}"),
                );
                // It is likely meant for one of those that seem unbound.
                taken.insert(binding.id());
                continue;
            };
            let operation = meant(bound, namesakes);
            if !taken.insert(operation.id()) {
                self.add(bound, &rules::WSDL_BINDING_COMPLETE, format!("{operation} is bound a second time"));
            }
            match self.version {
                Version::Wsdl11 => self.messages(bound, operation),
                Version::Wsdl20 => self.faults(bound, &declared),
            }
        }
        let unbound = abstraction.children("operation").find(|operation| !taken.contains(&operation.id()));
        match (self.version, unbound) {
            (Version::Wsdl20, _) => self.faults(binding, &declared),
            (_, Some(operation)) if !taken.contains(&binding.id()) => {
                self.add(
                    binding,
                    &rules::WSDL_BINDING_COMPLETE,
                    format!("{binding} lacks {operation}, which is not described"),
                );
            }
            _ => {}
        }
    }

    /// Holds the input, output and faults of an operation of WSDL 1.1 against those that are declared.
    fn messages(&mut self, bound: Element<'a>, operation: Element<'a>) {
        self.operation(operation);
        for used in ["input", "output", "fault"].into_iter().flat_map(|tag| bound.children(tag)) {
            // An input or output with no name has one by default.
            let fits = |declared: Element<'_>| match (declared.attribute("name"), used.attribute("name")) {
                (Some(declared), Some(given)) => declared == given,
                _ => true,
            };
            if (used.is("fault") || has(operation, used.tag())) && !operation.children(used.tag()).any(fits) {
                self.add(used, &rules::WSDL_REFERENCE, format!("the port type's {operation} has no {used}"));
            }
            for header in extensions(used, "header")
                .flat_map(|header| extensions(header, "headerfault").chain([header]))
            {
                _ = self.follow(header, header.attribute("message").unwrap_or_default(), "message");
            }
        }
        if has(bound, "input") && has(bound, "output") != has(operation, "output") {
            let message = format!(
                "{operation} has an output in only one of binding and port type; the port type decides"
            );
            self.add(bound, &rules::WSDL_BINDING_COMPLETE, message);
        }
    }

    /// Finds an action that is misspelt, or stands on the wrong element.
    fn action(&mut self, bound: Element<'a>) {
        let is_soap =
            |element: Element<'_>| extensions(bound, "operation").any(|soap| soap.id() == element.id());
        for element in bound.elements().filter(|child| child.tag() == "operation").chain([bound]) {
            for attribute in element
                .node
                .attributes()
                .filter(|found| near_miss(found.name(), ["soapAction", "action"]).is_some())
            {
                let (is_right, right) = match (self.version, attribute.namespace()) {
                    (_, Some(vendors)) if vendors != WSOAP => continue,
                    (Version::Wsdl11, _) => (
                        attribute.name() == "soapAction" && is_soap(element),
                        "soapAction, on soap:operation",
                    ),
                    (Version::Wsdl20, namespace) => {
                        (attribute.name() == "action" && namespace.is_some(), "wsoap:action")
                    }
                };
                if !is_right {
                    self.add(
                        element,
                        &rules::WSDL_SETTING_SPELLING,
                        format!("{} is ignored here; an action is {right}", attribute.name()),
                    );
                }
            }
        }
    }
}

fn has(operation: Element<'_>, tag: &str) -> bool {
    operation.children(tag).next().is_some()
}

/// Which of the operations of one name is bound, as the stylesheet for WSDL 1.1 decides it.
fn meant<'a>(bound: Element<'_>, namesakes: &[Element<'a>]) -> Element<'a> {
    fn input(operation: Element<'_>) -> Option<&str> {
        operation.children("input").next()?.attribute("name")
    }
    let named =
        namesakes.iter().find(|operation| input(bound).is_some() && input(**operation) == input(bound));
    let alike = || namesakes.iter().find(|operation| has(**operation, "output") == has(bound, "output"));
    *named.or_else(alike).unwrap_or(&namesakes[0])
}
