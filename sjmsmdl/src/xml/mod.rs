//! Strict XML: roxmltree, and the few checks of well-formedness that it lacks.

mod declaration;
mod document;
mod nodes;
mod scan;

pub(crate) use declaration::Declaration;
pub(crate) use document::{Xml, XmlError};
pub(crate) use nodes::{elements, has_text, is_blank, namespace, text, trim};
