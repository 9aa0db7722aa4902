//! One quick pass over the tags, before a tree is built.
//!
//! It applies the limits, because an element with very many attributes takes seconds in a tree parser, and
//! finds the names and namespace declarations that roxmltree wrongly accepts. All else is left to the parser.

use memchr::{memchr, memmem};

use super::XmlError;
use crate::{LimitExceeded, Limits};

pub fn scan(text: &str, limits: &Limits) -> Result<(), XmlError> {
    let bytes = text.as_bytes();
    let ill_formed = |at: usize, cause: &str| Err(XmlError::at(text, at, cause));
    let past =
        |from: usize, end: &[u8]| memmem::find(&bytes[from..], end).map_or(bytes.len(), |at| from + at);
    let (mut at, mut depth, mut scope) = (0, 0usize, Scope::new(bytes.len()));

    while let Some(offset) = next_tag(&bytes[at..]) {
        at += offset + 1;
        match &bytes[at..] {
            [b':', ..] | [b'/', b':', ..] => return ill_formed(at, "a name starts with a colon"),
            [b'/', ..] => depth = depth.saturating_sub(1),
            [b'?', ..] => at = past(at, b"?>"),
            [b'!', b'-', b'-', ..] => at = past(at + 3, b"-->"),
            [b'!', b'[', ..] => at = past(at, b"]]>"),
            // A DTD, or nothing that XML knows. The parser stops here too.
            [b'!', ..] => break,
            _ => {
                if depth >= limits.depth {
                    return Err(XmlError::Limit(LimitExceeded::Depth(limits.depth)));
                }
                let declared;
                (at, declared) = start_tag(text, at, limits)?;
                scope.enter(depth, declared)?;
                depth += usize::from(bytes[at - 1] != b'/');
            }
        }
    }
    Ok(())
}

fn next_tag(bytes: &[u8]) -> Option<usize> {
    // Text between tags is mostly short, and there a plain loop beats memchr.
    let (near, far) = bytes.split_at(bytes.len().min(32));
    near.iter().position(|&byte| byte == b'<').or_else(|| Some(near.len() + memchr(b'<', far)?))
}

/// Bounds what namespaces cost roxmltree: it searches all that are in scope for each name, and copies them for
/// each element that declares one.
struct Scope {
    /// The depth of each open element that declares any, and how many are in scope inside it.
    declaring: Vec<(usize, usize)>,
    copies_left: usize,
}

impl Scope {
    const MOST: usize = 5_000;

    fn new(length: usize) -> Self {
        Self { declaring: Vec::new(), copies_left: length.saturating_mul(8).saturating_add(1 << 23) }
    }

    fn enter(&mut self, depth: usize, declared: usize) -> Result<(), XmlError> {
        while self.declaring.pop_if(|(outer, _)| *outer >= depth).is_some() {}
        if declared > 0 {
            let in_scope = self.declaring.last().map_or(0, |(_, outer)| *outer) + declared;
            let left = self.copies_left.checked_sub(in_scope).filter(|_| in_scope <= Self::MOST);
            self.copies_left = left.ok_or(XmlError::Limit(LimitExceeded::Namespaces))?;
            self.declaring.push((depth, in_scope));
        }
        Ok(())
    }
}

/// Checks the attributes of the tag whose name starts at `at`. Returns the position of its `>`, and how many
/// namespaces it declares.
fn start_tag(text: &str, mut at: usize, limits: &Limits) -> Result<(usize, usize), XmlError> {
    let bytes = text.as_bytes();
    let (mut attributes, mut declared, mut declares_xml) = (0, 0, false);
    while let Some(offset) = bytes[at..].iter().position(|byte| matches!(byte, b'>' | b'"' | b'\'')) {
        let mark = at + offset;
        if bytes[mark] == b'>' {
            return Ok((mark, declared));
        }
        attributes += 1;
        if attributes > limits.attributes {
            return Err(XmlError::Limit(LimitExceeded::Attributes(limits.attributes)));
        }
        let Some(length) = memchr(bytes[mark], &bytes[mark + 1..]) else { break };
        let before = bytes[at..mark].trim_ascii_end().strip_suffix(b"=").unwrap_or_default().trim_ascii_end();
        let name = before.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
        declared += usize::from(name.starts_with(b"xmlns"));
        let flaw = match name.strip_prefix(b"xmlns:") {
            None if name.starts_with(b":") => Some("a name starts with a colon"),
            None if name.ends_with(b":xmlns") => Some("an attribute has the reserved name xmlns"),
            Some(b"xmlns") => Some("the prefix xmlns is declared"),
            Some(b"xml") if std::mem::replace(&mut declares_xml, true) => {
                Some("the prefix xml is declared twice")
            }
            Some(_) if length == 0 => Some("a prefix is bound to an empty namespace name"),
            _ => None,
        };
        if let Some(cause) = flaw {
            return Err(XmlError::at(text, mark, cause));
        }
        at = mark + length + 2;
    }
    Ok((bytes.len(), declared))
}
