//! Saved results, and every report of them.

use std::os::unix::fs::MetadataExt;
use std::process::Command;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::support::{Output, PRIORITY_CASE, Scratch, adapter};

/// Never write this anew: it stands for the files that users have kept.
const FORMAT_1: &str = include_str!("../result-format-1.json");

const HOSTILE: &str = "</pre></title><script>document.title='taken'</script><img src=x>\"']]>&amp;";

/// A folder with the kept result as `old.json`, and a changed copy as `new.json`.
fn with_results(change: impl FnOnce(&mut Value)) -> Scratch {
    let (scratch, mut result) = (Scratch::new(), serde_json::from_str(FORMAT_1).unwrap());
    change(&mut result);
    scratch.write("old.json", FORMAT_1);
    scratch.write("new.json", result.to_string());
    scratch
}

/// Each test's name, with the name and message of its first child.
fn junit_tests(xml: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let tests = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let tell = |test: roxmltree::Node<'_, '_>| {
        let child = test.first_element_child();
        let words = [
            test.attribute("name"),
            child.map(|it| it.tag_name().name()),
            child.and_then(|it| it.attribute("message")),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" | ")
    };
    tests.map(tell).collect()
}

#[test]
fn a_saved_result_gives_the_reports_that_its_run_gave() {
    let scratch = Scratch::with_copies(PRIORITY_CASE, &["bad", "good"]);
    let outputs = ["--output", "r.json", "--output", "r.xml", "--output", "r.html"];
    let run = scratch.sjms(&[&["run", "cases", "--client", &adapter("no-priority")], &outputs[..]].concat());
    assert_eq!(scratch.sjms(&["report", "r.json"]), run.exits(1).says("--filter bad").hides("hunter2"));
    for (format, file) in [("json", "r.json"), ("junit", "r.xml"), ("html", "r.html")] {
        let report = scratch.sjms(&["report", "r.json", "--format", format]).exits(1).hides("hunter2");
        assert_eq!(report.says("about to use").out, scratch.read(file));
    }
    let saved: Value = serde_json::from_str(&scratch.read("r.json")).unwrap();
    let messages = saved["cases"][0]["messages"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(messages.iter().map(|message| &message["checkpoint"])),
        ["request sent", "request received", "response sent", "response received"]
    );
    assert_eq!((&saved["format"], &saved["cases"][1]["messages"]), (&json!(1), &json!([])));
}

#[test]
fn format_1_opens_in_every_encoding() {
    let scratch = Scratch::new();
    let marked = format!("\u{FEFF}{FORMAT_1}");
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [FORMAT_1.into(), marked.into_bytes(), utf16] {
        scratch.write("r.json", bytes);
        scratch
            .sjms(&["report", "r.json"])
            .exits(1)
            .says("FAIL bad   client at fault")
            .says("rerun: sjms run cases --client ./adapter --service ./adapter --filter bad");
    }
    scratch.sjms_reading(&["report", "-"], FORMAT_1).exits(1).says("2 passed, 1 failed, 1 failed as known");
}

#[test]
fn what_is_no_result_of_ours_is_refused() {
    let scratch = Scratch::new();
    for (text, complaint) in [
        (FORMAT_1.replace("\"format\": 1", "\"format\": 2"), "has format 2"),
        (FORMAT_1.replace("\"rule\": \"priority-header", "\"rule\": \"from-the-future"), "from-the-future"),
        (FORMAT_1.replace("  \"priority-header", "  \"from-the-future"), "from-the-future"),
        (FORMAT_1.replace("\"failed\": 2", "\"failed\": 0"), "does not agree"),
        (FORMAT_1[..200].into(), "not JSON"),
        (r#"{"findings": []}"#.into(), "not a result"),
    ] {
        scratch.write("r.json", text);
        scratch.sjms(&["report", "r.json"]).exits(2).says("r.json: ").says(complaint);
    }
}

#[test]
fn a_bad_output_is_refused_before_the_run_and_spoils_no_other() {
    let scratch = Scratch::new();
    scratch.write("kept.json", "as it was");
    for (path, complaint) in [("r.pdf", ".json, .xml or .html"), ("nowhere/r.html", "cannot write nowhere")] {
        let outputs = ["--output", "kept.json", "--output", "new.xml", "--output", path];
        scratch
            .sjms(&[&["run", "--client", &adapter("none")], &outputs[..]].concat())
            .exits(2)
            .says(complaint);
    }
    assert_eq!(scratch.read("kept.json"), "as it was");
    assert!(!scratch.path("starts").exists() && !scratch.path("new.xml").exists());
}

#[test]
fn junit_tells_failures_from_known_ones_and_from_errors() {
    let scratch = with_results(|result| {
        result["interrupted"] = json!(true);
        result["cases"][3]["known_failure"] = json!("once");
        result["summary"]["fixed"] = json!(1);
    });
    let tests = junit_tests(&scratch.sjms(&["report", "old.json", "--format", "junit"]).exits(1).out);
    assert_eq!(tests[0], "bad | failure | client at fault, seen at \"request sent\"");
    assert!(tests[1].starts_with("broken | error | cases/broken/case.xml"), "{tests:?}");
    assert_eq!(tests[3..], ["good", "known-bad | skipped | known failure: priorities come later"]);

    let tests = junit_tests(&scratch.sjms(&["report", "new.json", "--format", "junit"]).exits(3).out);
    assert_eq!(tests[3], "good | failure | it passes, so take it off the known failures");
    assert_eq!(tests[5], "the run | error | the run was interrupted");
}

#[test]
fn a_strict_run_stays_strict() {
    for (strict, code, word, child) in [(false, 0, "PASS  ", "system-out"), (true, 1, "FAIL  ", "failure")] {
        let scratch = with_results(|result| {
            result["strict"] = json!(strict);
            result["cases"] = json!([result["cases"][3]]);
            result["cases"][0]["verdict"] = json!("warned");
            result["summary"] = json!(sjms::Summary { warned: 1, ..Default::default() });
        });
        scratch.sjms(&["report", "new.json"]).exits(code).says(word);
        let report = scratch.sjms(&["report", "new.json", "--format", "junit"]).exits(code);
        assert_eq!(junit_tests(&report.out), [format!("good | {child}")]);
    }
}

#[test]
fn the_matrix_calls_a_rule_broken_only_when_a_finding_names_it() {
    let scratch = with_results(|result| result["cases"][0]["rules"] = json!(["content-type"]));
    scratch.sjms(&["run", "--filter", PRIORITY_CASE, "--output", "good.json"]).exits(0);
    let matrix =
        scratch.sjms(&["report", "new.json", "good.json"]).exits(1).says("1  FAIL").says("2  PASS").out;
    let rows: Vec<_> = matrix.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")).collect();
    assert_eq!(
        rows[1..3],
        [
            "priority-header MUST broken (2 of 3, client) passed (1 of 1)",
            "content-type MUST case failed (1 of 1, client) -"
        ]
    );
    scratch
        .sjms(&["report", "new.json", "good.json", "--format", "html"])
        .exits(1)
        .says("<th>1. python 1.0 as client and service</th>")
        .says("not tested");
    scratch.sjms(&["report", "good.json", "good.json"]).exits(0);
    scratch.sjms(&["report", "new.json", "good.json", "--format", "json"]).exits(2).says("one result");
}

#[test]
fn a_service_gets_no_credit_for_what_the_reference_client_did() {
    let scratch = Scratch::with_copies(PRIORITY_CASE, &["a"]);
    scratch.edit("cases/a/case.xml", "<rule>", "<rule>message-sent</rule><rule>response-sent</rule><rule>");
    let page = |role| scratch.sjms(&["run", "cases", role, &adapter("none"), "--format", "html"]).exits(0);
    page("--service").says("#text=response-sent").hides("#text=message-sent");
    page("--client").says("#text=message-sent").hides("#text=response-sent");
}

#[test]
fn the_page_shows_a_failure_and_the_outcomes_taken() {
    with_results(|_| {})
        .sjms(&["report", "old.json", "--format", "html"])
        .exits(1)
        .says("<strong>Failed</strong>")
        .says("client<small>at fault</small>")
        .says("<span>request sent</span><i></i><small>differs</small>")
        .says("<code>int 8</code>")
        .says("&lt;JMSPriority&gt;4&lt;/JMSPriority&gt;")
        .says("--filter bad</pre>")
        .says("Listed because: priorities come later")
        .says("Taken: <b>");
}

/// A failing case whose title and payload are markup.
fn hostile_run() -> Scratch {
    let scratch = Scratch::with_copies(PRIORITY_CASE, &["a<b>\"&", "calm"]);
    let escaped = HOSTILE.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    scratch.edit("cases/a<b>\"&/case.xml", "<title>", &format!("<title>{escaped}"));
    scratch.edit("cases/a<b>\"&/case.xml", "hello", &format!("{escaped}<script>hello</script>"));
    scratch.sjms(&["run", "cases", "--output", "r.html", "--output", "r.xml"]).exits(1);
    scratch
}

#[test]
fn a_hostile_title_and_payload_stay_text() {
    let scratch = hostile_run();
    let page = scratch.read("r.html");
    assert!(page.contains("&lt;/pre&gt;&lt;/title&gt;&lt;script&gt;"));
    assert_eq!(["<script", "<img", "a<b>"].map(|markup| page.matches(markup).count()), [1, 0, 0]);
    assert!(junit_tests(&scratch.read("r.xml"))[0].starts_with("a<b>\"& | failure"));
}

#[test]
fn characters_that_xml_or_a_terminal_cannot_take_are_spelt_out() {
    let text = json!(format!("\0\u{1b}[2J\u{FFFF}\u{202E}{HOSTILE}"));
    let scratch = with_results(|result| {
        for pointer in [
            "/client",
            "/command/1",
            "/cases/0/id",
            "/cases/0/logs/0/lines/0",
            "/cases/0/defects/0/differences/0/got",
            "/cases/0/messages/0/description",
            "/cases/1/reason",
            "/cases/2/outcome",
            "/cases/4/known_failure",
        ] {
            *result.pointer_mut(pointer).unwrap() = text.clone();
        }
    });
    let report = |format| scratch.sjms(&["report", "new.json", "--format", format]).exits(1);
    for format in ["text", "junit", "html"] {
        let out = report(format).says(r"\u{0}\u{1b}[2J\u{ffff}\u{202e}").out;
        assert!(!out.contains(['\0', '\u{1b}', '\u{FFFF}', '\u{202E}']), "{format}");
    }
    report("html").hides("<img");
    assert!(junit_tests(&report("junit").out)[4].ends_with(HOSTILE));
}

/// The document of `r.html`, once its script has run.
fn in_chromium(scratch: &Scratch, fragment: &str) -> String {
    let is_root = scratch.path("r.html").metadata().unwrap().uid() == 0;
    let output = Command::new("chromium")
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update", "--dump-dom"])
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", scratch.path("profile").display()))
        .arg(format!("file://{}#{fragment}", scratch.path("r.html").display()))
        .output()
        .expect("chromium is on PATH");
    Output::from(output).exits(0).out
}

#[test]
#[ignore = "needs Chromium: run make test"]
fn the_filter_works_in_a_browser() {
    let scratch = hostile_run();
    for (fragment, shown) in [
        ("", [true, true]),
        ("verdict=failed", [true, false]),
        ("text=CALM+priority", [false, true]),
        ("text=calm&verdict=failed", [false, false]),
    ] {
        let page = in_chromium(&scratch, fragment);
        let tags =
            page.split("<details class=\"case\"").skip(1).map(|rest| rest.split("<summary>").next().unwrap());
        assert_eq!(Vec::from_iter(tags.map(|tag| !tag.contains(" hidden="))), shown, "#{fragment}");
        assert_eq!(page.contains("hidden=\"\">Nothing matches"), shown.contains(&true), "#{fragment}");
        assert!(page.contains("<title>The reference parties"), "a script from the case has run");
    }
}
