//! A broken case is reported with its file, line and cause, and the others still run.

use crate::support::*;

#[track_caller]
fn assert_broken(scratch: &Scratch, place: &str, cause: &str) {
    scratch
        .sjms(&["run", "cases"])
        .exits(3)
        .says(&format!("ERROR broken   cases/broken/{place}"))
        .says(cause)
        .says("1 passed, 1 errored");
    let findings =
        scratch.sjms(&["check", "cases", "cases", "--format", "json"]).exits(1).json()["findings"].take();
    assert_eq!(findings.as_array().unwrap().len(), 1);
    assert!(findings[0]["message"].as_str().unwrap().contains(place), "{findings}");
}

fn pair(id: &str) -> Scratch {
    Scratch::with_copies(id, &["broken", "sound"])
}

#[test]
fn each_kind_of_mistake_is_located() {
    for (file, old, new, cause) in [
        ("request.xml", "</JMSPriority>", "</JMSPriorit>", "expected 'JMSPriority' tag"),
        (
            "request.xml",
            "<JMSPriority>8</JMSPriority>",
            "<JmsPriority>8</JmsPriority>",
            "did you mean \"JMSPriority\"",
        ),
        ("request.xml", "<JMSPriority>8", "<JMSPriority>high", "not a valid int"),
        ("request.xml", "<request>", "<request version='2'>", "version 1"),
        ("case.xml", "priority-header", "priority-heder", "did you mean \"priority-header\""),
        ("case.xml", "priority=8", "priority=8&a=b", "write &amp;"),
        ("case.xml", "<client>", "<client needs='zip'>", "did you mean \"gzip\""),
        ("case.xml", "queue://orders.in", "queue://orders", "must differ"),
        // Only the schema knows this one.
        ("case.xml", "<soap-version>", "<w3c-test>five</w3c-test><soap-version>", "the schema forbids this"),
    ] {
        let scratch = pair(PRIORITY_CASE);
        let line = scratch.edit(&format!("cases/broken/{file}"), old, new);
        assert_broken(&scratch, &format!("{file}:{line}: "), cause);
    }
}

#[test]
fn inputs_that_cannot_work_are_not_held_against_the_client() {
    for (old, new, cause) in [
        ("jms:jndi:orders", "jms:jndi:other", "no <jndi> has the name"),
        ("priority=8", "priority=80", "no outcome lets the client refuse"),
    ] {
        let scratch = pair(PRIORITY_CASE);
        scratch.edit("cases/broken/case.xml", old, new);
        assert_broken(&scratch, "case.xml:", cause);
    }
}

#[test]
fn an_injected_message_has_just_the_defects_that_it_lists() {
    let scratch = pair("faults/missing-content-type-soap12");
    scratch.edit("cases/broken/request.xml", ">1.0<", ">0.9<");
    assert_broken(&scratch, "request.xml:", "breaks binding-version, which is not listed");
}

#[test]
fn a_misspelt_or_missing_file_is_noticed() {
    let scratch = pair(PRIORITY_CASE);
    std::fs::rename(scratch.path("cases/broken/response.xml"), scratch.path("cases/broken/reponse.xml"))
        .unwrap();
    assert_broken(&scratch, "reponse.xml:1", "does not use this file");
    std::fs::remove_file(scratch.path("cases/broken/request.xml")).unwrap();
    assert_broken(&scratch, "case.xml:1", "no request.xml");
}

#[cfg(unix)]
#[test]
fn a_case_reads_nothing_outside_its_directory() {
    let scratch = pair(PRIORITY_CASE);
    scratch.write("outside.txt", "private");
    std::os::unix::fs::symlink(scratch.path("outside.txt"), scratch.path("cases/broken/link.txt")).unwrap();
    let request = scratch.read("cases/broken/request.xml");
    for name in ["../../outside.txt", scratch.path("outside.txt").to_str().unwrap(), "link.txt"] {
        scratch.write(
            "cases/broken/request.xml",
            request.replace("<body>", &format!("<body><raw file='{name}'/>")),
        );
        assert_broken(&scratch, "request.xml:", "outside the case's directory");
    }
    scratch.write(
        "cases/broken/request.xml",
        format!("<!DOCTYPE request [<!ENTITY e SYSTEM '../../outside.txt'>]>{request}"),
    );
    assert_broken(&scratch, "request.xml:1", "document type declaration");
}

#[test]
fn an_expectation_that_could_never_fail_is_refused() {
    for (old, new, cause) in [
        ("<JMSPriority>8</JMSPriority>", "<JMSExpiration>5</JMSExpiration>", "write <time-to-live>"),
        ("<body>", "<findings><finding rule='is-fault'/></findings><body>", "only an injected message can"),
        ("<properties>", "<properties><property name='SOAPJMS_IsFault'><absent/></property>", "did you mean"),
        (">1.0<", ">\n  1.0\n<", "white space around it"),
        ("<payload>", &format!("<payload>{}", sjmsmdl::SoapVersion::Soap11.wrap("")), "goes in <envelope>"),
        ("<property name=\"", "<property name=\u{201c}", "only a plain quote"),
    ] {
        let scratch = pair(PRIORITY_CASE);
        let line = scratch.edit("cases/broken/request.xml", old, new);
        assert_broken(&scratch, &format!("request.xml:{line}"), cause);
    }
}

#[test]
fn a_slip_in_a_bare_directory_does_not_pass() {
    let scratch = pair("basic/descriptions-only-one-way");
    scratch.edit("cases/broken/one-way.xml", "bindingVersion", "bindingVersoin");
    assert_broken(&scratch, "one-way.xml:1", "list the rule in <findings>");

    let scratch = pair("basic/descriptions-only");
    scratch.write(
        "cases/broken/response.xml",
        "<response><body><fault-code>Server</fault-code></body></response>",
    );
    assert_broken(&scratch, "response.xml:1", "give the fault's envelope");
}

#[test]
fn no_file_or_case_is_passed_over_for_its_extension_or_for_being_a_link() {
    let renamed = |names: &[(&str, &str)]| {
        let scratch = pair(PRIORITY_CASE);
        for (old, new) in names {
            std::fs::rename(scratch.path("cases/broken").join(old), scratch.path("cases/broken").join(new))
                .unwrap();
        }
        scratch
    };
    assert_broken(&renamed(&[("response.xml", "response.txt")]), "response.txt:1", "does not use this file");
    assert_broken(&renamed(&[("case.xml", "Case")]), "Case:1", "does not use this file");
    let notepads = [
        ("case.xml", "case.xml.txt"),
        ("request.xml", "request.xml.txt"),
        ("response.xml", "response.xml.txt"),
    ];
    assert_broken(&renamed(&notepads), "case.xml.txt:1", "does not use this file");

    let scratch = renamed(&[]);
    for litter in ["case.xml:Zone.Identifier", "~$case.xml", "request.xml.BAK", "._case.xml"] {
        scratch.write(&format!("cases/sound/{litter}"), "");
    }
    scratch.sjms(&["run", "cases"]).exits(0);
    std::os::unix::fs::symlink(testcases().join("basic"), scratch.path("cases/more")).unwrap();
    scratch.sjms(&["run", "cases"]).exits(2).says("cases/more is a link");
}
