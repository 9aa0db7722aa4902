//! `rules`: which cases and planted faults stand behind each rule.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::json;
use sjms::corpus::{Case, Corpus};
use sjms::selftest::{Fault, planted};
use sjmsmdl::{Limits, Rule, rules};

use crate::args::Format;
use crate::output::{print, print_json};
use crate::{Error, Exit};

struct Coverage<'a> {
    rule: &'static Rule,
    cases: Vec<&'a str>,
    faults: Vec<&'a str>,
}

impl<'a> Coverage<'a> {
    fn new(rule: &'static Rule, cases: &'a [Case], faults: &'a [Fault]) -> Self {
        let cases =
            cases.iter().filter(|case| case.rules.contains(&rule)).map(|case| case.id.as_str()).collect();
        Self {
            rule,
            cases,
            faults: faults
                .iter()
                .filter(|fault| fault.rule == rule)
                .map(|fault| fault.name.as_str())
                .collect(),
        }
    }

    fn has_gap(&self) -> bool {
        self.rule.is_testable() && (self.cases.is_empty() || self.faults.is_empty())
    }

    fn json(&self) -> serde_json::Value {
        let Rule { name, level, party, summary, section, assertion, basis, subcode, .. } = self.rule;
        json!({
            "name": name, "level": level, "party": party.to_string(), "summary": summary, "fix": self.rule.fix(), "section": section,
            "assertion": assertion, "basis": basis.to_string(), "subcode": subcode.map(<&str>::from),
            "testable": self.rule.is_testable(), "cases": self.cases, "faults": self.faults,
        })
    }
}

pub fn show(name: Option<&str>, format: Format, limits: Limits) -> Result<Exit, Error> {
    let cases: Vec<_> =
        Corpus::built_in().cases().iter().map(|case| case.load(&limits)).collect::<Result<_, _>>()?;
    let faults = planted();
    let chosen = name.map_or(Ok(rules::ALL.to_vec()), |name| rules::find(name).map(|rule| vec![rule]))?;
    let coverage: Vec<_> = chosen.into_iter().map(|rule| Coverage::new(rule, &cases, &faults)).collect();
    let mut w3c_tests: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for case in &cases {
        case.w3c_test
            .as_deref()
            .inspect(|number| w3c_tests.entry(*number).or_default().push(case.id.as_str()));
    }
    match (format, &coverage[..]) {
        (Format::Json, _) => print_json(
            &json!({ "rules": Vec::from_iter(coverage.iter().map(Coverage::json)), "w3c_tests": w3c_tests }),
        )?,
        (Format::Text, [one]) => print(&page(one)?)?,
        (Format::Text, all) => print(&table(all, &w3c_tests)?)?,
    }
    Ok(Some(!coverage.iter().any(Coverage::has_gap)).into())
}

fn page(Coverage { rule, cases, faults }: &Coverage<'_>) -> Result<String, std::fmt::Error> {
    let mut out = format!("{}: {}\n\nUsual fix: {}\n\n", rule.name, rule.summary, rule.fix());
    let facts = [
        ("level", vec![rule.level.to_string()]),
        ("party", vec![rule.party.to_string()]),
        ("source", vec![format!("{} ({})", rule.section, rule.basis)]),
        ("W3C ID", Vec::from_iter(rule.assertion.map(String::from))),
        ("subcode", Vec::from_iter(rule.subcode.map(|subcode| subcode.to_string()))),
        ("cases", cases.iter().map(ToString::to_string).collect()),
        ("faults", faults.iter().map(ToString::to_string).collect()),
    ];
    for (label, values) in facts.iter().filter(|(_, values)| !values.is_empty()) {
        writeln!(out, "  {label:8} {}", values.join("\n           "))?;
    }
    Ok(out)
}

fn table(all: &[Coverage<'_>], w3c_tests: &BTreeMap<&str, Vec<&str>>) -> Result<String, std::fmt::Error> {
    let mut out = format!("{:28}{:9}{:15}{:>5}{:>8}\n", "Rule", "Level", "W3C ID", "Cases", "Faults");
    for coverage @ Coverage { rule, cases, faults } in all {
        let remark = match () {
            () if coverage.has_gap() => "   NOT COVERED",
            () if !rule.is_testable() => "   no case can break it",
            () => "",
        };
        writeln!(
            out,
            "{:28}{:9}{:15}{:5}{:8}{remark}",
            rule.name,
            rule.level,
            rule.assertion.unwrap_or_default(),
            cases.len(),
            faults.len()
        )?;
    }
    writeln!(out, "\nW3C test  Cases")?;
    for (number, cases) in w3c_tests {
        writeln!(out, "{number:10}{}", cases.join(", "))?;
    }
    writeln!(out, "\n`sjms rules NAME` gives the usual fix, the cases and the faults of one rule.")?;
    Ok(out)
}
