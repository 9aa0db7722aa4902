use std::fs;
use std::io::Write;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use include_dir::Dir;
use jms::Bytes;
use sjmsmdl::{LimitExceeded, Limits};

use super::Case;

pub const CASE: &str = "case.xml";
pub const REQUEST: &str = "request.xml";
pub const ONE_WAY: &str = "one-way.xml";
pub const RESPONSE: &str = "response.xml";

/// Whether this file makes its directory a case. One that Notepad has named `case.xml.txt` does, and is then refused.
pub fn marks_a_case(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    [CASE, REQUEST, ONE_WAY, RESPONSE].contains(&name.strip_suffix(".txt").unwrap_or(&name))
}

/// Whether it is named as a part of a case would be, and so is a mistake if the case does not use it.
pub fn seems_meant(name: &str) -> bool {
    const LITTER: [&str; 8] = ["~", ".bak", ".old", ".orig", ".save", ".swp", ".tmp", ":zone.identifier"];
    let name = name.to_lowercase();
    let is_litter = name.starts_with(['.', '#', '~']) || LITTER.iter().any(|ending| name.ends_with(ending));
    // A saved exchange has `response.sjmsmdl` as a mere record.
    let stem = name.split('.').next().filter(|_| !name.ends_with(".sjmsmdl"));
    let has_our_stem =
        [CASE, REQUEST, ONE_WAY, RESPONSE].iter().any(|ours| ours.strip_suffix(".xml") == stem);
    !is_litter && (name.contains(".xml") || has_our_stem)
}

/// The files of one case, on disk or built in.
#[derive(Clone, Debug)]
pub struct CaseDirectory {
    id: String,
    path: PathBuf,
    built_in: Option<&'static Dir<'static>>,
    /// The case, if it was loaded ahead of many runs between the reference parties.
    pub(crate) loaded: Option<Arc<Case>>,
}

impl CaseDirectory {
    pub(super) fn built_in(id: String, directory: &'static Dir<'static>) -> Self {
        Self {
            id,
            path: Path::new("testcases").join(directory.path()),
            built_in: Some(directory),
            loaded: None,
        }
    }

    pub(super) fn on_disk(id: String, path: PathBuf) -> Self {
        Self { id, path, built_in: None, loaded: None }
    }

    /// The path below the corpus.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Where it is, or for a built-in case where it is in the project.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the files of the case into a directory, and overwrites none.
    pub fn copy_to(&self, directory: &Path, limits: &Limits) -> Result<(), String> {
        let unwritable = |path: &Path, error| format!("cannot write {}: {error}", path.display());
        let (mut names, mut pending) =
            (self.names()?, Vec::from_iter(self.built_in.iter().flat_map(|case| case.dirs())));
        while let Some(folder) = pending.pop() {
            pending.extend(folder.dirs());
            names.extend(
                folder
                    .files()
                    .filter_map(|file| Some(file.path().strip_prefix(&self.id).ok()?.to_str()?.into())),
            );
        }
        for name in names {
            let (bytes, path) = (self.read(&name, limits)?, directory.join(name));
            fs::create_dir_all(path.parent().unwrap_or(directory))
                .and_then(|()| fs::File::create_new(&path)?.write_all(&bytes))
                .map_err(|error| unwritable(&path, error))?;
        }
        Ok(())
    }

    /// The names of the files directly in it.
    pub(super) fn names(&self) -> Result<Vec<String>, String> {
        let paths: Vec<PathBuf> = match self.built_in {
            Some(directory) => directory.files().map(|file| file.path().into()).collect(),
            None => (fs::read_dir(&self.path)
                .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect()))
            .map_err(|error| error.to_string())?,
        };
        let mut names: Vec<String> =
            paths.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy().into())).collect();
        names.sort();
        Ok(names)
    }

    /// Reads a file in or below it. A case is data, so nothing leads outside, not even a symbolic link.
    pub(super) fn read(&self, name: &str, limits: &Limits) -> Result<Bytes, String> {
        if name.contains('\\') {
            return Err(format!("write {name:?} with / between its folders"));
        }
        let outside = || format!("{name:?} is outside the case's directory");
        if !Path::new(name).components().all(|step| matches!(step, Component::Normal(_) | Component::CurDir))
        {
            return Err(outside());
        }
        if let Some(directory) = self.built_in {
            let file = directory.get_file(directory.path().join(name));
            return file
                .map(|file| file.contents().into())
                .ok_or_else(|| format!("there is no file {name:?}"));
        }
        let unreadable = |error: std::io::Error| format!("cannot read {name:?}: {error}");
        let path = self.path.join(name).canonicalize().map_err(unreadable)?;
        if !path.starts_with(self.path.canonicalize().map_err(unreadable)?) {
            return Err(outside());
        }
        match path.metadata().map_err(unreadable)? {
            metadata if !metadata.is_file() => Err(format!("{name:?} is not a regular file")),
            metadata if metadata.len() > limits.file() as u64 => {
                Err(LimitExceeded::Body(limits.body).to_string())
            }
            _ => fs::read(path).map(Bytes::from).map_err(unreadable),
        }
    }
}
