//! Refuses a WSDL on which the stylesheets would run out of stack or memory.

use std::collections::HashMap;

use sjmsmdl::binding::NAMESPACE;

use crate::element::Element;
use crate::{Error, Selection, Version, Wsdl};

/// XSLT loops by recursion, which libxslt bounds.
const MOST_STEPS: usize = 250;

/// The bytes that a message takes in a description, besides its address and settings.
const MESSAGE: usize = 600;

impl Wsdl {
    pub(crate) fn check_steps(&self, version: Version) -> Result<(), Error> {
        for holder in self.top_level().flat_map(|top| top.children(version.port()).chain([top])) {
            let steps = |text: &str| text.matches(['%', '&']).count() + text.split_ascii_whitespace().count();
            let what = match values(holder, version) {
                values if values.len() > MOST_STEPS => "settings",
                values if values.iter().any(|value| steps(value) > MOST_STEPS) => {
                    "words, escapes or parameters in one value"
                }
                _ => continue,
            };
            let path = holder.document.path.display();
            return Err(Error(format!("{path}: {holder} is past the limit of {MOST_STEPS} {what}")));
        }
        Ok(())
    }

    /// Each port repeats the operations of its binding, so a small WSDL can have a vast description.
    pub(crate) fn check_size(&self, version: Version, selection: &Selection) -> Result<(), Error> {
        let is = |wanted: &Option<String>, found: Element<'_>| {
            wanted.as_ref().is_none_or(|name| name == found.name().local)
        };
        let length = |holder| values(holder, version).iter().map(|value| value.len() + 50).sum::<usize>();
        // An estimate can do with local names.
        let mut by_name = HashMap::new();
        for top in self.top_level() {
            let operations =
                top.children("operation").filter(|operation| is(&selection.operation, *operation));
            let messages: usize = operations.map(|operation| operation.elements().count().max(2)).sum();
            by_name.insert(
                (top.tag(), top.name().local),
                (messages, length(top), top.attribute("extends").is_some()),
            );
        }
        let in_all_interfaces: usize =
            by_name.iter().filter(|((tag, _), _)| *tag == "interface").map(|(_, sizes)| sizes.0).sum();
        let named = |from: Element<'_>, kind| {
            let local = from.attribute(kind).and_then(|qname| qname.rsplit(':').next()).unwrap_or_default();
            by_name.get(&(kind, local)).copied().unwrap_or_default()
        };
        let mut size = 0usize;
        for service in self.top_level().filter(|top| top.is("service") && is(&selection.service, *top)) {
            let (in_service, (in_interface, _, extends)) = (length(service), named(service, "interface"));
            for port in service.children(version.port()).filter(|port| is(&selection.port, *port)) {
                let (bound, in_binding, _) = named(port, "binding");
                let messages = bound.max(if extends { in_all_interfaces } else { in_interface });
                size = size.saturating_add(
                    (messages + 1).saturating_mul(MESSAGE + length(port) + in_service + in_binding),
                );
            }
        }
        if size <= self.limits.body {
            return Ok(());
        }
        let (path, most) = (self.documents[0].path.display(), self.limits.body);
        Err(Error(format!(
            "{path}: its description would be larger than the limit of {most} bytes (max-body); select a port"
        )))
    }
}

/// The addresses and settings that stand directly in an element.
fn values(holder: Element<'_>, version: Version) -> Vec<&str> {
    let settings = holder.elements().filter(|child| child.namespace() == NAMESPACE);
    let settings = settings.map(|child| child.attribute("value").or(child.node.text()).unwrap_or_default());
    version.addresses(holder).into_iter().map(|(address, _)| address).chain(settings).collect()
}
