//! `parser`: describes and matches messages for callers in other languages, one JSON line at a time.

use std::collections::HashMap;
use std::io::{self, BufRead, Read};
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use sjms::corpus::{Case, Corpus};
use sjmsmdl::{Expected, LimitExceeded, Limits, MessageFile, MessageParser, rules};

use crate::{Error, Exit, emit};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a message")]
struct Question {
    message: MessageFile,
    case: Option<String>,
    expected: Option<String>,
}

pub fn serve(limits: Limits) -> Result<Exit, Error> {
    let (mut input, mut cases) = (io::stdin().lock(), HashMap::new());
    loop {
        let mut line = Vec::new();
        let answer = match input
            .by_ref()
            .take((limits.file() as u64).saturating_add(1))
            .read_until(b'\n', &mut line)?
        {
            0 => return Ok(Exit::Conforms),
            length if length > limits.file() => {
                if !line.ends_with(b"\n") {
                    input.skip_until(b'\n')?;
                }
                Err(LimitExceeded::Body(limits.body).into())
            }
            _ if line.trim_ascii().is_empty() => continue,
            _ => answer(&line, limits, &mut cases),
        };
        let answer =
            answer.unwrap_or_else(|error| json!({ "error": sjmsmdl::mask_text(&error.to_string()) }));
        emit(|out| {
            serde_json::to_writer(&mut *out, &answer)
                .map_err(io::Error::from)
                .and_then(|()| out.write_all(b"\n"))
        })?;
    }
}

fn answer(line: &[u8], limits: Limits, cases: &mut HashMap<String, Case>) -> Result<Value, Error> {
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
    let (sjmsmdl, conforms) = (description.to_xml(), rules::verdict(&description.findings));
    Ok(
        json!({ "sjmsmdl": sjmsmdl, "conforms": conforms, "findings": description.findings, "differences": differences }),
    )
}

/// A built-in case by its id, or else the case in a directory.
fn load(name: &str, limits: Limits) -> Result<Case, Error> {
    let on_disk =
        || Corpus::open(&[name]).ok()?.cases().iter().find(|case| case.path() == Path::new(name)).cloned();
    Ok(Corpus::built_in_case(name).or_else(|unknown| on_disk().ok_or(unknown))?.load(&limits)?)
}
