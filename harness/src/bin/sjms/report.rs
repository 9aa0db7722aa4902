//! `report`, and the reports of `run`.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use sjms::report::{self, Terminal};
use sjms::{SavedResult, files};

use crate::args::{RenderingArgs, ReportArgs, ReportFormat};
use crate::output::{emit, print};
use crate::{Error, Exit};

pub fn report(args: &ReportArgs) -> Result<Exit, Error> {
    let results = args.files.iter().map(|path| read(path)).collect::<Result<Vec<_>, _>>()?;
    show(&results, args.rendering)?;
    let any = |verdict| results.iter().any(|saved| saved.conforms() == verdict);
    Ok([Some(false), None].into_iter().find(|verdict| any(*verdict)).unwrap_or(Some(true)).into())
}

fn read(path: &Path) -> Result<SavedResult, Error> {
    let mut bytes = Vec::new();
    files::open(path)?.read_to_end(&mut bytes).map_err(|error| files::unreadable(path, &error))?;
    Ok(SavedResult::read(&bytes).map_err(|cause| format!("{}: {cause}", path.display()))?)
}

/// Prints the report of one result, or the comparison of several.
pub fn show(results: &[SavedResult], rendering: RenderingArgs) -> Result<(), Error> {
    let text = render(results, rendering)?;
    match rendering.format {
        ReportFormat::Text => print(&text),
        _ => emit(|out| out.write_all(text.as_bytes())),
    }
}

fn render(
    results: &[SavedResult],
    RenderingArgs { format, verbose }: RenderingArgs,
) -> Result<String, Error> {
    Ok(match (format, results) {
        (ReportFormat::Text, [saved]) => Terminal { verbose }.render(saved),
        (ReportFormat::Text, _) => report::matrix(results),
        (ReportFormat::Json, [saved]) => serde_json::to_string_pretty(saved)? + "\n",
        (ReportFormat::Json, _) => {
            return Err("JSON holds one result; compare several as text or html".into());
        }
        (ReportFormat::Junit, _) => report::junit(results),
        (ReportFormat::Html, [saved]) => report::html(saved),
        (ReportFormat::Html, _) => report::html_matrix(results),
    })
}

/// A file that a run will write a report to.
pub struct Output<'a> {
    path: &'a Path,
    format: ReportFormat,
}

impl<'a> Output<'a> {
    /// Refuses a path that would waste the run.
    pub fn check(path: &'a Path) -> Result<Self, Error> {
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("json") => ReportFormat::Json,
            Some("xml") => ReportFormat::Junit,
            Some("html") => ReportFormat::Html,
            _ => return Err(format!("{}: an output ends in .json, .xml or .html", path.display()).into()),
        };
        check_writable(path)?;
        Ok(Self { path, format })
    }

    pub fn write(&self, saved: &SavedResult) -> Result<(), Error> {
        let text =
            render(std::slice::from_ref(saved), RenderingArgs { format: self.format, verbose: false })?;
        fs::write(self.path, text).map_err(|error| unwritable(self.path, &error))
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
