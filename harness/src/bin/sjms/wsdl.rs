//! `describe wsdl` and `check wsdl`.

use std::path::Path;

use serde_json::{Value, json};
use sjms::jms::SendOptions;
use sjms::report::printable;
use sjms::wsdl::{Disk, Port, Report, Selection, Version, Wsdl};
use sjmsmdl::binding::setting;
use sjmsmdl::{Finding, LimitExceeded, Limits, Target, mask, mask_setting};

use crate::args::{Format, VerdictArgs};
use crate::conclusion::{Foreign, conclude, counted, verdict};
use crate::{Error, Exit, complain, input, print, print_json, print_xml};

pub fn read(path: &Path, limits: &Limits) -> Result<(Wsdl, Report), Error> {
    let bytes = input::bytes(path, limits.body, LimitExceeded::Body(limits.body))?;
    let wsdl = Wsdl::read(path, bytes.into(), &Disk(*limits), limits)?;
    let report = wsdl.check()?;
    Ok((wsdl, report))
}

fn findings(report: &Report) -> Vec<Finding> {
    report.findings.iter().map(|located| located.finding.clone()).collect()
}

pub fn describe(path: &Path, selection: &Selection, limits: Limits) -> Result<Exit, Error> {
    let (wsdl, report) = read(path, &limits)?;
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
    let (wsdl, report) = read(path, &limits)?;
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

/// The name, masked value and source of each setting in effect, with the defaults of JMS for those not given.
fn settings(port: &Port) -> Vec<[String; 3]> {
    let usual = SendOptions::default();
    let defaults = [
        (setting::DELIVERY_MODE, usual.delivery_mode.to_string()),
        (setting::PRIORITY, usual.priority.to_string()),
        (setting::TIME_TO_LIVE, usual.time_to_live.to_string()),
    ];
    let defaults =
        defaults.into_iter().filter(|(name, _)| port.settings.iter().all(|given| given.name != *name));
    let replies_to_topic = port
        .context()
        .reply_targets()
        .iter()
        .any(|to| matches!(to, Target::Direct(to) if to.kind.is_topic()));
    let given = port
        .settings
        .iter()
        .filter(|given| replies_to_topic || given.name != setting::TOPIC_REPLY_TO_NAME)
        .map(|given| {
            [given.name.clone(), mask_setting(&given.name, &given.value).into(), given.from.to_string()]
        });
    let mut settings: Vec<_> =
        given.chain(defaults.map(|(name, value)| [name.into(), value, "default".into()])).collect();
    settings.sort_by_cached_key(|[name, ..]| {
        (setting::IN_URI.iter().take_while(|known| *known != name).count(), name.clone())
    });
    settings
}

fn as_text(port: &Port, version: Version) -> String {
    let settings = settings(port);
    let width = settings.iter().map(|[name, ..]| name.chars().count()).max().unwrap_or_default();
    let line = |[name, value, from]: &[String; 3]| {
        let from = match from.as_str() {
            "uri" => "address",
            "port" => version.port(),
            other => other,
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
        let settings = settings(port).into_iter().map(|[name, value, from]| json!({ "name": name, "value": value, "from": from }));
        json!({
            "namespace": port.namespace, "service": port.service, "port": port.name, "soap_version": port.version.to_string(),
            "address": port.address.as_deref().map(mask), "settings": Vec::from_iter(settings),
        })
    });
    json!({
        "findings": Vec::from_iter(findings),
        "dialect": report.dialect.map(|name| name.to_string()),
        "wsdl": wsdl.version().map(|version| version.to_string()),
        "ports": Vec::from_iter(ports),
    })
}
