use std::fmt;

use bytestring::ByteString;
use roxmltree::{Document, Error};

use super::Declaration;
use super::scan::scan;
use crate::source::typographic;
use crate::{LimitExceeded, Limits};

/// Why a text gave no document.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum XmlError {
    /// It is not well-formed.
    #[error("line {line}: {cause}")]
    IllFormed {
        /// From 1.
        line: usize,
        /// For a person to act on.
        cause: String,
    },
    /// It is never read, so no entity is ever expanded or fetched.
    #[error("the XML has a document type declaration")]
    Dtd,
    /// It is past a limit.
    #[error(transparent)]
    Limit(LimitExceeded),
}

impl XmlError {
    pub(super) fn at(text: &str, position: usize, cause: &str) -> Self {
        Self::IllFormed { line: line_at(text, position), cause: cause.into() }
    }
}

fn line_at(text: &str, position: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..position]).count()
}

self_cell::self_cell! {
    struct Tree {
        owner: ByteString,
        #[covariant]
        dependent: Document,
    }
}

/// A well-formed document, with the text that its tree borrows.
pub struct Xml(Tree);

impl Xml {
    /// Parses text that has no byte order mark.
    pub fn parse(text: ByteString, limits: &Limits) -> Result<Self, XmlError> {
        let declaration = Declaration::read(text.as_bytes());
        let start = declaration
            .ok_or_else(|| {
                let words = text.split('>').next().unwrap_or_default().split_ascii_whitespace();
                let remark = words.map(typographic).find(|remark| !remark.is_empty()).unwrap_or_default();
                XmlError::at(&text, 0, &format!("the XML declaration is malformed{remark}"))
            })?
            .length;
        // The parser sees only what follows the declaration, and would take these for its own start.
        if text[start..].starts_with("<?xml ") || text[start..].starts_with('\u{feff}') {
            return Err(XmlError::at(&text, start, "a second XML declaration or byte order mark"));
        }
        scan(&text, limits)?;
        Tree::try_new(text, |text| {
            Document::parse(&text[start..]).map_err(|error| explain(&error, text, start))
        })
        .map(Self)
    }

    pub fn document(&self) -> &Document<'_> {
        self.0.borrow_dependent()
    }

    /// All of the text.
    pub fn text(&self) -> &str {
        self.0.borrow_owner()
    }

    /// The text after the declaration. Positions in the tree count from its start.
    pub fn markup(&self) -> &str {
        self.document().input_text()
    }
}

fn explain(error: &Error, text: &str, start: usize) -> XmlError {
    match error {
        Error::DtdDetected => XmlError::Dtd,
        Error::NamespacesLimitReached => XmlError::Limit(LimitExceeded::Namespaces),
        Error::NoRootNode | Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
            XmlError::at(text, text.trim_end().len(), &error.to_string())
        }
        _ => {
            let line = line_at(text, start) + error.pos().row as usize - 1;
            let cause = match error {
                // The library would show the first byte of the character.
                Error::InvalidChar(_, 0x80.., _) | Error::InvalidChar2(_, 0x80.., _) => {
                    "a character that cannot stand here".into()
                }
                Error::UnexpectedDeclaration(_) => {
                    "nothing may stand before the XML declaration, not even a space".into()
                }
                _ => (error.to_string().replace(&format!(" at {}", error.pos()), ""))
                    .replace("malformed entity reference", "a & that starts no reference: write &amp;")
                    .replace("unknown token", "text or markup that cannot stand here"),
            };
            let row = text[start..].split('\n').nth(error.pos().row as usize - 1).unwrap_or_default();
            let at = row.char_indices().nth(error.pos().col as usize - 1).map_or(row.len(), |(at, _)| at);
            XmlError::IllFormed { line, cause: cause + &typographic(&row[at..]) }
        }
    }
}

impl fmt::Debug for Xml {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}
