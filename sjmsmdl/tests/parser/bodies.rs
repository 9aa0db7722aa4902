//! Charsets, codings, MIME and envelopes.

use sjmsmdl::jms::{Body, Message};
use sjmsmdl::{Context, MessageParser, Payload, Role};

use crate::support::*;

const ILL_FORMED: &[&str] = &["error envelope-well-formed"];
const MISMATCH: &[&str] = &["error charset-agrees contentTypeMismatch"];

fn declared(encoding: &str) -> String {
    format!("<?xml version='1.0' encoding='{encoding}'?>{}", soap11(ECHO))
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| character as u8).collect()
}

fn labelled(charset: &str, bytes: impl Into<Vec<u8>>) -> Message {
    request().with("contentType", format!("text/xml; charset={charset}")).holding(bytes)
}

/// The payload of a message that has no findings.
#[track_caller]
fn payload(message: &Message) -> Payload {
    check(message).none();
    MessageParser::default()
        .parse(Role::Request, message, &Context::default())
        .unwrap()
        .content
        .payload()
        .unwrap()
}

#[test]
fn every_honest_encoding_gives_the_same_characters() {
    let marked = |text: String| format!("\u{feff}{text}");
    for message in [
        labelled("utf8", soap11(ECHO)),
        labelled("UTF-8", marked(declared("utf-8"))),
        labelled("UTF-16", utf16(&marked(declared("UTF-16")), u16::to_be_bytes)),
        labelled("utf-16", utf16(&marked(soap11(ECHO)), u16::to_le_bytes)),
        labelled("UTF-16LE", utf16(&declared("UTF-16"), u16::to_le_bytes)),
        labelled("latin1", latin1(&declared("ISO-8859-1"))),
        labelled("windows-1252", latin1(&declared("windows-1252"))),
        request().holding(latin1(&declared("iso-8859-1"))),
        request().holding(utf16(&marked(soap11(ECHO)), u16::to_be_bytes)),
    ] {
        assert_eq!(payload(&message).envelope, soap11(ECHO));
    }
}

#[test]
fn latin1_is_not_windows_1252() {
    let text = declared("ISO-8859-1").replace('é', "\u{80}");
    assert!(payload(&request().holding(latin1(&text))).envelope.contains('\u{80}'));
}

#[test]
fn a_charset_at_odds_with_the_xml_is_a_mismatch() {
    check(&labelled("UTF-16", declared("UTF-8"))).are(MISMATCH).saying("declares UTF-8");
    check(&labelled("UTF-16", soap11(ECHO))).are(MISMATCH).saying("is in UTF-8");
    check(&labelled("UTF-8", latin1(&declared("ISO-8859-1")))).are(MISMATCH);
    check(&labelled("UTF-16BE", utf16(&format!("\u{feff}{}", soap11(ECHO)), u16::to_le_bytes))).are(MISMATCH);
    check(&labelled("no-such", declared("UTF-8"))).are(MISMATCH);
    check(&labelled("ISO-8859-1", latin1(&soap11(ECHO))))
        .are(&["warning charset-declared contentTypeMismatch"]);
}

#[test]
fn bytes_that_are_not_in_their_charset_are_ill_formed() {
    check(&request().holding(latin1(&soap11(ECHO)))).are(ILL_FORMED);
    check(&request().holding(declared("US-ASCII"))).are(ILL_FORMED);
    check(&request().holding(declared("UTF-16"))).are(ILL_FORMED);
    check(&request().holding(declared("no-such"))).are(ILL_FORMED);
}

#[test]
fn a_body_that_we_cannot_decode_gets_no_verdict() {
    let utf32: Vec<u8> = format!("\u{feff}{}", soap11(ECHO))
        .chars()
        .flat_map(|character| u32::from(character).to_le_bytes())
        .collect();
    for (message, finding) in [
        (labelled("UTF-32", utf32), "note charset-supported"),
        (labelled("IBM037", *b"\x4c\x6f\xa7\x94"), "note charset-supported"),
        (labelled("IBM850", declared("IBM850")), "note charset-supported"),
        (
            request().with("contentEncoding", "br"),
            "note content-encoding-supported contentEncodingNotSupported",
        ),
    ] {
        assert_eq!(sjmsmdl::rules::verdict(&check(&message).are(&[finding]).0), None);
    }
}

#[test]
fn text_keeps_its_characters_whatever_it_declares() {
    for encoding in ["ISO-8859-1", "UTF-16", "US-ASCII"] {
        assert_eq!(payload(&labelled("UTF-8", "").holding_text(declared(encoding))).envelope, soap11(ECHO));
    }
}

#[test]
fn gzip_and_identity_are_decoded() {
    let envelope = soap11(ECHO);
    let (front, back) = envelope.as_bytes().split_at(20);
    for message in [
        request().with("contentEncoding", "identity"),
        request().with("contentEncoding", "gzip").holding(gzip(envelope.as_bytes())),
        request().with("contentEncoding", "GZIP").holding([gzip(front), gzip(back)].concat()),
    ] {
        assert_eq!(payload(&message).envelope, envelope);
    }
}

#[test]
fn a_coding_that_cannot_be_undone_is_never_passed() {
    let coded = |coding| request().with("contentEncoding", coding);
    check(&coded("rot13")).are(&["error content-encoding contentEncodingNotSupported"]);

    check(&coded("gzip").holding_text(soap11(ECHO)))
        .are(&["error content-encoding-text contentEncodingNotSupported"]);
    check(&coded("gzip")).are(&["error content-encoding-applied"]);
    check(&coded("gzip").holding(&gzip(soap11(ECHO).as_bytes())[..40]))
        .are(&["error content-encoding-applied"]);
}

#[test]
fn an_ill_formed_envelope_is_never_passed() {
    let contents = [
        "<a>",
        "<a></b>",
        "<a b='1' b='2'/>",
        "<p:a/>",
        "<:a/>",
        "<a :b='1'/>",
        "<a></:a>",
        "<a xmlns:p=''/>",
        "<a xmlns:xmlns='urn:x'/>",
        "<a>&nbsp;</a>",
        "<a>&#0;</a>",
        "<a>\u{1}</a>",
        "<a>]]></a>",
        "<a b=1/>",
        "<a p:xmlns='1'/>",
        "<!-- a -- b -->",
    ];
    let prologs = [
        "<?xml version='2.0'?>",
        "<?xml encoding='UTF-8'?>",
        "<?xml version='1.0' standalone='maybe'?>",
        "<?xml version='1.0'encoding='UTF-8'?>",
        " <?xml version='1.0'?>",
        "<?xml version='1.0'?><?xml version='1.0'?>",
        "\u{feff}\u{feff}",
        "text",
    ];
    let bodies =
        contents.map(soap11).into_iter().chain(prologs.map(|prolog| format!("{prolog}{}", soap11(ECHO))));
    for body in bodies.chain([String::new(), " ".into(), soap11(ECHO) + "<a/>"]) {
        check(&request().holding(body.clone())).are(ILL_FORMED);
        check(&request().holding_text(body)).are(ILL_FORMED);
    }
    check(&Message { body: Body::Text(None), ..request() }).are(ILL_FORMED);
}

#[test]
fn unusual_but_well_formed_xml_conforms() {
    check(&request().holding(format!(
        "<?xml\r\nversion = \"1.0\"\tstandalone='yes' ?>\n<!-- <a b=' -->{}\n",
        soap11("<a b='>'><![CDATA[<:?]]></a>")
    )))
    .none();
}

#[test]
fn a_dtd_or_instruction_is_refused_unread() {
    let dtd = r#"<!DOCTYPE e [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>"#;
    check(&request().holding(format!("{dtd}{}", soap11("<a>&b;</a>")))).are(&["error envelope-plain"]);
    check(&request().holding(soap11("<?php x?>"))).are(&["error envelope-plain"]);
}

#[test]
fn xml_that_is_not_a_soap_envelope_is_refused() {
    check(&request().holding(ECHO)).are(&["error envelope-version"]);
    let envelope = |content| {
        request().holding(format!(
            "<e:Envelope xmlns:e='http://schemas.xmlsoap.org/soap/envelope/'>{content}</e:Envelope>"
        ))
    };
    for content in [
        "",
        "<e:Body/><e:Header/>",
        "<e:Body/><e:Body/>",
        "<a xmlns='urn:a'/><e:Body/>",
        "x<e:Body/>",
        "<e:Header><a xmlns='urn:a' e:mustUnderstand='yes'/></e:Header><e:Body/>",
        "<e:Header><a/></e:Header><e:Body/>",
    ] {
        check(&envelope(content)).are(&["error envelope-structure"]);
    }
    check(&envelope("<e:Header/><e:Body/><a xmlns='urn:a'/>")).none();
}

#[test]
fn the_media_type_must_suit_the_envelope() {
    for content_type in ["application/soap+xml", "text/plain", "application/xml", "xml", ""] {
        check(&request().with("contentType", content_type)).are(&["error content-type"]);
    }
    check(&request().with("contentType", " Text/XML ; Charset=utf-8")).none();
}

#[test]
fn a_length_from_write_utf_is_named() {
    let envelope = soap11(ECHO);
    check(&request().holding([&(envelope.len() as u16).to_be_bytes(), envelope.as_bytes()].concat()))
        .are(&["error bytes-unprefixed"]);
}

fn swa(part_headers: &str, content: &str) -> String {
    mime(&[("Content-Type: text/xml;\r\n\tcharset=UTF-8", &soap11(ECHO)), (part_headers, content)])
}

#[test]
fn attachments_keep_their_bytes() {
    for (headers, content, bytes) in [
        ("Content-ID: <a>", "\r\n--B-no\r\n", &b"\r\n--B-no\r\n"[..]),
        ("content-id:<a>\r\nContent-Transfer-Encoding: BASE64", "AP8=\r\n", b"\0\xff"),
        ("Content-ID: <a>\r\nContent-Transfer-Encoding: quoted-printable", "=00=FF", b"\0\xff"),
        ("Content-ID: <a>", "", b""),
    ] {
        let attachments =
            payload(&request().with("contentType", SWA).holding(swa(headers, content))).attachments;
        assert_eq!(
            attachments.iter().map(|part| (&*part.id, &*part.data)).collect::<Vec<_>>(),
            [("a", bytes)]
        );
    }
}

#[test]
fn start_names_the_root_part() {
    let body =
        mime(&[("Content-ID: <a>", "x"), ("Content-ID: <r>\r\nContent-Type: text/xml", &soap11(ECHO))]);
    let message = request().with("contentType", format!(r#"{SWA}; start="<r>""#)).holding(body);
    assert_eq!(payload(&message).envelope, soap11(ECHO));
}

#[test]
fn a_charset_on_multipart_is_harmless() {
    check(
        &request().with("contentType", format!("{SWA}; charset=UTF-8")).holding(swa("Content-ID: <a>", "x")),
    )
    .none();
}

#[test]
fn broken_mime_names_its_cause() {
    let good = swa("Content-ID: <a>", "x");
    let broken =
        |content_type: &str, body: String| check(&request().with("contentType", content_type).holding(body));
    let structure = &["error multipart-structure"];
    broken(SWA, format!("\r\n{good}")).are(&["error multipart-first-boundary"]);
    broken(SWA, good.replace("--B--", "")).are(structure).saying("last boundary");
    broken(SWA, good.replace("\r\n", "\n")).are(structure).saying("CRLF");
    broken(&SWA.replace("=B", "=--B"), good.clone()).are(structure).saying("two hyphens");
    broken("multipart/related", good.clone()).are(structure).saying("no boundary parameter");
    broken(&format!("{SWA}; start=r"), good.clone()).are(structure).saying("start");
    broken(SWA, good.replace("</env:Body>", "")).are(ILL_FORMED);
    broken(MTOM, mtom("a", "Content-Type: image/png", "x").replace("<a>", "<b>"))
        .are(structure)
        .saying("xop:Include");
}

#[test]
fn a_binary_part_in_text_is_said_to_be_corrupted() {
    let text = |headers, content| {
        check(&request().with("contentType", MTOM).holding_text(mtom("a", headers, content)))
    };
    text("Content-Type: image/png\r\nContent-Transfer-Encoding: binary", "\u{fffd}PNG")
        .are(&["warning text-binary-part"])
        .saying("the sender corrupts");
    text("Content-Type: image/png\r\nContent-Transfer-Encoding: base64", "iVBORw==").none();
}

#[test]
fn a_header_block_is_ours_only_by_the_roles_of_its_own_version() {
    use sjmsmdl::SoapVersion::{Soap11, Soap12};
    let next =
        ["http://schemas.xmlsoap.org/soap/actor/next", "http://www.w3.org/2003/05/soap-envelope/role/next"];
    for (version, attribute, target, is_ours) in [
        (Soap11, "actor", next[0], true),
        (Soap11, "actor", "http://example.com/next", false),
        (Soap11, "role", "urn:another", true),
        (Soap12, "role", next[1], true),
        (Soap12, "role", next[0], false),
        (Soap12, "actor", "urn:another", true),
    ] {
        let header = format!(
            "<env:Header><h xmlns='urn:h' env:mustUnderstand='1' env:{attribute}='{target}'/></env:Header>"
        );
        let payload = sjmsmdl::Payload::new(version.wrap("").replace("<env:Body>", &(header + "<env:Body>")));
        let envelope = sjmsmdl::Content::of(&payload, &sjmsmdl::Limits::DEFAULT).unwrap().envelope.unwrap();
        assert_eq!(
            envelope.mandatory_headers().len(),
            usize::from(is_ours),
            "{version} {attribute} {target}"
        );
    }
}
