//! XML in and out. Reading is roxmltree, with the few checks of well-formedness that it lacks.

mod declaration;
mod document;
mod nodes;
mod scan;
mod writer;

pub(crate) use declaration::Declaration;
pub(crate) use document::Xml;
pub use document::XmlError;
pub(crate) use nodes::{elements, has_text, is_blank};
pub use nodes::{namespace, text, trim};
pub(crate) use writer::Writer;
pub use writer::is_xml_char;
