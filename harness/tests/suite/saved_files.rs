//! Files as Windows saves them give the same result as clean ones.

use walkdir::WalkDir;

use crate::support::*;

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

const SAVES: [fn(&str) -> Vec<u8>; 4] = [
    |text| text.replace('\n', "\r\n").into(),
    |text| format!("\u{feff}{text}").into(),
    |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
    |text| utf16(text, u16::to_be_bytes),
];

#[test]
fn a_message_file() {
    let scratch = Scratch::new();
    let clean = scratch.sjms_reading(&["describe", "message", "-"], MESSAGE).exits(0);
    for save in SAVES {
        scratch.write("m.json", save(MESSAGE));
        assert_eq!(scratch.sjms(&["describe", "message", "m.json"]), clean);
    }
}

#[test]
fn the_whole_corpus() {
    for save in SAVES {
        let scratch = Scratch::new();
        copy_directory(&testcases(), &scratch.path("cases"));
        for entry in WalkDir::new(scratch.path("cases")).into_iter().map(Result::unwrap) {
            if entry.path().extension().is_some_and(|extension| extension == "xml") {
                // An editor changes the encoding, and leaves the declaration as it was.
                let text = format!(
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}",
                    std::fs::read_to_string(entry.path()).unwrap()
                );
                std::fs::write(entry.path(), save(&text)).unwrap();
            }
        }
        scratch.sjms(&["run", "cases", "--strict"]).exits(0);
    }
}

#[test]
fn a_failure_keeps_its_line_and_file_names_may_have_capitals() {
    let scratch = Scratch::with_copies(PRIORITY_CASE, &["a"]);
    let line = scratch.edit("cases/a/request.xml", "<JMSPriority>8", "<JMSPriority>7");
    let text = scratch.read("cases/a/request.xml");
    std::fs::remove_file(scratch.path("cases/a/request.xml")).unwrap();
    for save in SAVES {
        scratch.write("cases/a/Request.XML", save(&text));
        scratch.sjms(&["run", "cases"]).exits(1).says(&format!("Request.XML:{line}\n"));
    }
}

#[test]
fn a_refusal_names_what_was_saved() {
    let scratch = Scratch::new();
    for (text, cause) in [
        (format!("[{MESSAGE}]"), "starts a list"),
        ("<Envelope/>".into(), "starts with '<'"),
        (MESSAGE.replacen('"', "\u{201c}", 1), "the line has '\u{201c}'"),
        (MESSAGE.replacen(' ', "\u{a0}", 1), "the line has '\\u{a0}'"),
    ] {
        scratch.sjms_reading(&["check", "message", "-"], &text).exits(2).says(cause);
    }
    scratch.write("known.txt", "headers\\priority-from-uri  why");
    scratch
        .sjms(&["run", "--known-failures", "known.txt"])
        .exits(2)
        .says("did you mean headers/priority-from-uri?");
}

#[test]
fn an_address_on_standard_input() {
    for save in SAVES {
        let mut child = Scratch::new().command(&["check", "uri", "-"]).current_dir("/").spawn().unwrap();
        std::io::Write::write_all(&mut child.stdin.take().unwrap(), &save("jms:queue:q\n")).unwrap();
        Output::from(child.wait_with_output().unwrap()).exits(0);
    }
}

#[test]
fn a_case_that_an_editor_has_laid_out_or_spoilt() {
    let scratch = Scratch::with_copies(PRIORITY_CASE, &["a"]);
    scratch.edit(
        "cases/a/request.xml",
        "<headers>",
        "<headers><JMSDestination>\n  queue://orders.in\n</JMSDestination>",
    );
    scratch.sjms(&["run", "cases"]).exits(0);
    scratch.edit(
        "cases/a/case.xml",
        r#"<payload><echo xmlns="urn:example">hello</echo></payload>"#,
        "<payload file='p.xml'/>",
    );
    for (payload, cause) in [
        ("\n", "its file is empty"),
        ("\u{a0}<a/>", "here '\\u{a0}'"),
        ("<a>Ann\u{2019}s & co</a>", "write &amp;"),
    ] {
        scratch.write("cases/a/p.xml", payload);
        scratch.sjms(&["run", "cases"]).exits(3).says(cause).hides("plain quote");
    }
}

#[test]
fn a_file_named_as_standard_input_is_not_looked_at() {
    let scratch = Scratch::new();
    scratch.write("-", "x".repeat(1_000));
    scratch.sjms_reading(&["check", "uri", "-", "--max-uri", "20"], "jms:queue:q").exits(0);
}
