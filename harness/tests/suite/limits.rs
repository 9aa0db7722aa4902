//! Under a cap on memory and on processor time, input past each default limit is refused by name, and input at the
//! limit works.

use std::process::Command;

use serde_json::json;
use sjms::jms::Message;
use sjmsmdl::{Limits, MessageFile, SoapVersion, gzip};

use crate::support::*;

const LIMITS: Limits = Limits::DEFAULT;

/// Past either cap the kernel ends the program, and no exit code is right. Processor time does not depend on how busy
/// the machine is.
fn capped(scratch: &Scratch, megabytes: usize, seconds: u32, words: &[&str]) -> Output {
    let caps = format!(r#"ulimit -d {} && ulimit -t {seconds} && exec "$0" "$@""#, megabytes << 10);
    let mut shell = Command::new("sh");
    shell.args(["-c", &caps, env!("CARGO_BIN_EXE_sjms")]).args(words).current_dir(scratch.path(""));
    shell.output().unwrap().into()
}

fn check(megabytes: usize, seconds: u32, body: impl Into<Vec<u8>>, properties: &[(&str, &str)]) -> Output {
    let mut message = Message::bytes(body.into());
    let usual = [("bindingVersion", "1.0"), ("contentType", "text/xml"), ("requestURI", "jms:queue:q")];
    for (name, value) in usual.iter().chain(properties) {
        message.properties.insert(format!("SOAPJMS_{name}"), *value);
    }
    let scratch = Scratch::new();
    scratch.write("m.json", MessageFile::json(&message).to_string());
    capped(&scratch, megabytes, seconds, &["check", "message", "m.json"])
}

fn envelope(content: &str) -> String {
    SoapVersion::Soap11.wrap(content)
}

#[track_caller]
fn assert_limit(name: &str, most: usize, far_past: usize, check: impl Fn(usize) -> Output) {
    check(most).exits(0);
    for past in [most + 1, far_past] {
        check(past).exits(2).says(&format!("limit of {most}")).says(name);
    }
}

#[test]
fn a_body_after_gzip() {
    const PIECE: usize = 1 << 20;
    let (start, end) =
        ("--b\r\nContent-Type: text/xml\r\n\r\n".to_owned() + &envelope("") + "\r\n--b\r\n\r\n", "\r\n--b--");
    let piece = gzip(&vec![0; PIECE]);
    // The last is a bomb of 8 GiB.
    assert_limit("max-body", LIMITS.body, 8 << 30, |size| {
        let zeros = size - start.len() - end.len();
        let members = [
            gzip(start.as_bytes()),
            piece.repeat(zeros / PIECE),
            gzip(&vec![0; zeros % PIECE]),
            gzip(end.as_bytes()),
        ];
        let labels = [
            ("contentEncoding", "gzip"),
            ("contentType", r#"multipart/related; boundary=b; type="text/xml""#),
        ];
        check(700, 10, members.concat(), &labels)
    });
}

#[test]
fn a_body() {
    let (scratch, head) =
        (Scratch::new(), MESSAGE.replace("text/xml", r#"multipart/related; boundary=b; type=\"text/xml\""#));
    let (start, end) =
        (format!("--b\r\nContent-Type: text/xml\r\n\r\n{}\r\n--b\r\n\r\n", envelope("")), "\r\n--b--");
    let [before, after] = [&*start, end].map(|text| json!(text).to_string());
    for (size, code, said) in [(LIMITS.body, 0, "PASS"), (LIMITS.body + 1, 2, "max-body")] {
        let (head, filler) =
            (head.split_once(r#"{"text""#).unwrap().0, "x".repeat(size - start.len() - end.len()));
        scratch.write(
            "m.json",
            [head, r#"{"text": "#, &before[..before.len() - 1], &filler, &after[1..], "}}"].concat(),
        );
        capped(&scratch, 1_500, 20, &["check", "message", "m.json"]).exits(code).says(said);
    }
}

#[test]
fn a_file_that_never_ends() {
    let scratch = Scratch::new();
    capped(&scratch, 1_200, 10, &["check", "message", "/dev/zero"]).exits(2).says("max-body");
    capped(&scratch, 700, 5, &["check", "wsdl", "/dev/zero"]).exits(2).says("max-body");
}

#[test]
fn nesting() {
    assert_limit("max-depth", LIMITS.depth, 1_000_000, |depth| {
        check(150, 3, envelope(&("<a>".repeat(depth - 2) + &"</a>".repeat(depth - 2))), &[])
    });
}

#[test]
fn attributes() {
    assert_limit("max-attributes", LIMITS.attributes, 500_000, |count| {
        check(
            150,
            3,
            envelope(&format!("<a{}/>", String::from_iter((0..count).map(|n| format!(" b{n}=''"))))),
            &[],
        )
    });
}

#[test]
fn parts() {
    assert_limit("max-parts", LIMITS.parts, 1_000_000, |count| {
        let body = format!(
            "--b\r\nContent-Type: text/xml\r\n\r\n{}\r\n{}--b--",
            envelope(""),
            "--b\r\n\r\nx\r\n".repeat(count - 1)
        );
        check(150, 3, body, &[("contentType", r#"multipart/related; boundary=b; type="text/xml""#)])
    });
}

#[test]
fn a_uri() {
    assert_limit("max-uri", LIMITS.uri, 5_000_000, |length| {
        let uri = "jms:queue:q?".to_owned()
            + &String::from_iter((0..length / 10 - 2).map(|n| format!("p{n:06}=1&")));
        check(
            150,
            3,
            envelope(""),
            &[("requestURI", &format!("{uri}z={}", "z".repeat(length - uri.len() - 2)))],
        )
    });
}

#[test]
fn no_entity_is_expanded() {
    let entities = String::from_iter(
        (1..30).map(|n| format!("<!ENTITY e{n} '{}'>", format!("&e{};", n - 1).repeat(10))),
    );
    let bomb = |root: &str| format!("<!DOCTYPE a [<!ENTITY e0 'x'>{entities}]>{root}");
    check(150, 3, bomb(&envelope("<a>&e29;</a>")), &[]).exits(1).says("document type declaration");
    check(150, 3, envelope("<a>&lt;&#65;</a>"), &[]).exits(0);

    let scratch = Scratch::new();
    scratch
        .write("a.wsdl", bomb("<definitions xmlns='http://schemas.xmlsoap.org/wsdl/'>&e29;</definitions>"));
    scratch.write("case/request.xml", bomb("<request>&e29;</request>"));
    capped(&scratch, 150, 3, &["check", "wsdl", "a.wsdl"]).says("document type declaration").hides("PASS");
    capped(&scratch, 150, 3, &["check", "cases", "case"]).exits(1).says("document type declaration");
}

#[test]
fn an_adapters_line() {
    let scratch = Scratch::new();
    let run = |megabytes, client: &str, more: &[&str]| {
        capped(
            &scratch,
            megabytes,
            10,
            &[&["run", "--filter", PRIORITY_CASE, "--client", client], more].concat(),
        )
    };
    run(1_200, "cat /dev/zero", &[])
        .exits(3)
        .says(&format!("longer than the limit of {} bytes (max-body)", LIMITS.file()));

    // The adapter's own hello is dropped for one of just the longest length, and then for one a byte longer.
    let longest = Limits { body: 100_000, ..LIMITS }.file();
    let hello =
        json!({ "op": "hello", "protocol": 1, "name": "n", "version": "1", "roles": ["client"] }).to_string();
    let client = format!("cat hello; {} | {{ read -r _; cat; }}", adapter("none"));
    for (length, code) in [(longest, 0), (longest + 1, 3)] {
        scratch.write("hello", format!("{hello}{}\n", " ".repeat(length - hello.len() - 1)));
        run(300, &client, &["--max-body", "100000"]).exits(code);
    }
}
