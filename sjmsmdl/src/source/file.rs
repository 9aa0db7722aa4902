use bytes::Bytes;

use super::text::xml_text;
use super::{Element, Files, XmlError};
use crate::Limits;
use crate::xml::{self, Xml};

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct SourceError {
    /// From 1.
    pub line: usize,
    /// For a person to act on.
    pub cause: String,
}

/// A parsed file.
pub struct Source {
    pub(super) xml: Xml,
    /// Where each line starts, in the whole text.
    lines: Vec<usize>,
    pub(crate) limits: Limits,
}

impl Source {
    /// Parses a file in any encoding that XML allows.
    pub fn parse(bytes: &Bytes, limits: &Limits) -> Result<Self, SourceError> {
        Self::read(bytes, limits).map_err(|error| match error {
            XmlError::IllFormed { line, cause } => SourceError { line, cause },
            other => SourceError { line: 1, cause: other.to_string() },
        })
    }

    /// The same, for a caller that tells an ill-formed file from one that is refused.
    pub fn read(bytes: &Bytes, limits: &Limits) -> Result<Self, XmlError> {
        let text = xml_text(bytes).map_err(|cause| {
            let valid = str::from_utf8(bytes).err().map_or(0, |error| error.valid_up_to());
            XmlError::IllFormed { line: 1 + memchr::memchr_iter(b'\n', &bytes[..valid]).count(), cause }
        })?;
        let lines = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        // An envelope stands three levels down, and is held to the limits on its own.
        let roomier =
            Limits { depth: limits.depth.saturating_add(3), attributes: limits.attributes.max(8), ..*limits };
        Ok(Self { xml: Xml::parse(text, &roomier)?, lines, limits: *limits })
    }

    /// The tree, for a file in another language.
    pub fn document(&self) -> &roxmltree::Document<'_> {
        self.xml.document()
    }

    /// The line of a position in the tree.
    pub fn line_at(&self, position: usize) -> usize {
        self.lines.partition_point(|&start| start <= self.markup_start() + position)
    }

    /// The root element. `files` serves the `file` attributes below it.
    pub fn root<'a>(&'a self, files: Files<'a>) -> Element<'a> {
        Element { source: self, files, node: self.xml.document().root_element() }
    }

    /// The file for a schema validator: the same lines, less the payloads, on which RELAX NG is slow.
    pub fn outline(&self) -> String {
        let markup = self.xml.markup();
        let breaks = |text: &str| "\n".repeat(text.matches('\n').count());
        let mut outline = breaks(&self.xml.text()[..self.markup_start()]);
        let mut copied = 0;
        let holders = xml::elements(self.xml.document().root_element()).flat_map(xml::elements);
        for payload in holders
            .filter(|holder| ["envelope", "payload"].contains(&holder.tag_name().name()))
            .flat_map(xml::elements)
        {
            outline.extend([
                &markup[copied..payload.range().start],
                "<payload/>",
                &breaks(&markup[payload.range()]),
            ]);
            copied = payload.range().end;
        }
        outline + &markup[copied..]
    }

    fn markup_start(&self) -> usize {
        self.xml.text().len() - self.xml.markup().len()
    }
}
