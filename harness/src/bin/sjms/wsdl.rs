//! `describe wsdl` and `check wsdl`.

use std::path::Path;

use serde_json::{Value, json};
use sjms::files::read_wsdl;
use sjms::report::{counted, printable};
use sjms::wsdl::{InEffect, Port, Report, Selection, Version, Wsdl};
use sjmsmdl::{Finding, Limits, Origin, mask};

use crate::args::{Format, VerdictArgs};
use crate::conclusion::{Foreign, conclude, verdict};
use crate::output::{complain, print, print_json, print_xml};
use crate::{Error, Exit};

/// The source of a setting that nothing gives.
const DEFAULT: &str = "default";

fn findings(report: &Report) -> Vec<Finding> {
    report.findings.iter().map(|located| located.finding.clone()).collect()
}

pub fn describe(path: &Path, selection: &Selection, limits: Limits) -> Result<Exit, Error> {
    let (wsdl, report) = read_wsdl(path, &limits)?;
    let (findings, described) = (findings(&report), wsdl.describe(selection)?);
    if let Some(dialect) = report.dialect {
        complain(&format!("this looks like a dialect: {dialect}"));
    }
    for Finding { rule, message } in &findings {
        complain(&format!("{} {}: {message}", rule.level, rule.name));
    }
    let exit = verdict(&findings, false);
    match described {
        Some(xml) => print_xml(|out| out.write_all(xml.as_bytes()))?,
        None if matches!(exit, Exit::Conforms) => {
            return Err("no SOAP/JMS port has all of these names; `sjms check wsdl` lists the ports".into());
        }
        None => {}
    }
    Ok(exit)
}

pub fn check(path: &Path, options: VerdictArgs, limits: Limits) -> Result<Exit, Error> {
    let (wsdl, report) = read_wsdl(path, &limits)?;
    let (findings, ports) = (findings(&report), wsdl.ports()?);
    if options.format == Format::Json {
        print_json(&as_json(&wsdl, &report, &ports))?;
        return Ok(verdict(&findings, options.strict));
    }
    let Some(version) = wsdl.version() else { return conclude("the file", &findings, None, options) };
    print(&printable(&ports.iter().map(|port| as_text(port, version)).collect::<String>()))?;
    let caveat = if version == Version::Wsdl20 { " (non-normative)" } else { "" };
    let subject = format!(
        "WSDL {version}{caveat} with {}",
        counted(ports.len(), &format!("SOAP/JMS {}", version.port()))
    );
    let foreign = report.dialect.map(|dialect| Foreign { dialect, standard_form: Vec::new() });
    conclude(&subject, &findings, foreign, options)
}

fn as_text(port: &Port, version: Version) -> String {
    let settings = port.in_effect();
    let width = settings.iter().map(|setting| setting.name.chars().count()).max().unwrap_or_default();
    let line = |InEffect { name, value, from }: &InEffect| {
        let from = match *from {
            Some(Origin::Uri) => "address",
            Some(Origin::Port) => version.port(),
            other => other.map_or(DEFAULT, Into::into),
        };
        format!("  {name:width$}  {:10}  {value}\n", format!("({from})"))
    };
    format!(
        "Service {}, {} {}: SOAP {} at {}\n{}\n",
        port.service,
        version.port(),
        port.name,
        port.version,
        port.address.as_deref().map_or("no address".into(), mask),
        settings.iter().map(line).collect::<String>()
    )
}

fn as_json(wsdl: &Wsdl, report: &Report, ports: &[Port]) -> Value {
    let findings = report.findings.iter().map(|located| {
        let mut finding = json!(located.finding);
        finding["file"] = located.file.display().to_string().into();
        finding["line"] = located.line.into();
        finding
    });
    let ports = ports.iter().map(|port| {
        let settings = port.in_effect().into_iter().map(|InEffect { name, value, from }| {
            json!({ "name": name, "value": value, "from": from.map_or(DEFAULT, Into::into) })
        });
        json!({
            "namespace": port.namespace, "service": port.service, "port": port.name, "soap_version": port.version.to_string(),
            "address": port.address.as_deref().map(mask), "settings": Vec::from_iter(settings),
        })
    });
    json!({
        "findings": Vec::from_iter(findings),
        "dialect": report.dialect.map(|name| name.to_string()),
        "standard_form": [],
        "wsdl": wsdl.version().map(|version| version.to_string()),
        "ports": Vec::from_iter(ports),
    })
}
