//! What a client and a service can both get wrong in a message that they send.

use jms::{Body, Message};
use sjmsmdl::SoapVersion::{Soap11, Soap12};
use sjmsmdl::rules::*;

use super::catalogue::Planter;
use crate::selftest::edits::Edits;
use crate::selftest::twist::{Twist, editing, replacing};

pub fn plant(bed: &mut Planter<'_>) {
    properties(bed);
    envelopes(bed);
    encodings(bed);
    attachments(bed);
}

fn when(test: fn(&Message) -> bool, edit: fn(&mut Message)) -> Twist {
    editing(move |message| {
        if test(message) {
            edit(message);
        }
    })
}

fn is_soap12(message: &Message) -> bool {
    message.value("contentType").starts_with(Soap12.media_type())
}

/// Bytes that are an envelope in UTF-8 and nothing else.
fn is_plain(message: &Message) -> bool {
    !message.is_text() && message.body.data().is_some_and(|bytes| bytes.starts_with(b"<env:"))
}

fn properties(bed: &mut Planter<'_>) {
    bed.plant(
        "omits-binding-version",
        &BINDING_VERSION_PRESENT,
        editing(|message| message.unset("bindingVersion")),
    );
    bed.plant(
        "omits-binding-version-in-soap12",
        &BINDING_VERSION_PRESENT,
        when(is_soap12, |message| message.unset("bindingVersion")),
    );
    bed.plant(
        "sends-the-soap-version-as-binding-version",
        &BINDING_VERSION,
        when(is_soap12, |message| message.set("bindingVersion", "1.2")),
    );
    bed.plant(
        "sends-binding-version-as-a-double",
        &PROPERTY_TYPE,
        editing(|message| message.set("bindingVersion", 1.0)),
    );
    bed.plant(
        "omits-content-type-in-text",
        &CONTENT_TYPE_PRESENT,
        when(Message::is_text, |message| message.unset("contentType")),
    );
    bed.plant(
        "labels-soap12-as-text-xml",
        &CONTENT_TYPE,
        when(is_soap12, |message| message.set("contentType", Soap11.media_type())),
    );
    bed.plant(
        "copies-http-header-names",
        &PROPERTY_NAME,
        editing(|message| _ = message.properties.insert("Content-Length", "0")),
    );
}

fn envelopes(bed: &mut Planter<'_>) {
    bed.plant("sends-a-stream-message", &MESSAGE_TYPE, when(is_plain, |message| message.body = Body::Stream));
    bed.plant(
        "writes-bytes-with-write-utf",
        &BYTES_UNPREFIXED,
        when(is_plain, |message| {
            message.map_bytes(|bytes| [&(bytes.len() as u16).to_be_bytes(), bytes].concat());
        }),
    );
    bed.plant("does-not-flush-the-last-tag", &ENVELOPE_WELL_FORMED, replacing("</env:Envelope>", ""));
    bed.plant(
        "uses-a-draft-soap-namespace",
        &ENVELOPE_VERSION,
        replacing("2003/05/soap-envelope", "2001/12/soap-envelope"),
    );
    bed.plant(
        "puts-the-header-after-the-body",
        &ENVELOPE_STRUCTURE,
        replacing("</env:Body>", "</env:Body><env:Header/>"),
    );
    bed.plant(
        "leaves-a-stylesheet-instruction",
        &ENVELOPE_PLAIN,
        replacing("<env:Body>", "<env:Body><?xml-stylesheet href='a'?>"),
    );
}

fn encodings(bed: &mut Planter<'_>) {
    let is_gzip: fn(&Message) -> bool = |message| message.value("contentEncoding") == "gzip";
    bed.plant(
        "sends-the-charset-as-content-coding",
        &CONTENT_ENCODING,
        when(is_plain, |message| message.set("contentEncoding", "UTF-8")),
    );
    bed.plant(
        "says-gzip-on-text",
        &CONTENT_ENCODING_TEXT,
        when(Message::is_text, |message| message.set("contentEncoding", "gzip")),
    );
    bed.plant(
        "says-gzip-and-does-not-compress",
        &CONTENT_ENCODING_APPLIED,
        when(
            |message| is_plain(message) && is_soap12(message),
            |message| message.set("contentEncoding", "gzip"),
        ),
    );
    bed.plant(
        "labels-utf8-as-utf16",
        &CHARSET_AGREES,
        when(is_plain, |message| message.change("contentType", |kind| kind.replace("UTF-8", "UTF-16"))),
    );
    bed.plant(
        "names-latin1-only-in-the-content-type",
        &CHARSET_DECLARED,
        when(
            |message| is_plain(message) && message.body.data().is_some_and(|bytes| bytes.is_ascii()),
            |message| message.change("contentType", |kind| kind.replace("UTF-8", "ISO-8859-1")),
        ),
    );
    if bed.party == crate::Party::Client {
        bed.plant(
            "does-not-finish-the-gzip-stream",
            &CONTENT_ENCODING_APPLIED,
            when(is_gzip, |message| message.map_bytes(|bytes| bytes[..bytes.len() - 8].into())),
        );
        bed.plant(
            "always-says-utf8",
            &CHARSET_AGREES,
            editing(|message| {
                message.change("contentType", |kind| {
                    kind.replace("UTF-16", "UTF-8").replace("ISO-8859-1", "UTF-8")
                });
            }),
        );
    }
}

fn attachments(bed: &mut Planter<'_>) {
    bed.plant(
        "writes-crlf-before-the-first-boundary",
        &MULTIPART_FIRST_BOUNDARY,
        when(Message::is_multipart, |message| _ = message.replace("--", "\r\n--")),
    );
    bed.plant("omits-the-closing-hyphens", &MULTIPART_STRUCTURE, replacing("-0--", "-0"));
    bed.plant(
        "omits-the-type-parameter",
        &MULTIPART_TYPE,
        editing(|message| message.change("contentType", |kind| kind.replace("; type=", "; kind="))),
    );
    bed.plant(
        "leaves-the-type-parameter-unquoted",
        &CONTENT_TYPE_QUOTING,
        editing(|message| {
            message.change("contentType", |kind| kind.replace(r#"type="text/xml""#, "type=text/xml"));
        }),
    );
    bed.plant(
        "compresses-multipart",
        &CONTENT_ENCODING_MULTIPART,
        when(
            |message| message.is_multipart() && !message.is_text(),
            |message| {
                message.set("contentEncoding", "gzip");
                message.map_bytes(sjmsmdl::gzip);
            },
        ),
    );
}
