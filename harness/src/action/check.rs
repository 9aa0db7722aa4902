//! What is read from a reply by XPath.

use std::collections::{BTreeMap, BTreeSet};

use libxml2::{Selected, Tree, XPath};
use serde::{Deserialize, Serialize};
use sjmsmdl::{SoapVersion, mask_setting, may_be_secret};

use super::template::{Template, Values};

/// By prefix.
pub type Namespaces = BTreeMap<String, String>;

/// The most characters of a value that a report shows.
const SHOWN: usize = 200;

pub struct Query {
    pub text: String,
    xpath: XPath,
}

impl Query {
    pub fn new(text: &str, namespaces: &Namespaces) -> Result<Self, String> {
        let wrong = |cause: String| {
            let hint = if cause.contains("prefix") { " in [namespaces]" } else { "" };
            format!("{text}: {cause}{hint}")
        };
        let xpath = XPath::compile(text, namespaces).map_err(wrong)?;
        // Some mistakes show only in an evaluation.
        let empty = Tree::parse(&SoapVersion::default().wrap("")).map_err(|error| error.cause)?;
        xpath.select(&empty, |_| Ok(String::new())).map_err(wrong)?;
        Ok(Self { text: text.into(), xpath })
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.xpath.variables().map(String::from)
    }

    pub fn select(&self, reply: &Tree, values: &Values) -> Result<Selected, String> {
        self.xpath.select(reply, |name| values.text(name)).map_err(|cause| format!("{}: {cause}", self.text))
    }

    pub fn comparison(&self, expected: String, actual: Selected, holds: bool) -> Comparison {
        let actual = match actual {
            Selected::Text(text) | Selected::Number(text) => Some(text),
            Selected::Nothing => None,
        };
        Comparison { of: self.text.clone(), expected, actual, holds }
    }
}

/// A part of the reply, and the value that it must have.
pub struct Check {
    query: Query,
    expected: Template,
    kind: Kind,
}

/// How two values are compared.
#[derive(Clone, Copy)]
enum Kind {
    Text,
    Number,
    Boolean,
}

impl Check {
    pub fn new(query: Query, expected: &toml::Value) -> Result<Self, String> {
        let (text, kind) = match expected {
            toml::Value::String(text) => (text.clone(), Kind::Text),
            toml::Value::Integer(_) | toml::Value::Float(_) => (expected.to_string(), Kind::Number),
            toml::Value::Boolean(_) => (expected.to_string(), Kind::Boolean),
            _ => return Err("a check has an XPath in quotes, and expects text, a number or a boolean".into()),
        };
        Ok(Self { query, expected: Template::plain(&text)?, kind })
    }

    pub fn names(&self) -> BTreeSet<String> {
        self.query.names().chain(self.expected.names()).collect()
    }

    pub fn expected(&self, values: &Values) -> Result<String, String> {
        self.expected.fill(values).map_err(|cause| format!("the check of {}: {cause}", self.query.text))
    }

    pub fn apply(&self, reply: &Tree, values: &Values) -> Result<Comparison, String> {
        let (expected, actual) = (self.expected(values)?, self.query.select(reply, values)?);
        let holds = match (&actual, self.kind) {
            (Selected::Nothing, _) => false,
            (Selected::Number(text), _) | (Selected::Text(text), Kind::Number) => {
                same_number(text, &expected)
            }
            (Selected::Text(text), Kind::Boolean) => {
                [&*expected, if expected == "true" { "1" } else { "0" }].contains(&text.trim())
            }
            (Selected::Text(text), Kind::Text) => *text == expected,
        };
        Ok(self.query.comparison(expected, actual, holds))
    }
}

/// Whole numbers are compared exactly, and others to the 15 digits that XPath writes.
fn same_number(one: &str, other: &str) -> bool {
    let (one, other) = (one.trim(), other.trim());
    match (one.parse::<i128>(), other.parse::<i128>(), one.parse::<f64>(), other.parse::<f64>()) {
        (Ok(one), Ok(other), ..) => one == other,
        (.., Ok(one), Ok(other)) => (one - other).abs() <= one.abs().min(other.abs()) * 1e-14,
        _ => false,
    }
}

/// What was expected of one part of a reply, and what it had.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comparison {
    /// The part.
    pub of: String,
    /// What it should be.
    pub expected: String,
    /// `None` if there is no such part.
    pub actual: Option<String>,
    /// Whether the two agree.
    pub holds: bool,
}

impl Comparison {
    /// Fit for a report: short, and with none of these secrets, nor any value of a part that is named for one.
    pub(super) fn shown(&self, secrets: &[String]) -> Self {
        let names = || self.of.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
        let name = names().find(|name| may_be_secret(name)).unwrap_or_default();
        let show = |value: &String| {
            let masked = secrets
                .iter()
                .fold(mask_setting(name, value).into_owned(), |text, secret| text.replace(secret, "***"));
            let short = String::from_iter(masked.chars().take(SHOWN));
            if short.len() < masked.len() { short + "..." } else { short }
        };
        Self { expected: show(&self.expected), actual: self.actual.as_ref().map(show), ..self.clone() }
    }

    /// The actual value in words.
    pub(crate) fn found(&self) -> &str {
        match self.actual.as_deref() {
            Some("") => "empty text",
            Some(text) => text,
            None if self.of.contains(':') || self.of.contains("local-name") => "nothing",
            None => "nothing (a name with no prefix is in no namespace)",
        }
    }
}

impl std::fmt::Display for Comparison {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "expected {}, got {}", self.expected, self.found())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_type_of_either_side_decides_how_they_are_compared() {
        let reply =
            "<a><n> 1.50 </n><id>007</id><no>false</no><one>1</one><big>9007199254740993</big><e/></a>";
        let reply = Tree::parse(reply).unwrap();
        for (line, holds) in [
            ("'//n' = 1.5", true),
            ("'//n' = '1.5'", false),
            ("'number(//n)' = '{{ 3 / 2 }}'", true),
            ("'//n * 0.1 + 0.15' = 0.3", true),
            ("'//id' = '7'", false),
            ("'//big' = 9007199254740992", false),
            ("'number(//e)' = 'NaN'", false),
            ("'//no' = true", false),
            ("'//no' = false", true),
            ("'//one' = true", true),
            ("'//n > 1' = true", true),
            ("'//n > 1' = '{{ 1 > 2 }}'", false),
            ("'//e' = ''", true),
            ("'//none' = ''", false),
            ("'//none' = false", false),
            ("'count(//none)' = 0", true),
        ] {
            let (path, expected) = line.parse::<toml::Table>().unwrap().into_iter().next().unwrap();
            let check = Check::new(Query::new(&path, &Namespaces::new()).unwrap(), &expected).unwrap();
            assert_eq!(check.apply(&reply, &Values::default()).unwrap().holds, holds, "{line}");
        }
    }
}
