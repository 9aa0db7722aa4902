//! The RELAX NG schemas of the two languages.

use std::sync::LazyLock;

use libxml2::RelaxNg;
use sjmsmdl::source::{Source, SourceError};

/// A language that has a schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schema {
    /// Descriptions.
    Sjmsmdl,
    /// The `case.xml` of a case.
    Sjmstcl,
}

static COMPILED: LazyLock<[RelaxNg; 2]> = LazyLock::new(|| {
    [include_str!("../schemas/sjmsmdl.rng"), include_str!("../schemas/sjmstcl.rng")]
        .map(|schema| RelaxNg::compile(schema).expect("the built-in schemas are valid"))
});

impl Schema {
    /// Validates a file through libxml2.
    pub fn validate(self, source: &Source) -> Result<(), SourceError> {
        COMPILED[self as usize]
            .validate(&source.outline())
            .map_err(|error| SourceError { line: error.line, cause: error.cause })
    }
}
