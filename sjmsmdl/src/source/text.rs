//! From the bytes of a file to its text.

use std::borrow::Cow;

use bytes::Bytes;
use bytestring::ByteString;

use crate::body::Sniffed;

/// The text of a file that is not XML: UTF-8, or UTF-16 with a byte order mark.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (_, encoding, true) => Err(format!("the file is not valid {}; save it as UTF-8", encoding.name())),
    }
}

/// Decodes a file as XML says, with line feeds for line ends. A byte order mark beats the declaration,
/// which editors do not update.
pub fn xml_text(bytes: &Bytes) -> Result<ByteString, String> {
    let sniffed = Sniffed::new(bytes);
    let declared = sniffed.declared.as_deref().map(str::parse).transpose()?;
    let charset =
        sniffed.evident.or(declared.filter(|declared| sniffed.permit(*declared))).unwrap_or_default();
    let text = charset
        .decode(sniffed.bytes)
        .ok_or_else(|| format!("the file is not valid {charset}; save it as UTF-8"))?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
}

/// A remark to follow a syntax error, if the word that `rest` starts with has what a word processor puts for a quote or
/// a space. Otherwise it is empty.
pub fn typographic(rest: &str) -> String {
    let is_lookalike = |c: &char| matches!(c, '\u{a0}' | '\u{200b}' | '\u{feff}' | '\u{2018}'..='\u{201e}');
    let found =
        rest.chars().take_while(|c| !c.is_ascii_whitespace() && !"<>\"".contains(*c)).find(is_lookalike);
    let remark = |found: char| format!("; the line has {found:?}, where only a plain quote or space will do");
    found.map(remark).unwrap_or_default()
}

/// An error in this JSON, for the person who saved it.
pub fn json_error(text: &str, error: &serde_json::Error) -> String {
    let line =
        text.lines().nth(error.line().saturating_sub(1)).filter(|_| error.is_syntax()).unwrap_or_default();
    format!("{error}{}", typographic(&line[line.floor_char_boundary(error.column().saturating_sub(1))..]))
}
