use sjmsmdl::Limits;

use crate::support::*;

fn import(location: &str) -> String {
    format!(r#"<import namespace="urn:t" location="{location}"/>"#)
}

/// [`WSDL11`] with only its service, and with all but that.
fn halves(first: &str, second: &str) -> [String; 2] {
    let [start, service] = ["<message", "<service"].map(|tag| WSDL11.find(tag).unwrap());
    let rest = format!("{}</definitions>", &WSDL11[..service]);
    let own = [&WSDL11[..start], &WSDL11[service..]].concat();
    [edited(&own, &[("<!--top-->", first)]), edited(&rest, &[("<!--top-->", second)])]
}

#[test]
fn a_cycle_is_followed_once_and_a_finding_names_its_own_file() {
    let [own, rest] = halves(
        &import("./b/c%20d.wsdl#part"),
        &[import("../a.wsdl"), import("c d.wsdl"), import("../copy.wsdl")].concat(),
    );
    let rest = edited(&rest, &[("<!--binding-->", "<j:priority>7</j:priority><j:typo/>")]);
    let wsdl = read_all(&[("top/a.wsdl", &own), ("top/b/c d.wsdl", &rest), ("top/copy.wsdl", &own)]);
    assert_findings(&wsdl, &["wsdl-setting-spelling top/b/c d.wsdl:9:"]);
    let [port] = &wsdl.ports().unwrap()[..] else { panic!("not one port") };
    assert_eq!(port.context().send_options().unwrap().priority, 7);
}

#[test]
fn a_remote_import_is_named_and_leaves_open_what_relies_on_it() {
    for location in ["https://host/b.wsdl", "file:/b.wsdl", "/b.wsdl", "//host/b.wsdl", "Shop?wsdl=b.wsdl"] {
        let named = format!("wsdl-import-remote a.wsdl:2: the import {location:?} is not fetched");
        let [own, rest] = halves(&import(location), "");
        let wsdl = read_all(&[("a.wsdl", &own), (location, &rest)]);
        assert_findings(&wsdl, &[&named, "wsdl-reference-unread a.wsdl:5:"]);
        assert_eq!(verdict(&wsdl), None);

        let whole = read(&edited(WSDL11, &[("<!--top-->", &import(location))]));
        assert_findings(&whole, &[&named]);
        assert_eq!(verdict(&whole), Some(true));
    }
}

#[test]
fn a_remote_import_of_another_namespace_excuses_no_wrong_name() {
    let edits =
        [("<!--top-->", r#"<import namespace="urn:u" location="http://host/"/>"#), ("t:Binding", "t:Other")];
    assert_findings(&read(&edited(WSDL11, &edits)), &["wsdl-import-remote", "wsdl-reference a.wsdl:14:"]);
}

#[test]
fn a_broken_import_is_one_finding() {
    let [own, _] = halves(&import("b.wsdl"), "");
    assert_findings(
        &read(&own),
        &[r#"wsdl-reference a.wsdl:2: the import "b.wsdl" does not resolve: no such file"#],
    );
    for (text, finding) in [
        ("\n<a>", "wsdl-document b.wsdl:2:"),
        ("<html/>", "wsdl-document b.wsdl:1:"),
        (WSDL20, "wsdl-document b.wsdl:1: WSDL 1.1 cannot"),
    ] {
        assert_findings(&read_all(&[("a.wsdl", &own), ("b.wsdl", text)]), &[finding]);
    }
}

#[test]
fn a_copy_of_a_file_has_imports_of_its_own() {
    let [own, rest] = halves(&[import("a/i.wsdl"), import("b/i.wsdl")].concat(), "");
    let stub = format!(
        r#"<definitions xmlns="http://schemas.xmlsoap.org/wsdl/">{}</definitions>"#,
        import("real.wsdl")
    );
    let files = [
        ("a.wsdl", &*own),
        ("a/i.wsdl", &stub),
        ("b/i.wsdl", &stub),
        ("a/real.wsdl", &rest),
        ("b/real.wsdl", "<html/>"),
    ];
    assert_findings(&read_all(&files), &["wsdl-document b/real.wsdl:1:"]);
}

#[test]
fn a_schema_may_be_imported() {
    let own = edited(WSDL11, &[("<!--top-->", &import("b.xsd"))]);
    assert_findings(
        &read_all(&[("a.wsdl", &own), ("b.xsd", r#"<schema xmlns="http://www.w3.org/2001/XMLSchema"/>"#)]),
        &[],
    );
}

#[test]
fn imports_count_towards_the_limit() {
    let [own, rest] = halves(&import("b.wsdl"), "");
    let within =
        |body| read_within(&[("a.wsdl", &own), ("b.wsdl", &rest)], &Limits { body, ..Limits::DEFAULT });
    assert!(within(own.len() + rest.len()).is_ok());
    assert!(within(own.len() + rest.len() - 1).is_err_and(|error| error.to_string().contains("max-body")));
}
