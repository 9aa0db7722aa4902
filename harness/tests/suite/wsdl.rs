//! `check wsdl`, `describe wsdl`, the stylesheets on their own, and cases that have a WSDL.

use std::path::{Path, PathBuf};
use std::process::Command;

use pretty_assertions::assert_eq;
use serde_json::json;
use sjms::corpus::Corpus;
use sjms::schema::Schema;
use sjmsmdl::Limits;
use sjmsmdl::source::Source;

use crate::support::*;

const WSDL: &str = "cases/a/service.wsdl";

/// The id and the WSDL of each built-in case that has one.
fn built_in() -> Vec<(String, PathBuf)> {
    let corpus = Corpus::open(&[testcases()]).unwrap().filter(&["wsdl*"]).unwrap();
    assert!(corpus.cases().len() >= 50);
    corpus.cases().iter().map(|case| (case.id().into(), case.path().join("service.wsdl"))).collect()
}

#[test]
fn check_prints_each_setting_with_its_source() {
    let scratch = Scratch::with_copies("wsdl11/levels-combine", &["a"]);
    scratch.edit(WSDL, "jndi:orders", "jndi:orders?jndi-a=b");
    assert_eq!(
        scratch.sjms(&["check", "wsdl", WSDL]).exits(0).out,
        "Service Shop, port Jms: SOAP 1.1 at jms:jndi:orders?jndi-a=b\n  \
           deliveryMode  (port)      PERSISTENT\n  priority      (service)   5\n  timeToLive    (port)      3600000\n  \
           jndi-a        (address)   b\n\nPASS  WSDL 1.1 with 1 SOAP/JMS port: 0 errors, 0 warnings\n"
    );
}

#[test]
fn check_gives_places_and_ports_as_json() {
    let scratch = Scratch::with_copies("wsdl20/import", &["a"]);
    let line = scratch.edit("cases/a/binding.wsdl", ">7<", ">70<");
    let report = scratch.sjms(&["check", "wsdl", WSDL, "--format", "json"]).exits(1).json();
    let [note, error] = &report["findings"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(
        [&note["rule"], &report["wsdl"], &report["dialect"]],
        [&json!("wsdl-non-normative"), &json!("2.0"), &json!(null)]
    );
    assert_eq!(
        [&error["level"], &error["file"], &error["line"]],
        [&json!("error"), &json!("cases/a/binding.wsdl"), &json!(line)]
    );
    assert_eq!(
        report["ports"][0]["settings"][0],
        json!({"name": "deliveryMode", "value": "PERSISTENT", "from": "default"})
    );
    scratch.sjms(&["check", "wsdl", WSDL]).says("FAIL  WSDL 2.0 (non-normative)");
}

#[test]
fn both_commands_have_the_same_exit_codes() {
    let scratch = Scratch::with_copies("wsdl11/plain", &["a"]);
    let plain = scratch.read(WSDL);
    let http = plain
        .replace("www.w3.org/2010/soapjms/", "schemas.xmlsoap.org/soap/http")
        .replace("jms:jndi:", "http://host/");
    let draft = plain.replace("2010/soapjms/", "2008/07/soap/bindings/JMS/");
    for command in ["check", "describe"] {
        scratch.sjms_reading(&[command, "wsdl", "-"], &plain).exits(0).says("jms:jndi:orders");
        scratch
            .sjms_reading(&[command, "wsdl", "-"], &draft)
            .exits(1)
            .says("dialect: a draft of the standard");
        scratch.sjms_reading(&[command, "wsdl", "-"], "").exits(1).says("not well-formed");
        scratch.sjms(&[command, "wsdl", "missing.wsdl"]).exits(2).says("cannot read");
        scratch.sjms(&[command, "wsdl", WSDL, "--max-body", "100"]).exits(2).says("max-body");
        scratch.sjms_reading(&[command, "wsdl", "-"], &http).exits(3).says("wsdl-jms-port").hides("PASS");
    }
}

#[test]
fn describe_selects_by_name() {
    let scratch = Scratch::with_copies("wsdl11/action-of-operation", &["a"]);
    scratch
        .sjms(&["describe", "wsdl", WSDL, "--operation", "cancel"])
        .exits(0)
        .says(":cancel")
        .hides(":order<");
    for option in ["--service", "--port", "--operation"] {
        scratch.sjms(&["describe", "wsdl", WSDL, option, "it's \"none\""]).exits(2).says("no SOAP/JMS port");
    }
}

#[test]
fn links_and_bad_bytes_mislead_nobody() {
    let scratch = Scratch::with_copies("wsdl11/import-cycle", &["a"]);
    std::os::unix::fs::symlink("cases/a", scratch.path("link")).unwrap();
    std::os::unix::fs::symlink(".", scratch.path("cases/a/loop")).unwrap();
    scratch.edit(WSDL, "binding.wsdl", "../a/loop/binding.wsdl");
    scratch.sjms(&["check", "wsdl", "link/service.wsdl"]).exits(0).says("1 SOAP/JMS port");
    scratch.write(WSDL, b"<definitions>\n\n\xE9</definitions>");
    scratch.sjms(&["check", "wsdl", WSDL]).exits(1).says("service.wsdl:3: it is not well-formed");
}

#[test]
fn an_import_that_is_no_regular_file_is_not_opened() {
    let scratch = Scratch::with_copies("wsdl11/refused/missing-import", &["a"]);
    assert!(Command::new("mkfifo").arg(scratch.path("cases/a/binding.wsdl")).status().unwrap().success());
    scratch.sjms(&["check", "wsdl", WSDL]).exits(1).says("not a regular file");
}

#[test]
#[ignore = "needs xsltproc: run make test"]
fn xsltproc_gives_the_same_valid_description() {
    let scratch = Scratch::new();
    let mut compared = 0;
    for (id, path) in built_in() {
        let ours = scratch.sjms(&["describe", "wsdl", path.to_str().unwrap()]).out;
        if ours.is_empty() {
            continue;
        }
        let stylesheet = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../xslt/{}.xsl", &id[..6]));
        // The odd spelling gives the WSDL a second path, by which a cycle comes back to it.
        let mut xsltproc = Command::new("xsltproc");
        xsltproc
            .args(["--nonet", "--nowrite"])
            .arg(stylesheet)
            .arg("./service.wsdl")
            .current_dir(path.parent().unwrap());
        assert_eq!(Output::from(xsltproc.output().unwrap()).exits(0).out, ours, "{id}");
        assert_eq!(
            Schema::Sjmsmdl.validate(&Source::parse(&ours.into(), &Limits::DEFAULT).unwrap()),
            Ok(()),
            "{id}"
        );
        compared += 1;
    }
    assert!(compared > 70, "{compared}");
}

/// The cases were written by hand, so this holds the stylesheets against them.
#[test]
fn the_described_messages_can_stand_in_for_those_of_each_case() {
    let scratch = Scratch::new();
    for (id, path) in built_in() {
        let case = std::fs::read_to_string(path.with_file_name("case.xml")).unwrap();
        // An environment outranks the WSDL, and a message to inject needs a payload.
        if id.contains("refused/") || case.contains("<setting") || !case.contains("<client") {
            continue;
        }
        copy_directory(path.parent().unwrap(), &scratch.path(&id));
        let operation = if case.contains("<cancel") { "cancel" } else { "order" };
        let selection = ["--service", "Shop", "--port", "Jms", "--operation", operation];
        let described = scratch
            .sjms(&[&["describe", "wsdl", path.to_str().unwrap()], &selection[..]].concat())
            .exits(0)
            .out;
        for role in ["request", "response", "one-way"] {
            let message = described
                .split_once(&format!("<{role}>"))
                .and_then(|(_, rest)| rest.split_once(&format!("</{role}>")));
            assert_eq!(message.is_some(), path.with_file_name(format!("{role}.xml")).exists(), "{id}");
            message.inspect(|(inner, _)| {
                scratch.write(&format!("{id}/{role}.xml"), format!("<{role}>{inner}</{role}>"))
            });
        }
    }
    let summary = &scratch.sjms(&["run", ".", "--strict", "--format", "json"]).exits(0).json()["summary"];
    assert!(summary["passed"].as_u64() > Some(45), "{summary}");
}

#[test]
fn a_case_that_disagrees_with_its_wsdl_is_broken() {
    for (id, file, old, new, cause) in [
        (
            "plain",
            "case.xml",
            r#"port="Jms""#,
            r#"port="Other""#,
            r#"no operation "order" at a SOAP/JMS port "Other""#,
        ),
        ("plain", "case.xml", "{urn:example}", "", "write the service as {namespace}name"),
        ("plain", "case.xml", "<wsdl ", r#"<wsdl file="../b/service.wsdl" "#, "outside the case's directory"),
        ("plain", "case.xml", "<wsdl ", "<address>jms:queue:a</address><wsdl ", "not both"),
        ("plain", "service.wsdl", "wsdl/soap/", "wsdl/soap12/", "the case is for SOAP 1.1"),
        (
            "plain",
            "service.wsdl",
            r#"<output message="tns:order"/>"#,
            "",
            "the WSDL breaks wsdl-binding-complete",
        ),
        ("plain", "service.wsdl", "jndi:orders", "jndi:", "no outcome lets the client refuse"),
        ("settings-in-port", "service.wsdl", ">9<", ">10<", "the WSDL breaks wsdl-setting-value"),
        ("settings-in-port", "service.wsdl", ">replies<", ">other<", r#"no <jndi> has the name "other""#),
        (
            "service/refuses-no-address",
            "case.xml",
            r#"<outcome service="refuses"/>"#,
            "",
            r#"only service="refuses""#,
        ),
    ] {
        let scratch = Scratch::with_copies(&format!("wsdl11/{id}"), &["a", "b"]);
        scratch.edit(&format!("cases/a/{file}"), old, new);
        scratch.sjms(&["check", "cases", "cases"]).exits(1).says(cause).says("1 error");
    }
}

#[test]
fn a_case_has_the_pattern_of_its_operation() {
    let scratch = Scratch::with_copies("wsdl11/plain", &["a"]);
    scratch.write(WSDL, std::fs::read(testcases().join("wsdl11/service/one-way/service.wsdl")).unwrap());
    scratch.sjms(&["check", "cases", "cases"]).exits(1).says("goes with one-way.xml");
}

#[test]
fn a_party_without_the_feature_skips_the_case() {
    let run = Scratch::new()
        .sjms(&["run", "--filter", "wsdl*", "--client", &adapter("none"), "--format", "json"])
        .exits(3)
        .json();
    assert_eq!(run["summary"]["skipped"].as_u64(), Some(run["cases"].as_array().unwrap().len() as u64));
}

#[test]
fn a_value_that_forges_a_setting_is_refused() {
    let forged =
        "<soapjms:replyToName>a&#xFDD0;x&#xFDD1;port&#xFDD1;v</soapjms:replyToName><soapjms:priority>";
    let wsdl = include_str!("../../../examples/orders.wsdl").replace("<soapjms:priority>", forged);
    Scratch::new().sjms_reading(&["check", "wsdl", "-"], &wsdl).exits(2).says("U+FDD0");
}
