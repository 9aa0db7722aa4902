//! RELAX NG and XPath through libxml2, and XSLT through libxslt. All unsafe code of the project is here.
//!
//! All take XML that our own parser has read first, so it is well-formed, within the limits, and has no DTD.
#![allow(unsafe_code)]

mod relax_ng;
mod xpath;
mod xslt;

use libxml::parser::{Parser, ParserOptions};
use libxml::tree::Document;

pub use relax_ng::RelaxNg;
pub use xpath::{Selected, Tree, XPath};
pub use xslt::Stylesheet;

/// Why XML was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Error {
    /// From 1.
    pub line: usize,
    /// For a person to act on.
    pub cause: String,
}

fn parse(xml: &str) -> Result<Document, Error> {
    let options = ParserOptions { recover: false, no_net: true, huge: true, ..ParserOptions::default() };
    (Parser::default().parse_string_with_options(xml, options))
        .map_err(|error| Error { line: 1, cause: format!("libxml2 cannot read the file: {error}") })
}
