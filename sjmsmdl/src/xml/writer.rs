//! Writes indented XML that can hold any string and any bytes.

use std::fmt::{self, Write};

use base64_simd::AsOut;
use quick_xml::escape::partial_escape;
use quick_xml::events::attributes::Attribute;

type Attributes<'a> = &'a [(&'a str, &'a str)];

/// quick-xml does the escaping. Its own writer builds each tag on the heap, which took a fifth of the time
/// for a small message.
pub struct Writer<W> {
    out: W,
    depth: usize,
}

impl<W: Write> Writer<W> {
    pub fn new(out: W) -> Self {
        Self { out, depth: 0 }
    }

    /// An element that holds elements.
    pub fn parent(
        &mut self,
        name: &str,
        attributes: Attributes<'_>,
        fill: impl FnOnce(&mut Self) -> fmt::Result,
    ) -> fmt::Result {
        self.start(name, attributes, false)?;
        self.put([">\n"])?;
        self.depth += 1;
        fill(self)?;
        self.depth -= 1;
        self.indent()?;
        self.put(["</", name, ">\n"])
    }

    /// An element that holds bytes: as text where they are text, and otherwise as base64.
    pub fn data(&mut self, name: &str, attributes: Attributes<'_>, data: &[u8]) -> fmt::Result {
        if let Some(text) = str::from_utf8(data).ok().filter(|text| fits_xml(text)) {
            return self.text(name, attributes, text);
        }
        let attributes = [attributes, &[("encoding", "base64")]].concat();
        self.start(name, &attributes, !all_fit_xml(&attributes))?;
        self.put([">"])?;
        // Piece by piece, so that a large attachment is never held a second time.
        let mut buffer = [0; 4096];
        for piece in data.chunks(buffer.len() / 4 * 3) {
            self.put([base64_simd::STANDARD.encode_as_str(piece, buffer[..].as_out())])?;
        }
        self.put(["</", name, ">\n"])
    }

    /// An element that holds text. It is marked `escaped` if XML cannot carry all of its characters.
    pub fn text(&mut self, name: &str, attributes: Attributes<'_>, text: &str) -> fmt::Result {
        let is_markup = text.starts_with('<');
        let is_plain = !is_markup && is_plain(text);
        let is_escaped = !((is_plain || fits_xml(text)) && all_fit_xml(attributes));
        let text = if is_escaped { &escaped(text) } else { text };
        self.start(name, attributes, is_escaped)?;
        if text.is_empty() {
            self.put(["/>\n"])
        } else if is_plain {
            self.put([">", text, "</", name, ">\n"])
        } else if is_markup && fits_cdata(text) {
            self.put(["><![CDATA[", text, "]]></", name, ">\n"])
        } else {
            self.put([">", &partial_escape(text), "</", name, ">\n"])
        }
    }

    /// A start tag, up to its `>`.
    fn start(&mut self, name: &str, attributes: Attributes<'_>, is_escaped: bool) -> fmt::Result {
        self.indent()?;
        self.put(["<", name])?;
        for &(name, value) in attributes {
            let value = if is_escaped { &escaped(value) } else { value };
            let value = if is_plain(value) { value.into() } else { Attribute::from((name, value)).value };
            self.put([" ", name, "=\"", &value, "\""])?;
        }
        if is_escaped { self.put([" escaped=\"true\""]) } else { Ok(()) }
    }

    fn indent(&mut self) -> fmt::Result {
        (0..self.depth).try_for_each(|_| self.put(["  "]))
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, pieces: [&str; N]) -> fmt::Result {
        for piece in pieces {
            self.out.write_str(piece)?;
        }
        Ok(())
    }
}

/// Whether it is ASCII that needs no escape anywhere, as nearly every name and value is.
fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' ' | b'!' | b'#'..=b'%' | b'('..=b';' | b'=' | b'?'..=b'~'))
}

/// CDATA keeps markup readable, but cannot hold its own end or a carriage return.
fn fits_cdata(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'\r', b']', bytes).all(|at| bytes[at] == b']' && !bytes[at..].starts_with(b"]]>"))
}

fn all_fit_xml(attributes: Attributes<'_>) -> bool {
    attributes.iter().all(|(_, value)| fits_xml(value))
}

/// Whether XML 1.0 can carry it.
pub fn is_xml_char(character: char) -> bool {
    !matches!(character, '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}')
}

fn fits_xml(text: &str) -> bool {
    // With no early exit, the compiler checks many bytes at a time. U+FFFE and U+FFFF start with 0xEF.
    let is_suspect =
        |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\t') & (byte != b'\r') | (byte == 0xEF);
    !text.bytes().fold(false, |found, byte| found | is_suspect(byte)) || text.chars().all(is_xml_char)
}

/// Spells each character that XML cannot carry as `\uXXXX`, and so the backslash too.
fn escaped(text: &str) -> String {
    let mut spelt = String::with_capacity(text.len());
    for character in text.chars() {
        if character == '\\' || !is_xml_char(character) {
            spelt += &format!("\\u{:04X}", u32::from(character));
        } else {
            spelt.push(character);
        }
    }
    spelt
}
