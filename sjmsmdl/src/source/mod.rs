//! Strict reading of the files that people write, such as expected descriptions and cases.
//!
//! Nothing is skipped. An unknown element or attribute is an error with its line, because an expectation
//! that is silently ignored would be a check that cannot fail.

mod element;
mod file;
mod text;

pub use element::{Element, Files};
pub use file::{Source, SourceError};
pub use text::{json_error, text, typographic, xml_text};

pub use crate::xml::{XmlError, is_xml_char, namespace, text as direct_text, trim};
