//! Reads a WSDL and follows its imports.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use bytes::Bytes;
use percent_encoding::percent_decode_str;
use sjmsmdl::source::{Source, XmlError};
use sjmsmdl::{Limits, rules};

use crate::element::Element;
use crate::{Files, Located, Version};

/// Why sjms will not read or describe a WSDL. One that is merely wrong has findings instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

/// A WSDL with all that it imports.
pub struct Wsdl {
    /// The first is the WSDL itself. There is none if that is no WSDL.
    pub(crate) documents: Vec<Document>,
    /// What reading them brought to light.
    pub(crate) findings: Vec<Located>,
    /// The namespace of each import that gave no document.
    pub(crate) unread: HashSet<String>,
    pub(crate) limits: Limits,
}

pub(crate) struct Document {
    pub number: usize,
    pub path: PathBuf,
    pub source: Source,
}

impl Document {
    pub fn root(&self) -> Element<'_> {
        Element { document: self, node: self.source.document().root_element() }
    }
}

/// An import, and where it leads.
struct Import {
    namespace: String,
    file: Result<(PathBuf, Bytes), Located>,
}

impl Wsdl {
    /// Reads the `bytes` that are at `path`, and asks `files` for each import that has a relative location.
    pub fn read(path: &Path, bytes: Bytes, files: &dyn Files, limits: &Limits) -> Result<Self, Error> {
        let mut wsdl =
            Self { documents: Vec::new(), findings: Vec::new(), unread: HashSet::new(), limits: *limits };
        let (mut paths, mut contents, mut size) =
            (HashSet::from([files.locate(path)]), HashSet::new(), 0usize);
        let mut pending = vec![Import { namespace: String::new(), file: Ok((path.into(), bytes)) }];
        while let Some(Import { namespace, file }) = pending.pop() {
            let added = match file {
                Ok((path, bytes)) => {
                    size += bytes.len();
                    if size > limits.body {
                        let (path, most) = (path.display(), limits.body);
                        return Err(Error(format!(
                            "{path}: the WSDL is larger than the limit of {most} bytes (max-body)"
                        )));
                    }
                    wsdl.parse(path, &bytes)?.map(|document| document.map(|document| (document, bytes)))
                }
                Err(finding) => Err(finding),
            };
            match added {
                Ok(Some((document, bytes))) => {
                    pending.extend(imports(&document, files, &mut paths).into_iter().rev());
                    // A copy of a file defines nothing new, though its imports may lead elsewhere.
                    wsdl.documents.extend(contents.insert(bytes).then_some(document));
                }
                Ok(None) => {}
                Err(finding) => {
                    wsdl.findings.push(finding);
                    wsdl.unread.insert(namespace);
                }
            }
        }
        Ok(wsdl)
    }

    /// `None` for a file that is no WSDL.
    pub fn version(&self) -> Option<Version> {
        Version::of(self.documents.first()?.root())
    }

    /// The children of every root.
    pub(crate) fn top_level(&self) -> impl Iterator<Item = Element<'_>> {
        self.documents.iter().flat_map(|document| document.root().elements())
    }

    /// `None` for an imported schema, which WSDL 1.1 allows and which says nothing of ports.
    fn parse(&self, path: PathBuf, bytes: &Bytes) -> Result<Result<Option<Document>, Located>, Error> {
        if !self.documents.is_empty() && path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("xsd"))
        {
            return Ok(Ok(None));
        }
        let source = match Source::read(bytes, &self.limits) {
            Ok(source) => source,
            Err(XmlError::IllFormed { line, cause }) => {
                return Ok(Err(Located::new(
                    path,
                    line,
                    rules::WSDL_DOCUMENT.broken(format!("it is not well-formed: {cause}")),
                )));
            }
            Err(XmlError::Dtd) => {
                return Err(Error(format!(
                    "{}: it has a document type declaration, which sjms never reads",
                    path.display()
                )));
            }
            Err(XmlError::Limit(limit)) => return Err(Error(format!("{}: {limit}", path.display()))),
        };
        let document = Document { number: self.documents.len(), path, source };
        let root = document.root();
        let cause = match (self.version(), Version::of(root)) {
            (Some(own), Some(other)) if own != other => format!("WSDL {own} cannot import WSDL {other}"),
            (_, Some(_)) => return Ok(Ok(Some(document))),
            (Some(_), None) if root.namespace() == "http://www.w3.org/2001/XMLSchema" => return Ok(Ok(None)),
            (_, None) => {
                format!("the root element {{{}}}{} is not that of a WSDL", root.namespace(), root.tag())
            }
        };
        Ok(Err(root.locate(rules::WSDL_DOCUMENT.broken(cause))))
    }
}

/// The imports of a document, less those whose paths were `seen`.
fn imports(document: &Document, files: &dyn Files, seen: &mut HashSet<PathBuf>) -> Vec<Import> {
    let import = |element: Element<'_>| {
        let namespace = element.attribute("namespace").unwrap_or(element.name().namespace).to_owned();
        let location = element.attribute("location").unwrap_or_default();
        let file = match relative_path(&document.path, location).map(|path| files.locate(&path)) {
            Some(path) if !seen.insert(path.clone()) => return None,
            Some(path) => files.read(&path).map(|bytes| (path, bytes)).map_err(|cause| {
                let hint = if location.contains('\\') {
                    "; a location is a URI, which has / between folders"
                } else {
                    ""
                };
                rules::WSDL_REFERENCE
                    .broken(format!("the import {location:?} does not resolve: {cause}{hint}"))
            }),
            None if location.is_empty() => {
                Err(rules::WSDL_IMPORT_REMOTE.broken(format!("the import of {namespace} has no location")))
            }
            None => Err(rules::WSDL_IMPORT_REMOTE.broken(format!("the import {location:?} is not fetched"))),
        };
        Some(Import { namespace, file: file.map_err(|finding| element.locate(finding)) })
    };
    document
        .root()
        .elements()
        .filter(|child| child.is("import") || child.is("include"))
        .filter_map(import)
        .collect()
}

/// A location with a scheme, a query or a leading slash is a server's.
fn relative_path(base: &Path, location: &str) -> Option<PathBuf> {
    let location =
        location.split('#').next().filter(|rest| !rest.is_empty() && !rest.contains([':', '?']))?;
    let location = percent_decode_str(location).decode_utf8_lossy();
    Some(base.parent()?.join(&*location)).filter(|_| !location.starts_with('/'))
}
