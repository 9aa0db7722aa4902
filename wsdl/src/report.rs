use std::path::PathBuf;

use sjmsmdl::{Dialect, Finding};

/// What the check of a WSDL found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// In the order of files and lines.
    pub findings: Vec<Located>,
    /// The dialect that the WSDL follows in place of the standard.
    pub dialect: Option<Dialect>,
}

/// A finding and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located {
    /// The WSDL, or a file that it imports.
    pub file: PathBuf,
    /// From 1.
    pub line: usize,
    /// Its message starts with the place.
    pub finding: Finding,
}

impl Located {
    pub(crate) fn new(file: PathBuf, line: usize, Finding { rule, message }: Finding) -> Self {
        Self { finding: rule.broken(format!("{}:{line}: {message}", file.display())), file, line }
    }
}

impl Report {
    /// Why an implementation must refuse the WSDL, if it must.
    pub fn first_error(&self) -> Option<&Finding> {
        self.findings.iter().map(|located| &located.finding).find(|finding| finding.is_error())
    }
}
