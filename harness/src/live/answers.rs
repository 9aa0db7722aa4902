use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use party::Application;
use reference::server_fault;
use sjmsmdl::{Content, Limits, Payload, SoapVersion};

use crate::files::{read_body, unreadable};

/// What the application behind the service answers.
#[derive(Clone, Debug, Default)]
pub enum Answers {
    /// The request's own payload.
    #[default]
    Echo,
    /// The content of one of these XML files, by the local name of the first element in the request's Body. The file
    /// [`Answers::DEFAULT`] is for any other.
    Files(BTreeMap<String, jms::Bytes>),
}

impl Answers {
    /// The name of the answer for a request that has none of its own.
    pub const DEFAULT: &str = "default";

    /// Takes one file for every request, or a directory. Each is checked now, and not when a client waits for it.
    pub fn read(path: &Path, version: Option<SoapVersion>, limits: &Limits) -> Result<Self, String> {
        let mut paths = BTreeMap::new();
        if path.is_dir() {
            for entry in path.read_dir().map_err(|error| unreadable(path, &error))? {
                let file = entry.map_err(|error| unreadable(path, &error))?.path();
                let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml"))
                    && !name.starts_with('.')
                {
                    paths.insert(name, file);
                }
            }
        } else {
            paths.insert(Self::DEFAULT.into(), path.into());
        }
        if paths.is_empty() {
            return Err(format!("{} has no .xml file", path.display()));
        }
        let read = |(name, path): (String, PathBuf)| {
            let file = read_body(&path, limits)?;
            let read = Payload::read(&file, version.unwrap_or_default(), limits);
            match (read.map_err(|cause| format!("{}: {cause}", path.display()))?.1, version) {
                (its, Some(ours)) if its != ours => {
                    Err(format!("{} is in SOAP {its}, and the service speaks {ours}", path.display()))
                }
                _ => Ok((name, file)),
            }
        };
        paths.into_iter().map(read).collect::<Result<_, _>>().map(Self::Files)
    }

    pub(super) fn application(&self, version: SoapVersion, limits: Limits) -> Application {
        let Self::Files(files) = self.clone() else { return Arc::new(|request| request) };
        Arc::new(move |request| {
            let envelope = Content::of(&request, &limits).ok().and_then(|content| content.envelope);
            let first = envelope.as_ref().and_then(|envelope| envelope.child("Body")?.first_element_child());
            let name = first.map_or("", |element| element.tag_name().name());
            match files
                .get(name)
                .or(files.get(Self::DEFAULT))
                .map(|file| Payload::read(file, version, &limits))
            {
                Some(Ok((answer, its))) if its == version => answer,
                _ => server_fault(&format!("there is no answer to {name:?} in SOAP {version}"), version),
            }
        })
    }
}
