//! Charsets, and how XML shows which one it is in.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use bytes::Bytes;
use bytestring::ByteString;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, mem};

use crate::xml::Declaration;

/// A character encoding. Its aliases parse to the same value, in any letter case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Charset {
    /// UTF-8
    #[default]
    Utf8,
    /// UTF-16, with the byte order left to a byte order mark.
    Utf16,
    /// UTF-16BE
    Utf16Be,
    /// UTF-16LE
    Utf16Le,
    /// ISO-8859-1. The web's encoding standard takes it for windows-1252, which XML does not.
    Latin1,
    /// US-ASCII
    Ascii,
    /// Any other that the web's encoding standard has.
    Other(&'static Encoding),
}

impl FromStr for Charset {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        let is = |names: &[&str]| names.iter().any(|name| label.eq_ignore_ascii_case(name));
        Ok(match Encoding::for_label_no_replacement(label.as_bytes()) {
            None => return Err(format!("sjms knows no charset {label:?}")),
            Some(encoding) if encoding == UTF_8 => Self::Utf8,
            Some(encoding) if encoding == UTF_16BE => Self::Utf16Be,
            Some(_) if is(&["utf-16le"]) => Self::Utf16Le,
            Some(encoding) if encoding == UTF_16LE => Self::Utf16,
            Some(_) if is(&["us-ascii", "ascii", "ansi_x3.4-1968"]) => Self::Ascii,
            Some(encoding) if encoding == encoding_rs::WINDOWS_1252 && !label.ends_with("1252") => {
                Self::Latin1
            }
            Some(encoding) => Self::Other(encoding),
        })
    }
}

impl fmt::Display for Charset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Charset {
    /// The preferred name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "UTF-8",
            Self::Utf16 => "UTF-16",
            Self::Utf16Be => "UTF-16BE",
            Self::Utf16Le => "UTF-16LE",
            Self::Latin1 => "ISO-8859-1",
            Self::Ascii => "US-ASCII",
            Self::Other(encoding) => encoding.name(),
        }
    }

    /// Whether a name that we cannot decode looks like one of the families of charsets that Java or IANA have.
    pub(crate) fn may_exist(label: &str) -> bool {
        const FAMILIES: [&str; 13] = [
            "ibm", "cp", "cs", "ebcdic", "utf-32", "utf-7", "ucs", "iso-", "iso_", "windows-", "x-", "jis",
            "hz-",
        ];
        FAMILIES.iter().any(|family| label.to_ascii_lowercase().starts_with(family))
    }

    pub(crate) fn is_utf16(self) -> bool {
        matches!(self, Self::Utf16 | Self::Utf16Be | Self::Utf16Le)
    }

    /// Whether both can name the same bytes: `UTF-16` stands for either byte order.
    pub(crate) fn agrees_with(self, other: Self) -> bool {
        self == other || (self.is_utf16() && other.is_utf16() && [self, other].contains(&Self::Utf16))
    }

    /// `None` if the bytes are not valid in this charset.
    pub(crate) fn decode(self, bytes: Bytes) -> Option<ByteString> {
        let encoding = match self {
            Self::Ascii if !bytes.is_ascii() => return None,
            Self::Utf8 | Self::Ascii => return bytes.try_into().ok(),
            Self::Latin1 => return Some(mem::decode_latin1(&bytes).into_owned().into()),
            Self::Utf16 | Self::Utf16Be => UTF_16BE,
            Self::Utf16Le => UTF_16LE,
            Self::Other(encoding) => encoding,
        };
        Some(encoding.decode_without_bom_handling_and_without_replacement(&bytes)?.into_owned().into())
    }

    /// Encodes XML. A character that the charset lacks becomes a character reference.
    pub(crate) fn encode(self, xml: String) -> Vec<u8> {
        let up_to = |highest: u8| {
            let mut bytes = Vec::with_capacity(xml.len());
            for character in xml.chars() {
                match u8::try_from(character) {
                    Ok(byte) if byte <= highest => bytes.push(byte),
                    _ => bytes.extend(format!("&#{};", u32::from(character)).bytes()),
                }
            }
            bytes
        };
        match self {
            Self::Utf8 => xml.into(),
            Self::Utf16 | Self::Utf16Be => xml.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Utf16Le => xml.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Latin1 => up_to(0xFF),
            Self::Ascii => up_to(0x7F),
            Self::Other(encoding) => encoding.encode(&xml).0.into_owned(),
        }
    }
}

/// What XML bytes say of their own encoding, by appendix F of XML 1.0.
pub struct Sniffed {
    /// The bytes after the byte order mark.
    pub bytes: Bytes,
    pub byte_order_mark: bool,
    /// What the mark or the width of the first character proves.
    pub evident: Option<Charset>,
    /// The family of charsets that the first bytes prove, if it is one that we cannot decode.
    pub foreign: Option<&'static str>,
    /// The `encoding` of the XML declaration.
    pub declared: Option<String>,
}

impl Sniffed {
    pub fn new(bytes: &Bytes) -> Self {
        let foreign = match **bytes {
            [0, 0, 0xFE, 0xFF, ..] | [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0, b'<', ..] | [b'<', 0, 0, 0, ..] => {
                Some("UTF-32")
            }
            [0x4C, 0x6F, 0xA7, 0x94, ..] => Some("EBCDIC"),
            _ => None,
        };
        let (evident, mark) = match **bytes {
            [0xEF, 0xBB, 0xBF, ..] => (Some(Charset::Utf8), 3),
            [0xFE, 0xFF, ..] => (Some(Charset::Utf16Be), 2),
            [0xFF, 0xFE, ..] => (Some(Charset::Utf16Le), 2),
            [0, b'<' | b' ' | b'\t' | b'\r' | b'\n', ..] => (Some(Charset::Utf16Be), 0),
            [b'<' | b' ' | b'\t' | b'\r' | b'\n', 0, ..] => (Some(Charset::Utf16Le), 0),
            _ => (None, 0),
        };
        let bytes = bytes.slice(mark..);
        let start: Cow<'_, [u8]> = match evident {
            Some(charset) if charset.is_utf16() => {
                let low = usize::from(charset == Charset::Utf16Be);
                let narrow = bytes.chunks_exact(2).map(|unit| unit[low]);
                narrow.take_while(|&byte| byte != b'>').chain([b'>']).collect()
            }
            _ => bytes[..].into(),
        };
        let declared =
            Declaration::read(&start).and_then(|declaration| declaration.encoding).map(String::from);
        Self { bytes, byte_order_mark: mark > 0, evident, foreign, declared }
    }

    /// Whether the bytes can be in `charset`, whatever they declare.
    pub fn permit(&self, charset: Charset) -> bool {
        self.evident.map_or(!charset.is_utf16(), |evident| evident.agrees_with(charset))
    }
}
