//! `report`, and the formats of each kind of result.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use sjms::explore::ExploreResult;
use sjms::load::LoadResult;
use sjms::report::{self, Terminal};
use sjms::{AnyResult, SavedResult, files};

use crate::args::{RenderingArgs, ReportArgs, ReportFormat};
use crate::output::{emit, print};
use crate::{Error, Exit};

const NO_CSV: &str = "only a load test has a report in CSV";

pub trait Reported: Sized {
    const HAS_CSV: bool = false;

    /// The report of one result, or the comparison of several.
    fn render(results: &[Self], rendering: RenderingArgs) -> Result<String, Error>;

    fn conforms(&self) -> Option<bool>;

    /// What cut the run short.
    fn error(&self) -> Option<&str>;

    fn offers(format: ReportFormat) -> Result<(), Error> {
        if format == ReportFormat::Csv && !Self::HAS_CSV { Err(NO_CSV.into()) } else { Ok(()) }
    }
}

pub fn report(args: &ReportArgs) -> Result<Exit, Error> {
    let (mut runs, mut loads, mut explorations) = (Vec::new(), Vec::new(), Vec::new());
    for path in &args.files {
        match read(path)? {
            AnyResult::Run(saved) => runs.push(*saved),
            AnyResult::Load(result) => loads.push(*result),
            AnyResult::Explore(result) => explorations.push(*result),
        }
    }
    match args.files.len() {
        all if all == loads.len() && args.merge => show(&[merged(loads, &args.files)?], args.rendering),
        _ if args.merge => Err("only the results of load tests can be merged".into()),
        all if all == loads.len() => show(&loads, args.rendering),
        all if all == runs.len() => show(&runs, args.rendering),
        all if all == explorations.len() => show(&explorations, args.rendering),
        _ => Err("the results come from different commands, and cannot be compared".into()),
    }
}

fn read(path: &Path) -> Result<AnyResult, Error> {
    let mut bytes = Vec::new();
    files::open(path)?.read_to_end(&mut bytes).map_err(|error| files::unreadable(path, &error))?;
    Ok(AnyResult::read(&bytes).map_err(|cause| format!("{}: {cause}", path.display()))?)
}

fn merged(mut results: Vec<LoadResult>, paths: &[PathBuf]) -> Result<LoadResult, String> {
    let first = results.remove(0);
    results.iter().zip(&paths[1..]).try_fold(first, |merged, (result, path)| {
        merged.merge(result).map_err(|cause| format!("{} cannot be merged: {cause}", path.display()))
    })
}

/// Prints the report, and gives the worst of the verdicts.
pub fn show<T: Reported>(results: &[T], rendering: RenderingArgs) -> Result<Exit, Error> {
    let text = T::render(results, rendering)?;
    match rendering.format {
        ReportFormat::Text => print(&text)?,
        _ => emit(|out| out.write_all(text.as_bytes()))?,
    }
    let any = |verdict| results.iter().any(|result| result.conforms() == verdict);
    Ok([Some(false), None].into_iter().find(|verdict| any(*verdict)).unwrap_or(Some(true)).into())
}

fn json(results: impl Iterator<Item = impl serde::Serialize>) -> Result<String, Error> {
    match &Vec::from_iter(results)[..] {
        [result] => Ok(serde_json::to_string_pretty(result)? + "\n"),
        _ => Err("JSON holds one result; compare several as text or html".into()),
    }
}

impl Reported for SavedResult {
    fn render(results: &[Self], RenderingArgs { format, verbose }: RenderingArgs) -> Result<String, Error> {
        Ok(match (format, results) {
            (ReportFormat::Text, [saved]) => Terminal { verbose }.render(saved),
            (ReportFormat::Text, _) => report::matrix(results),
            (ReportFormat::Json, _) => json(results.iter())?,
            (ReportFormat::Junit, _) => report::junit(results),
            (ReportFormat::Html, [saved]) => report::html(saved),
            (ReportFormat::Html, _) => report::html_matrix(results),
            (ReportFormat::Csv, _) => return Err(NO_CSV.into()),
        })
    }

    fn conforms(&self) -> Option<bool> {
        self.conforms()
    }

    fn error(&self) -> Option<&str> {
        self.run.provider_error.as_deref()
    }
}

impl Reported for LoadResult {
    const HAS_CSV: bool = true;

    fn render(results: &[Self], rendering: RenderingArgs) -> Result<String, Error> {
        Ok(match rendering.format {
            ReportFormat::Json => json(results.iter().map(Self::to_json))?,
            ReportFormat::Csv => report::load::csv(results),
            ReportFormat::Junit => report::load::junit(results),
            _ if results.len() > 2 => return Err("compare two load tests at a time, or give --merge".into()),
            ReportFormat::Text => report::load::text(results),
            ReportFormat::Html => report::load::html(results),
        })
    }

    fn conforms(&self) -> Option<bool> {
        self.conforms()
    }

    fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }
}

impl Reported for ExploreResult {
    fn render(results: &[Self], RenderingArgs { format, verbose }: RenderingArgs) -> Result<String, Error> {
        Ok(match (format, results) {
            (ReportFormat::Text, _) => {
                results.iter().map(|result| report::explore::text(result, verbose)).collect()
            }
            (ReportFormat::Json, _) => json(results.iter().map(Self::to_json))?,
            (ReportFormat::Junit, _) => report::explore::junit(results),
            (ReportFormat::Html, [result]) => report::explore::html(result),
            (ReportFormat::Html, _) => return Err("a page holds one exploration".into()),
            (ReportFormat::Csv, _) => return Err(NO_CSV.into()),
        })
    }

    fn conforms(&self) -> Option<bool> {
        self.conforms()
    }

    fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }
}
