//! Walks two envelopes side by side.

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};

use roxmltree::{Attribute, Node, NodeId};

use super::Difference;
use super::difference::ABSENT;
use crate::body::included_id;
use crate::{Content, Envelope, QName, SoapVersion, xml};

const XSI: &str = "http://www.w3.org/2001/XMLSchema-instance";

type Element<'a> = Node<'a, 'a>;

pub struct Trees<'a> {
    /// The attachments of the expected and of the found envelope, by ID.
    parts: [HashMap<&'a str, &'a [u8]>; 2],
    /// The place of an expected element among siblings of its name, filled in when a path needs it.
    positions: HashMap<NodeId, Option<usize>>,
    differences: Vec<Difference>,
}

/// Two elements whose children are being compared, and the next node in each.
struct Open<'a> {
    wanted: Element<'a>,
    found: Element<'a>,
    next: [Option<Element<'a>>; 2],
    /// Whether either has text beside its elements.
    is_mixed: bool,
}

impl<'a> Open<'a> {
    fn new(wanted: Element<'a>, found: Element<'a>) -> Self {
        Self { wanted, found, next: [wanted.first_child(), found.first_child()], is_mixed: false }
    }
}

fn name_of(element: Element<'_>) -> (&str, &str) {
    let name = element.tag_name();
    (name.name(), name.namespace().unwrap_or_default())
}

impl<'a> Trees<'a> {
    pub fn new(expected: &'a Content, found: &'a Content) -> Self {
        let parts = [expected, found]
            .map(|content| content.attachments.iter().map(|part| (&*part.id, &*part.data)).collect());
        Self { parts, positions: HashMap::new(), differences: Vec::new() }
    }

    pub fn compare(mut self, wanted: &'a Envelope, found: &'a Envelope) -> Vec<Difference> {
        if let Some(header) = wanted.child("Header") {
            self.header_blocks(header, found.child("Header"));
        }
        // Stacks put attributes of their own on Envelope and Body, so only what the Body holds counts.
        match (wanted.child("Body"), found.child("Body")) {
            (Some(wanted), Some(found)) => self.descendants(wanted, found),
            (Some(wanted), None) => self.missing(wanted),
            (None, _) => {}
        }
        self.differences
    }

    /// Blocks may stand in any order, and others may stand among them.
    fn header_blocks(&mut self, wanted: Element<'a>, found: Option<Element<'a>>) {
        let mut unmatched: HashMap<_, VecDeque<_>> = HashMap::new();
        for block in found.into_iter().flat_map(xml::elements) {
            unmatched.entry(name_of(block)).or_default().push_back(block);
        }
        for block in xml::elements(wanted) {
            match unmatched.get_mut(&name_of(block)).and_then(VecDeque::pop_front) {
                Some(twin) if self.elements(block, twin) => self.descendants(block, twin),
                Some(_) => {}
                None => self.missing(block),
            }
        }
    }

    /// Goes through both trees once, in the order in which they lie in memory. A stack of our own has room for
    /// any depth.
    fn descendants(&mut self, wanted: Element<'a>, found: Element<'a>) {
        let mut stack = vec![Open::new(wanted, found)];
        while let Some(Open { wanted, found, next: [expected, got], is_mixed }) = stack.last_mut() {
            let (wanted, found) = (*wanted, *found);
            match (next_element(expected, is_mixed), next_element(got, is_mixed)) {
                (Some(child), Some(other)) => {
                    if self.elements(child, other) {
                        stack.push(Open::new(child, other));
                    }
                }
                (Some(child), None) => self.missing(child),
                (None, Some(extra)) => {
                    let path = format!("{}/{}", self.path(wanted), extra.tag_name().name());
                    self.differences.push(Difference::new(path, ABSENT, QName::of(extra).to_string()));
                }
                (None, None) => {
                    if *is_mixed && mixed_text(wanted) != mixed_text(found) {
                        let path = self.path(wanted) + "/text()";
                        self.differences.push(Difference::of_text(
                            path,
                            &mixed_text(wanted),
                            &mixed_text(found),
                        ));
                    }
                    stack.pop();
                }
            }
        }
    }

    /// Compares two elements but for their children, and says whether those are still to be compared.
    fn elements(&mut self, wanted: Element<'a>, found: Element<'a>) -> bool {
        if name_of(wanted) != name_of(found) {
            let path = self.path(wanted);
            let [expected, got] = [wanted, found].map(|element| QName::of(element).to_string());
            self.differences.push(Difference::new(path, expected, got));
            return false;
        }
        self.attributes(wanted, found);
        if is_leaf(wanted) && is_leaf(found) {
            self.leaves(wanted, found);
            return false;
        }
        !self.included(wanted, found)
    }

    fn attributes(&mut self, wanted: Element<'a>, found: Element<'a>) {
        let are_twins = |left: &Attribute<'_, '_>, right: &Attribute<'_, '_>| {
            left.name() == right.name() && left.namespace() == right.namespace()
        };
        // Most stacks keep the order, and then nothing needs to be looked for.
        if wanted.attributes().len() == found.attributes().len()
            && (wanted.attributes().zip(found.attributes())).all(|(left, right)| {
                are_twins(&left, &right) && same_value(&left, wanted, right.value(), found)
            })
        {
            return;
        }
        let twin =
            |of: &Attribute<'_, '_>, on: Element<'a>| on.attributes().find(|other| are_twins(of, other));
        let mut twins = 0;
        for attribute in wanted.attributes() {
            let value = twin(&attribute, found).map(|twin| twin.value());
            twins += usize::from(value.is_some());
            if !value.is_some_and(|value| same_value(&attribute, wanted, value, found)) {
                let path = format!("{}/@{}", self.path(wanted), attribute.name());
                self.differences.push(match value {
                    Some(value) => Difference::of_text(path, attribute.value(), value),
                    None => Difference::new(path, format!("{:?}", attribute.value()), ABSENT),
                });
            }
        }
        let extras = found.attributes().filter(|attribute| twin(attribute, wanted).is_none());
        for extra in extras.take(found.attributes().len() - twins) {
            let path = format!("{}/@{}", self.path(wanted), extra.name());
            self.differences.push(Difference::new(path, ABSENT, format!("{:?}", extra.value())));
        }
    }

    fn leaves(&mut self, wanted: Element<'a>, found: Element<'a>) {
        let (mut expected, mut got) = (xml::text(wanted), xml::text(found));
        let holds_name = match wanted.tag_name().name() {
            "faultcode" => true,
            "Value" => xml::namespace(wanted) == SoapVersion::Soap12.namespace(),
            _ => false,
        };
        if holds_name && let Some(names) = QName::resolve(wanted, &expected).zip(QName::resolve(found, &got))
        {
            (expected, got) = (names.0.to_string().into(), names.1.to_string().into());
        }
        if expected != got {
            let path = self.path(wanted);
            self.differences.push(Difference::of_text(path, &expected, &got));
        }
    }

    /// Compares two elements as binary content if MTOM has taken either out, and says whether it did.
    fn included(&mut self, wanted: Element<'a>, found: Element<'a>) -> bool {
        if self.parts.iter().all(HashMap::is_empty) {
            return false;
        }
        let bytes = |element: Element<'a>, parts: &HashMap<&'a str, &'a [u8]>| match element
            .first_element_child()
        {
            Some(include) => parts.get(&*included_id(include)?).copied().map(Cow::Borrowed),
            None => base64_simd::forgiving_decode_to_vec(xml::text(element).as_bytes()).ok().map(Cow::Owned),
        };
        let Some((expected, got)) = bytes(wanted, &self.parts[0]).zip(bytes(found, &self.parts[1])) else {
            return false;
        };
        if expected != got {
            let path = self.path(wanted);
            self.differences.push(Difference::of_bytes(path, &expected, &got));
        }
        true
    }

    fn missing(&mut self, wanted: Element<'a>) {
        let path = self.path(wanted);
        self.differences.push(Difference::new(path, QName::of(wanted).to_string(), ABSENT));
    }

    /// As in `body/Envelope/Body/order/item[2]`.
    fn path(&mut self, element: Element<'a>) -> String {
        let ancestors: Vec<_> = element.ancestors().filter(Node::is_element).collect();
        let steps = ancestors.into_iter().rev().map(|step| match self.position(step) {
            Some(position) => format!("/{}[{position}]", step.tag_name().name()),
            None => format!("/{}", step.tag_name().name()),
        });
        std::iter::once("body".into()).chain(steps).collect()
    }

    fn position(&mut self, element: Element<'a>) -> Option<usize> {
        if !self.positions.contains_key(&element.id()) {
            let mut namesakes: HashMap<_, Vec<_>> = HashMap::new();
            for sibling in xml::elements(element.parent()?) {
                namesakes.entry(sibling.tag_name().name()).or_default().push(sibling.id());
            }
            for ids in namesakes.into_values() {
                self.positions.extend(
                    ids.iter().zip(1..).map(|(&id, position)| (id, (ids.len() > 1).then_some(position))),
                );
            }
        }
        self.positions[&element.id()]
    }
}

fn is_leaf(element: Element<'_>) -> bool {
    !element.descendants().skip(1).any(|node| node.is_element())
}

/// Moves a cursor past the next element, and notes any text on the way that is not white space.
fn next_element<'a>(cursor: &mut Option<Element<'a>>, passed_text: &mut bool) -> Option<Element<'a>> {
    loop {
        let node = (*cursor)?;
        *cursor = node.next_sibling();
        if node.is_element() {
            return Some(node);
        }
        *passed_text |= node.is_text() && !node.text().is_some_and(xml::is_blank);
    }
}

fn same_value(attribute: &Attribute<'_, '_>, wanted: Element<'_>, value: &str, found: Element<'_>) -> bool {
    let is_true = |text| matches!(xml::trim(text), "1" | "true");
    match (attribute.name(), attribute.namespace()) {
        ("type", Some(XSI)) => match QName::resolve(wanted, attribute.value()) {
            None => attribute.value() == value,
            name => name == QName::resolve(found, value),
        },
        ("mustUnderstand", Some(_)) => is_true(attribute.value()) == is_true(value),
        _ => attribute.value() == value,
    }
}

/// The text of mixed content, with a mark for each element in it.
fn mixed_text(element: Element<'_>) -> String {
    let piece = |node: Element<'_>| match node {
        _ if node.is_element() => "<>".to_owned(),
        _ if node.is_text() => node.text().unwrap_or_default().to_owned(),
        _ => String::new(),
    };
    element.children().map(piece).collect()
}
