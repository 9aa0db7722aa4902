use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use globset::{Glob, GlobSet, GlobSetBuilder};
use include_dir::{Dir, include_dir};
use sjmsmdl::Limits;
use walkdir::WalkDir;

use super::directory::{CaseDirectory, marks_a_case};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/testcases");

/// Case directories, in the order of their ids. A case is read only when it is loaded.
#[derive(Clone, Debug)]
pub struct Corpus {
    cases: Vec<CaseDirectory>,
}

/// Why there is no corpus.
#[derive(Debug, thiserror::Error)]
pub enum CorpusError {
    /// The path is missing or is a file.
    #[error("{} is not a directory", .0.display())]
    NotDirectory(PathBuf),
    /// A case is data, and leads nowhere else.
    #[error("{} is a link to a directory, which is not followed; give it as an argument of its own", .0.display())]
    Link(PathBuf),
    /// Something below it cannot be listed.
    #[error(transparent)]
    Unreadable(#[from] walkdir::Error),
    /// A filter is not a glob.
    #[error(transparent)]
    Filter(#[from] globset::Error),
}

fn id_of(relative: &Path) -> String {
    relative.iter().map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/")
}

impl Corpus {
    /// The cases that were built into the program.
    pub fn built_in() -> Self {
        let (mut cases, mut pending) = (Vec::new(), vec![&BUILT_IN]);
        while let Some(directory) = pending.pop() {
            pending.extend(directory.dirs());
            if directory.files().any(|file| marks_a_case(file.path())) {
                cases.push(CaseDirectory::built_in(id_of(directory.path()), directory));
            }
        }
        Self::sorted(cases)
    }

    /// The cases in and below these directories, as they stand now.
    pub fn open(roots: &[impl AsRef<Path>]) -> Result<Self, CorpusError> {
        let (mut cases, mut ids) = (Vec::new(), HashSet::new());
        for root in roots.iter().map(AsRef::as_ref) {
            for path in case_directories(root)? {
                let mut id = id_of(path.strip_prefix(root).unwrap_or(&path));
                if id.is_empty() {
                    let absolute = path.canonicalize().unwrap_or_default();
                    id = absolute.file_name().unwrap_or_default().to_string_lossy().into();
                }
                // Two corpora may both have the id; the whole path then tells them apart.
                if !ids.insert(id.clone()) {
                    id = path.display().to_string();
                }
                cases.push(CaseDirectory::on_disk(id, path));
            }
        }
        Ok(Self::sorted(cases))
    }

    fn sorted(mut cases: Vec<CaseDirectory>) -> Self {
        cases.sort_by(|left, right| left.id().cmp(right.id()));
        Self { cases }
    }

    /// Keeps the cases whose id, or whose folder, matches any of these globs. No glob keeps them all.
    pub fn filter(mut self, globs: &[impl AsRef<str>]) -> Result<Self, CorpusError> {
        let set = matcher(globs)?;
        self.cases.retain(|case| globs.is_empty() || set.is_match(case.id()));
        Ok(self)
    }

    /// Loads every case now, for the sake of many runs. A broken one stays unloaded, so that each run reports it.
    pub(crate) fn preloaded(mut self, limits: &Limits) -> Self {
        for case in &mut self.cases {
            case.loaded = case.load(limits).ok().map(Into::into);
        }
        self
    }

    /// The built-in case with this id, or a message that names the near miss.
    pub fn built_in_case(id: &str) -> Result<CaseDirectory, String> {
        let cases = Self::built_in().cases;
        let unknown =
            || sjmsmdl::unknown_name("case", id, &Vec::from_iter(cases.iter().map(CaseDirectory::id)));
        cases.iter().find(|case| case.id() == id).cloned().ok_or_else(unknown)
    }

    /// The cases.
    pub fn cases(&self) -> &[CaseDirectory] {
        &self.cases
    }
}

/// Matches the ids that any of these globs matches, and those in a folder that one matches.
pub fn matcher(globs: &[impl AsRef<str>]) -> Result<GlobSet, globset::Error> {
    let mut set = GlobSetBuilder::new();
    for glob in globs.iter().map(|glob| glob.as_ref().trim_end_matches('/')) {
        set.add(Glob::new(glob)?).add(Glob::new(&format!("{glob}/*"))?);
    }
    set.build()
}

fn case_directories(root: &Path) -> Result<BTreeSet<PathBuf>, CorpusError> {
    if !root.is_dir() {
        return Err(CorpusError::NotDirectory(root.into()));
    }
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut directories = BTreeSet::new();
    for entry in WalkDir::new(root).into_iter().filter_entry(is_visible) {
        let entry = entry?;
        if entry.depth() > 0 && entry.path_is_symlink() && holds_a_case(entry.path()) {
            return Err(CorpusError::Link(entry.into_path()));
        }
        if entry.depth() > 0 && marks_a_case(entry.path()) {
            directories.extend(entry.path().parent().map(Path::to_owned));
        }
    }
    Ok(directories)
}

fn holds_a_case(directory: &Path) -> bool {
    WalkDir::new(directory).min_depth(1).into_iter().flatten().any(|entry| marks_a_case(entry.path()))
}
