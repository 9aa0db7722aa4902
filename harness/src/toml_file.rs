//! The TOML files that users write. Each complaint has its file and line, and never quotes the line, which may hold a
//! password.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use sjmsmdl::{Limits, source};
use toml::Spanned;

/// A file's text, with its place.
pub struct TomlFile {
    path: PathBuf,
    text: String,
}

impl TomlFile {
    /// Reads a file, which is held to the limit on a body.
    pub fn open(path: &Path, limits: &Limits) -> Result<Self, String> {
        Self::new(path, &crate::files::read_body(path, limits)?)
    }

    /// Takes these bytes for the content of that file.
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Self, String> {
        let text = source::text(bytes).map_err(|cause| format!("{}: {cause}", path.display()))?;
        Ok(Self { path: path.into(), text: text.replace("\r\n", "\n") })
    }

    /// The file as it was named.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What it says.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        toml::from_str(&self.text).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            let lacks_quotes =
                ["invalid boolean", "unknown variant"].iter().any(|start| error.message().starts_with(start));
            let hint = if lacks_quotes { "; text, and a name with a dot in it, go in quotes" } else { "" };
            self.at_position(
                start,
                format!(
                    "{}{hint}{}",
                    in_plain_words(error.message()),
                    source::typographic(&self.text[start..])
                ),
            )
        })
    }

    /// A complaint about the whole file.
    pub fn about(&self, cause: impl Display) -> String {
        format!("{}: {cause}", self.path.display())
    }

    /// A complaint about one key or value.
    pub(crate) fn at<T>(&self, item: &Spanned<T>, cause: impl Display) -> String {
        self.at_position(item.span().start, cause)
    }

    fn at_position(&self, position: usize, cause: impl Display) -> String {
        self.about(format!("line {}: {cause}", self.text[..position].matches('\n').count() + 1))
    }

    /// The file that it means by this name.
    pub(crate) fn beside(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(name)
    }
}

/// The library names the types of Rust.
fn in_plain_words(message: &str) -> String {
    let types =
        [("f64", "a number"), ("usize", "a whole number, 0 or more"), ("u32", "a whole number, 0 or more")];
    types.iter().fold(message.into(), |told: String, (name, words)| {
        told.replace(&format!("expected {name}"), &format!("expected {words}"))
    })
}

/// A time that a user gives.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        match (0.001..=86_400.0).contains(&seconds) {
            true => Ok(Self(Duration::from_secs_f64(seconds))),
            false => Err("give a number of seconds from 0.001 to 86400"),
        }
    }
}

/// The entries of a table in the order in which they were written.
pub(crate) fn in_order<K, V>(table: impl IntoIterator<Item = (Spanned<K>, V)>) -> Vec<(Spanned<K>, V)> {
    let mut entries = Vec::from_iter(table);
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

/// The place of a name among those that are known.
pub(crate) fn position<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a (impl AsRef<str> + ?Sized + 'a)>,
) -> Result<usize, String> {
    let known = Vec::from_iter(known.into_iter().map(AsRef::as_ref));
    known.iter().position(|one| *one == name).ok_or_else(|| sjmsmdl::unknown_name(what, name, &known))
}
