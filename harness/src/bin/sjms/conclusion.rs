//! How each `check` ends.

use serde_json::json;
use sjms::report;
use sjmsmdl::{Dialect, Finding, Level, rules};

use crate::args::{Format, VerdictArgs};
use crate::{Error, Exit, print, print_json};

/// Prints the findings on a `subject`, and gives the verdict.
pub fn conclude(
    subject: &str,
    findings: &[Finding],
    dialect: Option<Dialect>,
    options: VerdictArgs,
) -> Result<Exit, Error> {
    let exit = verdict(findings, options.strict);
    if options.format == Format::Json {
        print_json(&json!({ "findings": findings, "dialect": dialect.map(|name| name.to_string()) }))?;
    } else {
        let dialect = dialect
            .map(|name| format!("This is not W3C SOAP over JMS 1.0. It looks like a dialect: {name}.\n\n"));
        let listed: String = findings.iter().map(|finding| report::finding(finding) + "\n").collect();
        let verdict = match exit {
            Exit::Conforms => "PASS",
            Exit::DoesNotConform => "FAIL",
            _ => "NO VERDICT",
        };
        print(&format!(
            "{}{listed}{verdict}  {subject}: {}, {}\n",
            dialect.unwrap_or_default(),
            counted(count(findings, Level::Error), "error"),
            counted(count(findings, Level::Warning), "warning")
        ))?;
    }
    Ok(exit)
}

pub fn verdict(findings: &[Finding], strict: bool) -> Exit {
    if strict && count(findings, Level::Warning) > 0 {
        Exit::DoesNotConform
    } else {
        rules::verdict(findings).into()
    }
}

fn count(findings: &[Finding], level: Level) -> usize {
    findings.iter().filter(|finding| finding.rule.level == level).count()
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
