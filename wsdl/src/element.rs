//! An element of one of the documents, and the names that its attributes refer to.

use std::fmt;

use sjmsmdl::Finding;
use sjmsmdl::roxmltree::{ExpandedName, Node};
use sjmsmdl::source::{namespace, trim};

use crate::Located;
use crate::documents::Document;

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub document: &'a Document,
    pub node: Node<'a, 'a>,
}

/// The name of a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name<'a> {
    pub namespace: &'a str,
    pub local: &'a str,
}

impl<'a> Element<'a> {
    pub fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn namespace(self) -> &'a str {
        namespace(self.node)
    }

    /// Whether it is this element of the document's own version of WSDL.
    pub fn is(self, tag: &str) -> bool {
        self.tag() == tag && self.namespace() == self.document.root().namespace()
    }

    pub fn elements(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn children(self, tag: &str) -> impl Iterator<Item = Self> {
        self.elements().filter(move |child| child.is(tag))
    }

    /// Without the white space around it.
    pub fn attribute(self, name: impl Into<ExpandedName<'static, 'static>>) -> Option<&'a str> {
        let name = name.into();
        let mut attributes = self.node.attributes();
        attributes
            .find(|found| (found.namespace(), found.name()) == (name.namespace(), name.name()))
            .map(|found| trim(found.value()))
    }

    /// The name that it defines.
    pub fn name(self) -> Name<'a> {
        Name {
            namespace: self.document.root().attribute("targetNamespace").unwrap_or_default(),
            local: self.attribute("name").unwrap_or_default(),
        }
    }

    /// A QName that stands in one of its attributes, or else the prefix that is not declared.
    pub fn expand(self, qname: &'a str) -> Result<Name<'a>, &'a str> {
        match qname.split_once(':') {
            Some((prefix, local)) => {
                Ok(Name { namespace: self.node.lookup_namespace_uri(Some(prefix)).ok_or(prefix)?, local })
            }
            None => {
                Ok(Name { namespace: self.node.lookup_namespace_uri(None).unwrap_or_default(), local: qname })
            }
        }
    }

    /// Tells it from every other element of the WSDL, and sorts by file and position.
    pub fn id(self) -> (usize, usize) {
        (self.document.number, self.node.range().start)
    }

    pub fn locate(self, finding: Finding) -> Located {
        Located::new(
            self.document.path.clone(),
            self.document.source.line_at(self.node.range().start),
            finding,
        )
    }
}

/// As in `port "Orders"`.
impl fmt::Display for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.attribute("name") {
            Some(name) => write!(f, "{} {name:?}", self.tag()),
            None => write!(f, "<{}>", self.tag()),
        }
    }
}
