//! How each `check` ends.

use serde_json::json;
use sjms::report::{self, counted};
use sjmsmdl::{Dialect, Finding, Level, Rule, rules};

use crate::args::{Format, VerdictArgs};
use crate::output::{print, print_json};
use crate::{Error, Exit};

/// A dialect, and the standard's form of what was given in it: an address, or properties. There may be none.
pub struct Foreign {
    pub dialect: Dialect,
    pub standard_form: Vec<String>,
}

/// The rules that any dialect breaks, so that naming it says all.
static EXPLAINED: [&Rule; 5] = [
    &rules::URI_SYNTAX,
    &rules::REQUEST_URI_SYNTAX,
    &rules::REQUEST_URI_PRESENT,
    &rules::BINDING_VERSION_PRESENT,
    &rules::CONTENT_TYPE_PRESENT,
];

impl Foreign {
    fn text(&self) -> String {
        let form = String::from_iter(
            self.standard_form.iter().map(|line| format!("  {}\n", report::printable(line))),
        );
        let lead = if form.is_empty() { "" } else { "The standard would have:\n" };
        format!(
            "This is not W3C SOAP over JMS 1.0. It looks like a dialect: {}.\n{lead}{form}\n",
            self.dialect
        )
    }

    fn explains(&self, finding: &Finding) -> bool {
        !self.standard_form.is_empty()
            && (EXPLAINED.contains(&finding.rule) || *finding.rule == rules::PROPERTY_SPELLING)
    }
}

/// Prints the findings on a `subject`, and gives the verdict.
pub fn conclude(
    subject: &str,
    findings: &[Finding],
    foreign: Option<Foreign>,
    options: VerdictArgs,
) -> Result<Exit, Error> {
    let exit = verdict(findings, options.strict);
    if options.format == Format::Json {
        let (dialect, form) = foreign.map(|it| (it.dialect.to_string(), it.standard_form)).unzip();
        print_json(
            &json!({ "findings": findings, "dialect": dialect, "standard_form": form.unwrap_or_default() }),
        )?;
    } else {
        let unexplained =
            findings.iter().filter(|finding| !foreign.as_ref().is_some_and(|it| it.explains(finding)));
        let listed: String = unexplained.map(|finding| report::finding(finding) + "\n").collect();
        let dialect = foreign.map(|it| it.text()).unwrap_or_default();
        print(&format!("{dialect}{listed}{exit}  {subject}: {}\n", tally(findings)))?;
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

pub fn tally(findings: &[Finding]) -> String {
    format!(
        "{}, {}",
        counted(count(findings, Level::Error), "error"),
        counted(count(findings, Level::Warning), "warning")
    )
}

fn count(findings: &[Finding], level: Level) -> usize {
    findings.iter().filter(|finding| finding.rule.level == level).count()
}
