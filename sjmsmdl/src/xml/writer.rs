//! Writes indented XML that can hold any string and any bytes.

use std::io::{self, Write};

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
        fill: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.open(name, attributes)?;
        self.put([">\n"])?;
        self.depth += 1;
        fill(self)?;
        self.depth -= 1;
        self.indent()?;
        self.put(["</", name, ">\n"])
    }

    /// An element that holds bytes: as text where they are text, and otherwise as base64.
    pub fn data(&mut self, name: &str, attributes: Attributes<'_>, data: &[u8]) -> io::Result<()> {
        match std::str::from_utf8(data) {
            Ok(text) if fits_xml(text) => self.text(name, attributes, text),
            _ => self.text(
                name,
                &[attributes, &[("encoding", "base64")]].concat(),
                &base64_simd::STANDARD.encode_to_string(data),
            ),
        }
    }

    /// An element that holds text. It is marked `escaped` if XML cannot carry all of its characters.
    pub fn text(&mut self, name: &str, attributes: Attributes<'_>, text: &str) -> io::Result<()> {
        if !(fits_xml(text) && attributes.iter().all(|(_, value)| fits_xml(value))) {
            let values: Vec<_> = attributes.iter().map(|(name, value)| (*name, escaped(value))).collect();
            let attributes: Vec<_> =
                values.iter().map(|(name, value)| (*name, &**value)).chain([("escaped", "true")]).collect();
            return self.text(name, &attributes, &escaped(text));
        }
        self.open(name, attributes)?;
        // CDATA keeps markup readable, but cannot hold its own end or a carriage return.
        let lacks = |part: &[u8]| memchr::memmem::find(text.as_bytes(), part).is_none();
        if text.is_empty() {
            self.put(["/>\n"])
        } else if text.starts_with('<') && lacks(b"\r") && lacks(b"]]>") {
            self.put(["><![CDATA[", text, "]]></", name, ">\n"])
        } else {
            self.put([">", &partial_escape(text), "</", name, ">\n"])
        }
    }

    fn open(&mut self, name: &str, attributes: Attributes<'_>) -> io::Result<()> {
        self.indent()?;
        self.put(["<", name])?;
        attributes.iter().try_for_each(|&(name, value)| {
            self.put([" ", name, "=\"", &Attribute::from((name, value)).value, "\""])
        })
    }

    fn indent(&mut self) -> io::Result<()> {
        (0..self.depth).try_for_each(|_| self.put(["  "]))
    }

    #[inline]
    fn put<const N: usize>(&mut self, pieces: [&str; N]) -> io::Result<()> {
        pieces.iter().try_for_each(|piece| self.out.write_all(piece.as_bytes()))
    }
}

fn is_xml_char(character: char) -> bool {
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
