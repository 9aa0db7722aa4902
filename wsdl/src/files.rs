//! Where imports come from.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use bytes::Bytes;
use sjmsmdl::Limits;

/// A source of imported files. A function from a path to its bytes is one.
pub trait Files {
    /// The file, or why there is none.
    fn read(&self, path: &Path) -> Result<Bytes, String>;

    /// The one path that stands for all the paths of a file.
    fn locate(&self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for step in path.components() {
            match step {
                Component::CurDir => {}
                Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
                step => plain.push(step),
            }
        }
        plain
    }
}

impl<F: Fn(&Path) -> Result<Bytes, String>> Files for F {
    fn read(&self, path: &Path) -> Result<Bytes, String> {
        self(path)
    }
}

/// The file system, read no further than it takes to show that a file is past these limits.
pub struct Disk(pub Limits);

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Bytes, String> {
        let read = || {
            // A pipe or a device might never end.
            if !path.metadata()?.is_file() {
                return Err(io::Error::other("it is not a regular file"));
            }
            let mut bytes = Vec::new();
            File::open(path)?.take((self.0.body as u64).saturating_add(1)).read_to_end(&mut bytes)?;
            Ok(bytes.into())
        };
        read().map_err(|error| error.to_string())
    }

    fn locate(&self, path: &Path) -> PathBuf {
        let Ok(real) = path.canonicalize() else { return path.into() };
        let here = Path::new(".").canonicalize().unwrap_or_default();
        real.strip_prefix(here).unwrap_or(&real).into()
    }
}
