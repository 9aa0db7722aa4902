//! Ways to look at a parsed element.

use std::borrow::Cow;

use roxmltree::Node;

const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// Without the white space of XML at either end.
pub fn trim(text: &str) -> &str {
    text.trim_matches(SPACE)
}

pub fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n'))
}

/// The namespace of an element, empty for none. roxmltree tells `xmlns=""` from no declaration; XML does not.
pub fn namespace<'a>(element: Node<'a, '_>) -> &'a str {
    element.tag_name().namespace().unwrap_or_default()
}

pub fn elements<'a, 'i>(parent: Node<'a, 'i>) -> impl Iterator<Item = Node<'a, 'i>> {
    parent.children().filter(Node::is_element)
}

fn texts<'a>(parent: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    parent.children().filter(Node::is_text).filter_map(|node| node.text())
}

/// The text directly inside an element. A comment does not split it.
pub fn text<'a>(parent: Node<'a, '_>) -> Cow<'a, str> {
    match parent.text() {
        Some(only) if parent.first_child() == parent.last_child() => only.into(),
        _ => texts(parent).collect(),
    }
}

/// Whether an element directly holds text other than white space.
pub fn has_text(parent: Node<'_, '_>) -> bool {
    !texts(parent).all(is_blank)
}
