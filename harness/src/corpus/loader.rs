//! Reads the files of one case, and notes which of them are used.

use std::cell::RefCell;
use std::collections::BTreeSet;

use jms::Bytes;
use sjmsmdl::source::{Element, Source, SourceError};
use sjmsmdl::{Expected, Limits, MessageParser, Role};

use super::directory::{CASE, seems_meant};
use super::{CaseDirectory, CaseError, Described};
use crate::schema::Schema;

pub struct Loader<'a> {
    pub directory: &'a CaseDirectory,
    pub parser: MessageParser,
    pub names: Vec<String>,
    unread: RefCell<BTreeSet<String>>,
}

impl<'a> Loader<'a> {
    pub fn new(directory: &'a CaseDirectory, limits: &Limits) -> Result<Self, CaseError> {
        let names =
            directory.names().map_err(|cause| CaseError { file: directory.path().into(), line: 1, cause })?;
        let unread = RefCell::new(names.iter().cloned().collect());
        Ok(Self { directory, parser: MessageParser { limits: *limits }, names, unread })
    }

    /// A misspelt response.xml must not turn into a case that expects nothing.
    pub fn check_all_used(&self) -> Result<(), CaseError> {
        match self
            .unread
            .borrow()
            .iter()
            .find(|name| seems_meant(name) && !self.directory.path().join(name).is_dir())
        {
            Some(name) => Err(self.error(name, 1, "the case does not use this file")),
            None => Ok(()),
        }
    }

    /// The description in a file that a line of `case.xml` names.
    pub fn referred(&self, file: &str, line: usize, roles: &[Role]) -> Result<Described, CaseError> {
        let name =
            self.find(file).ok_or_else(|| self.error(CASE, line, format!("there is no file {file:?}")))?;
        self.described(name, roles)
    }

    pub fn described(&self, name: &str, roles: &[Role]) -> Result<Described, CaseError> {
        let expected = self.parse(name, Schema::Sjmsmdl, |root| match Expected::read(root)? {
            expected if roles.contains(&expected.role) => Ok(expected),
            _ => Err(root.error(format!("the root element of this file must be <{}>", roles[0]))),
        })?;
        Ok(Described { file: self.directory.path().join(name), expected })
    }

    /// Our own reader goes first because its messages are the clearer; the schema then has its say.
    pub fn parse<T>(
        &self,
        name: &str,
        schema: Schema,
        read: impl FnOnce(Element<'_>) -> Result<T, SourceError>,
    ) -> Result<T, CaseError> {
        let bytes = self.read(name).map_err(|cause| self.error(name, 1, cause))?;
        let parsed = Source::parse(&bytes, &self.parser.limits).and_then(|source| {
            let value = read(source.root(&|name| self.read(name)))?;
            schema.validate(&source).map(|()| value)
        });
        parsed.map_err(|SourceError { line, cause }| self.error(name, line, cause))
    }

    pub fn read(&self, name: &str) -> Result<Bytes, String> {
        let name = name.trim_start_matches("./");
        let name = self.find(name).unwrap_or(name);
        self.unread.borrow_mut().remove(name);
        self.directory.read(name, &self.parser.limits)
    }

    /// The file of this name, in any letter case, as on the systems where many cases are written.
    pub fn find(&self, name: &str) -> Option<&str> {
        let names = || self.names.iter().map(String::as_str);
        names()
            .find(|found| *found == name)
            .or_else(|| names().find(|found| found.eq_ignore_ascii_case(name)))
    }

    pub fn error(&self, name: &str, line: usize, cause: impl Into<String>) -> CaseError {
        CaseError {
            file: self.directory.path().join(self.find(name).unwrap_or(name)),
            line: line.max(1),
            cause: cause.into(),
        }
    }
}
