//! Ways to misread a WSDL, made by changing it before the reference party sees it.

use party::WsdlInput;
use sjmsmdl::binding::NAMESPACE;
use sjmsmdl::roxmltree::Node;
use sjmsmdl::source::Source;
use sjmsmdl::{Finding, Limits};

use super::twist::{Twist, calling, serving};
use crate::Party;

/// A change to the WSDL of a client or a service that has one.
pub fn reading(party: Party, edit: impl Fn(&mut WsdlInput) + Send + Sync + 'static) -> Twist {
    match party {
        Party::Client => calling(move |call| call.wsdl.iter_mut().for_each(&edit)),
        _ => serving(move |endpoint| endpoint.wsdl.iter_mut().for_each(&edit)),
    }
}

/// A party that refuses each WSDL of some kind.
pub fn refusing(party: Party, is_of_the_kind: impl Fn(&WsdlInput) -> bool + Send + Sync + 'static) -> Twist {
    reading(party, move |wsdl| {
        if is_of_the_kind(wsdl) {
            wsdl.files.clear();
        }
    })
}

pub fn is_setting(node: Node<'_, '_>) -> bool {
    node.tag_name().namespace() == Some(NAMESPACE)
}

pub fn is_padded(node: Node<'_, '_>) -> bool {
    is_setting(node) && node.text().is_some_and(|text| text.trim() != text)
}

/// Whether the parent of a node has one of these local names.
pub fn is_in(node: Node<'_, '_>, parents: &[&str]) -> bool {
    node.parent().is_some_and(|parent| parents.contains(&parent.tag_name().name()))
}

pub trait WsdlEdits {
    fn holds(&self, text: &str) -> bool;
    fn has(&self, test: impl Fn(Node<'_, '_>) -> bool) -> bool;
    fn replace(&mut self, old: &str, new: &str);
    /// Takes out each element that passes the test.
    fn remove(&mut self, test: impl Fn(Node<'_, '_>) -> bool);
    /// The name of the first element of this kind whose parent is of that.
    fn first(&self, tags: &[&str], parent: &str) -> Option<String>;
    fn findings(&self) -> Vec<Finding>;
}

impl WsdlEdits for WsdlInput {
    fn holds(&self, text: &str) -> bool {
        self.files.values().any(|file| String::from_utf8_lossy(file).contains(text))
    }

    fn has(&self, test: impl Fn(Node<'_, '_>) -> bool) -> bool {
        let mut sources = self.files.values().flat_map(|file| Source::read(file, &Limits::DEFAULT));
        sources.any(|source| source.document().descendants().any(&test))
    }

    fn replace(&mut self, old: &str, new: &str) {
        for file in self.files.values_mut() {
            if let Ok(text) = str::from_utf8(file) {
                *file = text.replace(old, new).into();
            }
        }
    }

    fn remove(&mut self, test: impl Fn(Node<'_, '_>) -> bool) {
        for file in self.files.values_mut() {
            let Ok(source) = Source::read(file, &Limits::DEFAULT) else { continue };
            let mut text = source.document().input_text().to_owned();
            let doomed = source.document().descendants().filter(|node| node.is_element() && test(*node));
            doomed.rev().for_each(|node| text.replace_range(node.range(), &" ".repeat(node.range().len())));
            *file = text.into();
        }
    }

    fn first(&self, tags: &[&str], parent: &str) -> Option<String> {
        let source = Source::read(self.files.get(&self.file)?, &Limits::DEFAULT).ok()?;
        let mut nodes = source.document().descendants();
        Some(
            nodes
                .find(|node| tags.contains(&node.tag_name().name()) && is_in(*node, &[parent]))?
                .attribute("name")?
                .into(),
        )
    }

    fn findings(&self) -> Vec<Finding> {
        let report = self.open(&Limits::DEFAULT).and_then(|wsdl| wsdl.check()).unwrap_or_default();
        report.findings.into_iter().map(|located| located.finding).collect()
    }
}
