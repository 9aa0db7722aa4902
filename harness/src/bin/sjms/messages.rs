//! `describe message`, `check message` and `check uri`.

use std::io::IsTerminal;
use std::path::Path;

use sjms::report;
use sjmsmdl::{
    Description, Dialect, Finding, Level, LimitExceeded, Limits, MessageFile, MessageParser, rules,
};

use crate::args::{Format, VerdictArgs};
use crate::{Error, Exit, emit, input, print, print_json};

fn with_description(
    path: &Path,
    limits: Limits,
    then: impl FnOnce(&Description<'_>) -> Result<Exit, Error>,
) -> Result<Exit, Error> {
    let located = |cause: String| format!("{}: {cause}", path.display());
    let file = MessageFile::read(&input::bytes(path, limits.file(), LimitExceeded::Body(limits.body))?)
        .map_err(located)?;
    let description = MessageParser { limits }.parse(file.role, &file.message, &file.context);
    then(&description.map_err(|limit| located(limit.to_string()))?)
}

pub fn describe(path: &Path, limits: Limits) -> Result<Exit, Error> {
    with_description(path, limits, |description| {
        if std::io::stdout().is_terminal() {
            print(&report::printable(&description.to_xml()))?;
        } else {
            emit(|out| description.write_xml(out))?;
        }
        Ok(Exit::Conforms)
    })
}

pub fn check(path: &Path, options: VerdictArgs, limits: Limits) -> Result<Exit, Error> {
    with_description(path, limits, |description| {
        conclude(
            &format!("the {} message", description.role),
            &description.findings,
            Dialect::of_message(description.message),
            options,
        )
    })
}

pub fn check_uri(argument: &str, options: VerdictArgs, limits: Limits) -> Result<Exit, Error> {
    let uri = match argument {
        // With room for a line end, so that the limit itself is left to the parser.
        "-" => String::from_utf8(input::bytes(
            Path::new("-"),
            limits.uri.saturating_add(8),
            LimitExceeded::Uri(limits.uri),
        )?)?,
        _ => argument.into(),
    };
    let uri = uri.trim_start_matches('\u{feff}').trim();
    conclude("the address", &MessageParser { limits }.check_uri(uri)?, Dialect::of_uri(uri), options)
}

/// Prints the findings on a `subject`, and gives the verdict.
pub fn conclude(
    subject: &str,
    findings: &[Finding],
    dialect: Option<Dialect>,
    options: VerdictArgs,
) -> Result<Exit, Error> {
    let count = |level| findings.iter().filter(|finding| finding.rule.level == level).count();
    let (errors, warnings) = (count(Level::Error), count(Level::Warning));
    let exit =
        if options.strict && warnings > 0 { Exit::DoesNotConform } else { rules::verdict(findings).into() };
    if options.format == Format::Json {
        print_json(
            &serde_json::json!({ "findings": findings, "dialect": dialect.map(|name| name.to_string()) }),
        )?;
    } else {
        let dialect = dialect
            .map(|name| format!("This is not W3C SOAP over JMS 1.0. It looks like a dialect: {name}.\n\n"));
        let findings: String = findings.iter().map(|finding| report::finding(finding) + "\n").collect();
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let verdict = match exit {
            Exit::Conforms => "PASS",
            Exit::DoesNotConform => "FAIL",
            _ => "NO VERDICT",
        };
        print(&format!(
            "{}{findings}{verdict}  {subject}: {}, {}\n",
            dialect.unwrap_or_default(),
            counted(errors, "error"),
            counted(warnings, "warning")
        ))?;
    }
    Ok(exit)
}
