//! The reports that a command prints and writes when it has its result.

use std::path::{Path, PathBuf};
use std::{fs, io, slice};

use crate::args::{RenderingArgs, ReportFormat};
use crate::report::{Reported, show};
use crate::{Error, Exit};

pub struct Outputs<'a> {
    printed: RenderingArgs,
    files: Vec<(&'a Path, ReportFormat)>,
}

impl<'a> Outputs<'a> {
    /// Refuses what would waste the run.
    pub fn check<T: Reported>(printed: RenderingArgs, paths: &'a [PathBuf]) -> Result<Self, Error> {
        let file = |path: &'a PathBuf| {
            let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("json") => ReportFormat::Json,
                Some("xml") => ReportFormat::Junit,
                Some("html") => ReportFormat::Html,
                Some("csv") if T::HAS_CSV => ReportFormat::Csv,
                _ => {
                    let csv = if T::HAS_CSV { ".csv, " } else { "" };
                    return Err(
                        format!("{}: an output ends in {csv}.json, .xml or .html", path.display()).into()
                    );
                }
            };
            check_writable(path).map(|()| (&**path, format))
        };
        T::offers(printed.format)?;
        Ok(Self { printed, files: paths.iter().map(file).collect::<Result<_, _>>()? })
    }

    /// One that cannot be written does not cost the others.
    pub fn deliver<T: Reported>(&self, result: &T) -> Result<Exit, Error> {
        let written = Vec::from_iter(self.files.iter().map(|&(path, format)| {
            let text = T::render(slice::from_ref(result), RenderingArgs { format, verbose: false })?;
            fs::write(path, text).map_err(|error| unwritable(path, &error))
        }));
        let exit = show(slice::from_ref(result), self.printed)?;
        result.error().into_iter().for_each(crate::output::complain);
        written.into_iter().collect::<Result<(), _>>().map(|()| exit)
    }
}

/// It leaves the disk as it was.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    let is_new = path.symlink_metadata().is_err();
    fs::File::options().append(true).create(true).open(path).map_err(|error| unwritable(path, &error))?;
    if is_new {
        fs::remove_file(path).map_err(|error| unwritable(path, &error))?;
    }
    Ok(())
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    format!("cannot write {}: {error}", path.display()).into()
}
