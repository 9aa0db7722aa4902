//! The `soapjms` elements: their places, names and values.

use std::collections::HashSet;

use sjmsmdl::binding::{NAMESPACE, setting};
use sjmsmdl::source::{direct_text, trim};
use sjmsmdl::{Context, mask_setting, rules, unknown_name};

use super::checker::Checker;
use crate::element::Element;

const CONTEXT_PARAMETER: &str = "jndiContextParameter";

const ELEMENTS: [&str; 9] = [
    setting::DELIVERY_MODE,
    setting::PRIORITY,
    setting::TIME_TO_LIVE,
    setting::REPLY_TO_NAME,
    setting::TOPIC_REPLY_TO_NAME,
    setting::JNDI_CONNECTION_FACTORY_NAME,
    setting::JNDI_INITIAL_CONTEXT_FACTORY,
    setting::JNDI_URL,
    CONTEXT_PARAMETER,
];

impl<'a> Checker<'a> {
    /// Checks what stands in a binding, a service or a port.
    pub fn settings(&mut self, holder: Element<'a>) {
        self.attributes(holder);
        let mut given = HashSet::new();
        for child in holder.elements() {
            if child.namespace() == NAMESPACE {
                if let Some(name) = self.setting(child).filter(|name| !given.insert(name.clone())) {
                    self.add(
                        child,
                        &rules::WSDL_SETTING_REPEATED,
                        format!("{holder} gives {name} again; sjms takes the last"),
                    );
                }
            } else if ELEMENTS.contains(&child.tag()) && has_slipped_namespace(child) {
                let message =
                    format!("{} is in the namespace {:?}, not {NAMESPACE}", child.tag(), child.namespace());
                self.add(child, &rules::WSDL_SETTING_SPELLING, message);
            } else if !child.is(self.version.port()) {
                self.strays(child);
            }
        }
    }

    pub fn strays_outside_ports(&mut self, root: Element<'a>) {
        root.elements()
            .filter(|child| !["binding", "service", "types"].iter().any(|tag| child.is(tag)))
            .for_each(|child| self.strays(child));
    }

    /// Finds settings in or below an element where they mean nothing.
    fn strays(&mut self, top: Element<'a>) {
        let mut pending = vec![top];
        while let Some(element) = pending.pop() {
            if element.namespace() == NAMESPACE {
                let parent = element.node.parent_element().map_or("", |parent| parent.tag_name().name());
                self.add(
                    element,
                    &rules::WSDL_SETTING_PLACE,
                    format!("{} stands in <{parent}>, and is ignored", element.tag()),
                );
            } else if !element.is("documentation") {
                self.attributes(element);
                pending.extend(element.elements());
            }
        }
    }

    fn attributes(&mut self, element: Element<'a>) {
        for attribute in
            element.node.attributes().filter(|attribute| attribute.namespace() == Some(NAMESPACE))
        {
            self.add(
                element,
                &rules::WSDL_SETTING_PLACE,
                format!("{} is an attribute, and is ignored", attribute.name()),
            );
        }
    }

    /// Checks one element, and gives the name of its setting.
    fn setting(&mut self, element: Element<'a>) -> Option<String> {
        let (rule, cause) = match (element.tag(), element.attribute("name"), element.attribute("value")) {
            (CONTEXT_PARAMETER, Some(name), Some(value)) if !name.is_empty() => {
                let name = format!("{}{name}", setting::JNDI_PREFIX);
                self.placeholder(element, &mask_setting(&name, value));
                return Some(name);
            }
            (CONTEXT_PARAMETER, ..) => (
                &rules::WSDL_SETTING_VALUE,
                format!("{CONTEXT_PARAMETER} needs the attributes name and value"),
            ),
            (name, ..) if ELEMENTS.contains(&name) && element.elements().next().is_some() => {
                (&rules::WSDL_SETTING_VALUE, format!("{name} holds an element, where its value belongs"))
            }
            (name, ..) if ELEMENTS.contains(&name) => {
                self.value(element, name, trim(&direct_text(element.node)));
                return Some(name.into());
            }
            (setting::TARGET_SERVICE, ..) => {
                (&rules::WSDL_SETTING_SPELLING, "targetService is no element; give it in the address".into())
            }
            (setting::SOAP_ACTION, ..) => {
                (&rules::WSDL_SETTING_SPELLING, "soapAction is no element; give it on the operation".into())
            }
            (other, ..) => (&rules::WSDL_SETTING_SPELLING, unknown_name("element", other, &ELEMENTS)),
        };
        self.add(element, rule, cause);
        None
    }

    fn value(&mut self, element: Element<'a>, name: &str, value: &str) {
        self.placeholder(element, value);
        // XML Schema lets a number have a plus sign, and a URI does not.
        let value = value
            .strip_prefix('+')
            .filter(|_| [setting::PRIORITY, setting::TIME_TO_LIVE].contains(&name))
            .unwrap_or(value);
        let mut context = Context::default();
        match context.environment.set(name, value).and_then(|()| context.send_options()) {
            Err(cause) => self.add(element, &rules::WSDL_SETTING_VALUE, cause),
            Ok(_) if value.is_empty() => {
                self.add(element, &rules::WSDL_VALUE_UNFINISHED, format!("{name} is empty"))
            }
            Ok(_) => {}
        }
    }

    pub fn placeholder(&mut self, at: Element<'a>, value: &str) {
        if let Some(found) = placeholder(&sjmsmdl::mask(value)) {
            self.add(at, &rules::WSDL_VALUE_UNFINISHED, format!("{found} looks like a placeholder"));
        }
    }
}

/// Whether an element with the name of a setting has a namespace that comes of a slip, and is no vendor's own.
fn has_slipped_namespace(element: Element<'_>) -> bool {
    let namespace = element.namespace().to_ascii_lowercase();
    namespace.is_empty()
        || ["soapjms", "/soap/bindings/jms", "/wsdl"].iter().any(|part| namespace.contains(part))
}

/// The first `${name}` or `@name@`, as Maven and Ant write them.
fn placeholder(value: &str) -> Option<&str> {
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    [("${", '}'), ("@", '@')].into_iter().find_map(|(open, close)| {
        value.match_indices(open).find_map(|(start, _)| {
            let rest = &value[start + open.len()..];
            let end = rest
                .find([close, '$'])
                .filter(|end| rest[*end..].starts_with(close) && is_name(&rest[..*end]))?;
            Some(&value[start..=start + open.len() + end])
        })
    })
}
