//! `parser`: describes and matches messages for callers in other languages, one JSON line at a time.

use std::collections::HashMap;
use std::io::{self, BufRead, Write};
use std::path::Path;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;
use sjms::corpus::{Case, Corpus};
use sjms::files;
use sjmsmdl::{
    Description, Difference, Expected, Finding, LimitExceeded, Limits, MessageFile, MessageParser, read_line,
    rules,
};

use crate::output::emit;
use crate::{Error, Exit};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a message")]
struct Question {
    message: MessageFile,
    case: Option<String>,
    expected: Option<String>,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(serialize_with = "streamed")]
    sjmsmdl: &'a Description<'a>,
    conforms: Option<bool>,
    findings: &'a [Finding],
    differences: Option<Vec<Difference>>,
}

/// The description of a large message is not held whole.
fn streamed<S: Serializer>(description: &Description<'_>, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(description)
}

pub fn serve(limits: Limits) -> Result<Exit, Error> {
    let (mut input, mut cases) = (files::open(Path::new("-"))?, HashMap::new());
    loop {
        let mut line = Vec::new();
        read_line(&mut input, &mut line, &limits)?;
        let answered = match line.len() {
            0 => return Ok(Exit::Conforms),
            length if length > limits.file() => Err(LimitExceeded::Body(limits.body).into()),
            _ if line.trim_ascii().is_empty() => continue,
            _ => answer(&line, limits, &mut cases),
        };
        answered.or_else(|error| print_line(&json!({ "error": sjmsmdl::mask_text(&error.to_string()) })))?;
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
    }
}

fn print_line(value: &impl Serialize) -> Result<(), Error> {
    emit(|out| {
        serde_json::to_writer(&mut *out, value).map_err(io::Error::from).and_then(|()| out.write_all(b"\n"))
    })
}

fn answer(line: &[u8], limits: Limits, cases: &mut HashMap<String, Case>) -> Result<(), Error> {
    let Question { message: file, case, expected } = serde_json::from_str(&sjmsmdl::source::text(line)?)?;
    let description = MessageParser { limits }.parse(file.role, &file.message, &file.context)?;
    let differences = match (case, expected) {
        (Some(_), Some(_)) => return Err("give a case or an expected description, not both".into()),
        (None, None) => None,
        (None, Some(xml)) => {
            let expected =
                Expected::parse(&xml).map_err(|error| format!("the expected description, {error}"))?;
            Some(description.matching(&expected))
        }
        (Some(name), None) => {
            if !cases.contains_key(&name) {
                cases.insert(name.clone(), load(&name, limits)?);
            }
            // Of several allowed responses, the nearest counts.
            let matches =
                cases[&name].expected(file.role).into_iter().map(|expected| description.matching(expected));
            Some(
                matches
                    .min_by_key(Vec::len)
                    .ok_or_else(|| format!("the case {name} describes no {} message", file.role))?,
            )
        }
    };
    let findings = &description.findings;
    print_line(&Answer { sjmsmdl: &description, conforms: rules::verdict(findings), findings, differences })
}

/// A built-in case by its id, or else the case in a directory.
fn load(name: &str, limits: Limits) -> Result<Case, Error> {
    let on_disk =
        || Corpus::open(&[name]).ok()?.cases().iter().find(|case| case.path() == Path::new(name)).cloned();
    Ok(Corpus::built_in_case(name).or_else(|unknown| on_disk().ok_or(unknown))?.load(&limits)?)
}
