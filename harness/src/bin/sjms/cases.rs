//! `list`, `check cases`, `new` and `export`.

use std::path::Path;

use serde_json::json;
use sjms::corpus::{Case, Corpus};
use sjms::report::{counted, printable};
use sjmsmdl::{Limits, rules};

use crate::args::{CaseArgs, Format, VerdictArgs};
use crate::conclusion::conclude;
use crate::output::{complain, print, print_json};
use crate::{Error, Exit, corpus};

pub fn list(args: &CaseArgs, format: Format, limits: Limits) -> Result<Exit, Error> {
    let corpus = corpus::chosen(args)?;
    let width = corpus.cases().iter().map(|case| case.id().len()).max().unwrap_or(0);
    let loaded = corpus
        .cases()
        .iter()
        .filter_map(|case| case.load(&limits).inspect_err(|error| complain(&error.to_string())).ok());
    let listed = match format {
        Format::Json => {
            let cases: Vec<_> = loaded.map(|case| as_json(&case)).collect();
            print_json(&json!({ "cases": cases }))?;
            cases.len()
        }
        Format::Text => {
            let lines: Vec<_> = loaded.map(|case| as_line(&case, width)).collect();
            print(&printable(&lines.concat()))?;
            lines.len()
        }
    };
    Ok(match corpus.cases().len() {
        0 => Exit::NoVerdict,
        found if listed < found => Exit::BadInput,
        _ => Exit::Conforms,
    })
}

fn as_line(case: &Case, width: usize) -> String {
    let w3c_test = case.w3c_test.as_ref().map(|number| format!(" (W3C test {number})")).unwrap_or_default();
    format!("{:width$}  {}{w3c_test}\n", case.id, case.title)
}

fn as_json(case: &Case) -> serde_json::Value {
    let [client, service] = [&case.client_needs, &case.service_needs]
        .map(|needs| Vec::from_iter(needs.iter().map(ToString::to_string)));
    let rules = Vec::from_iter(case.rules.iter().map(|rule| rule.name));
    json!({ "id": case.id, "title": case.title, "rules": rules, "w3c_test": case.w3c_test, "needs": { "client": client, "service": service } })
}

pub fn check(args: &CaseArgs, options: VerdictArgs, limits: Limits) -> Result<Exit, Error> {
    let corpus = corpus::chosen(args)?;
    if corpus.cases().is_empty() {
        (options.format == Format::Json).then(|| conclude("", &[], None, options)).transpose()?;
        return Ok(Exit::NoVerdict);
    }
    let errors = corpus.cases().iter().filter_map(|case| case.load(&limits).err());
    let findings: Vec<_> = errors.map(|error| rules::CASE_VALID.broken(error.to_string())).collect();
    conclude(&counted(corpus.cases().len(), "case"), &findings, None, options)
}

pub fn new(directory: &Path, like: &str, limits: Limits) -> Result<Exit, Error> {
    let model = Corpus::built_in_case(like)?;
    refuse_if_in_use(directory)?;
    model.copy_to(directory, &limits)?;
    let shown = printable(&directory.display().to_string());
    let quoted = shlex::try_quote(&shown)?;
    print(&format!(
        "Started {shown} as a copy of {like}. Edit it, then:\n\n  sjms run {quoted}\n  sjms selftest {quoted}\n"
    ))?;
    Ok(Exit::Conforms)
}

pub fn export(directory: &Path, limits: Limits) -> Result<Exit, Error> {
    refuse_if_in_use(directory)?;
    let corpus = Corpus::built_in();
    corpus.cases().iter().try_for_each(|case| case.copy_to(&directory.join(case.id()), &limits))?;
    print(&printable(&format!(
        "Wrote {} to {}\n",
        counted(corpus.cases().len(), "case"),
        directory.display()
    )))?;
    Ok(Exit::Conforms)
}

fn refuse_if_in_use(directory: &Path) -> Result<(), Error> {
    match directory.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        true => Err(format!("{} is not empty", directory.display()).into()),
        false => Ok(()),
    }
}
