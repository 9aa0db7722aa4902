use std::fmt::Display;
use std::str::FromStr;

use bytes::Bytes;
use roxmltree::Node;

use super::text::xml_text;
use super::{Source, SourceError};
use crate::xml::{self, Declaration};
use crate::{Attachment, SoapVersion, unknown_name};

/// Gives the file that a `file` attribute names, or says why it cannot.
pub type Files<'a> = &'a dyn Fn(&str) -> Result<Bytes, String>;

/// An element of a [`Source`].
#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub(crate) source: &'a Source,
    pub(super) files: Files<'a>,
    pub(super) node: Node<'a, 'a>,
}

impl<'a> Element<'a> {
    /// Its name.
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    /// The line that it starts on.
    pub fn line(self) -> usize {
        self.source.line_at(self.node.range().start)
    }

    /// An error at this element.
    pub fn error(self, cause: impl Display) -> SourceError {
        SourceError { line: self.line(), cause: format!("<{}>: {cause}", self.name()) }
    }

    /// Refuses any attribute but these.
    pub fn allow(self, attributes: &[&str]) -> Result<Self, SourceError> {
        if !xml::namespace(self.node).is_empty() {
            return Err(self.error("it must be in no namespace"));
        }
        match self.node.attributes().find(|found| !attributes.contains(&found.name())) {
            Some(found) => Err(self.error(unknown_name("attribute", found.name(), attributes))),
            None => Ok(self),
        }
    }

    /// For a root element: refuses a version of the `language` that this program does not know.
    pub fn expect_version(self, language: &str) -> Result<(), SourceError> {
        match self.allow(&["version"])?.attribute("version")? {
            Some(other) if other != "1" => {
                Err(self.error(format!("sjms reads {language} version 1, not {other:?}")))
            }
            _ => Ok(()),
        }
    }

    /// The child elements that have one of these names.
    pub fn named(self, names: &[&str]) -> impl Iterator<Item = Self> {
        xml::elements(self.node)
            .map(move |node| Self { node, ..self })
            .filter(|child| names.contains(&child.name()))
    }

    /// Whether it holds elements.
    pub fn has_children(self) -> bool {
        xml::elements(self.node).next().is_some()
    }

    /// The child elements, which must have these names. Only those in `repeatable` may stand twice.
    pub fn children(self, single: &[&str], repeatable: &[&str]) -> Result<Vec<Self>, SourceError> {
        if xml::has_text(self.node) {
            return Err(
                self.error(format!("the text {:?} cannot stand here", xml::trim(&xml::text(self.node))))
            );
        }
        let mut seen = Vec::new();
        let children = xml::elements(self.node).map(|node| Self { node, ..self });
        children
            .map(|child| match child.name() {
                name if repeatable.contains(&name) => Ok(child),
                name if seen.contains(&name) => Err(child.error("it is given twice")),
                name if single.contains(&name) => {
                    seen.push(name);
                    Ok(child)
                }
                name => {
                    let cause = unknown_name("element", name, &[single, repeatable].concat());
                    Err(SourceError { line: child.line(), ..self.error(cause) })
                }
            })
            .collect()
    }

    /// The value of an attribute.
    pub fn attribute(self, name: &str) -> Result<Option<String>, SourceError> {
        self.node.attribute(name).map(|value| self.unescaped(value)).transpose()
    }

    /// The value of an attribute that must be there.
    pub fn required(self, name: &str) -> Result<String, SourceError> {
        self.attribute(name)?.ok_or_else(|| self.error(format!("the attribute {name:?} is missing")))
    }

    /// The text, exactly.
    pub fn text(self) -> Result<String, SourceError> {
        match xml::elements(self.node).next() {
            Some(child) => Err(self.error(format!("it holds text, not <{}>", child.tag_name().name()))),
            None => self.unescaped(&xml::text(self.node)),
        }
    }

    /// The text of an element with no attributes, without the white space around it.
    pub fn word(self) -> Result<String, SourceError> {
        Ok(xml::trim(&self.allow(&[])?.text()?).into())
    }

    /// Parses one of the names of an enumeration, found in this element.
    pub fn choose<T: FromStr + strum::VariantNames>(self, what: &str, name: &str) -> Result<T, SourceError> {
        name.parse().map_err(|_| self.error(unknown_name(what, name, T::VARIANTS)))
    }

    /// The bytes of `<raw>` or `<attachment>`: its text in UTF-8, its base64, or the file that it names.
    pub fn data(self) -> Result<Bytes, SourceError> {
        match (self.file()?, self.attribute("encoding")?.as_deref()) {
            (Some(bytes), None) => Ok(bytes),
            (Some(_), Some(_)) => Err(self.error("a file is taken as it is, and has no encoding")),
            (None, None) => Ok(self.text()?.into()),
            (None, Some("crlf")) => Ok(self.text()?.replace('\n', "\r\n").into()),
            (None, Some("base64")) => base64_simd::forgiving_decode_to_vec(self.text()?.as_bytes())
                .map(Bytes::from)
                .map_err(|_| self.error("the text is not valid base64")),
            (None, Some(other)) => Err(self.error(unknown_name("encoding", other, &["base64", "crlf"]))),
        }
    }

    /// Reads `<attachment>`.
    pub fn attachment(self) -> Result<Attachment, SourceError> {
        self.allow(&["id", "content-type", "encoding", "file", "escaped"])?;
        Ok(Attachment {
            id: self.required("id")?,
            content_type: self.required("content-type")?,
            data: self.data()?,
        })
    }

    /// Reads `<envelope>`, or wraps `<payload>` in one. The result has no XML declaration.
    pub fn envelope(self, version: Option<SoapVersion>) -> Result<String, SourceError> {
        self.allow(&["file"])?;
        let text = match self.file()? {
            Some(bytes) if bytes.trim_ascii().is_empty() => return Err(self.error("its file is empty")),
            Some(bytes) => xml_text(&bytes).map_err(|cause| self.error(cause))?.to_string(),
            None if !self.has_children() => self.text()?,
            None => {
                let nodes: Vec<_> = self.node.children().collect();
                let ends = |node: Option<&Node<'_, '_>>| node.map(|node| node.range()).unwrap_or_default();
                self.source.xml.markup()[ends(nodes.first()).start..ends(nodes.last()).end].into()
            }
        };
        let text = xml::trim(&text);
        let markup = xml::trim(&text[Declaration::read(text.as_bytes()).unwrap_or_default().length..]);
        match (self.name(), version) {
            ("envelope", _) => Ok(markup.into()),
            _ if is_envelope(markup) => {
                Err(self.error("it holds a whole envelope, which goes in <envelope>"))
            }
            (_, Some(version)) => Ok(version.wrap(markup)),
            (_, None) => Err(self.error("it needs one <soap-version> beside it")),
        }
    }

    /// Whether the content is text given right here, as opposed to elements or a file.
    pub(crate) fn is_verbatim(self) -> bool {
        !self.has_children() && !self.node.has_attribute("file")
    }

    fn file(self) -> Result<Option<Bytes>, SourceError> {
        let Some(name) = self.attribute("file")? else { return Ok(None) };
        if self.has_children() || xml::has_text(self.node) {
            return Err(self.error("it has both a file and content of its own"));
        }
        (self.files)(&name).map(Some).map_err(|cause| self.error(cause))
    }

    /// Undoes `\uXXXX` if the element is marked `escaped`.
    fn unescaped(self, text: &str) -> Result<String, SourceError> {
        if self.node.attribute("escaped") != Some("true") {
            return Ok(text.into());
        }
        let mut pieces = text.split('\\');
        let mut units: Vec<_> = pieces.next().unwrap_or_default().encode_utf16().collect();
        for piece in pieces {
            let unit = piece.strip_prefix('u').and_then(|rest| u16::from_str_radix(rest.get(..4)?, 16).ok());
            units.push(unit.ok_or_else(|| self.error("a backslash must start \\uXXXX"))?);
            units.extend(piece[5..].encode_utf16());
        }
        String::from_utf16(&units).map_err(|_| self.error("an escaped surrogate lacks its other half"))
    }
}

fn is_envelope(markup: &str) -> bool {
    let tag = markup.split('>').next().unwrap_or_default();
    let name = tag.split_ascii_whitespace().next().and_then(|name| name.rsplit(['<', ':']).next());
    name == Some("Envelope") && SoapVersion::ALL.iter().any(|version| tag.contains(version.namespace()))
}
