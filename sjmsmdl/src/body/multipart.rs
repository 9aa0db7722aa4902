//! MIME multipart framing.
//!
//! The libraries forgive a missing last boundary or refuse folded headers, and either would be a wrong
//! verdict. Splitting here also shares each part's bytes with the message.

use bytes::Bytes;
use memchr::memmem;

use crate::{LimitExceeded, Limits};

/// One part, still in its transfer encoding.
pub struct Part {
    headers: Vec<(String, String)>,
    data: Bytes,
}

pub struct Multipart {
    /// How many bytes stand before the first boundary.
    pub preamble: usize,
    pub parts: Vec<Part>,
}

/// The outer error is a refusal; the inner one says how the MIME is broken.
pub fn split(
    body: &Bytes,
    boundary: &str,
    limits: &Limits,
) -> Result<Result<Multipart, String>, LimitExceeded> {
    let dashed = format!("--{boundary}");
    let mut multipart = Multipart { preamble: 0, parts: Vec::new() };
    let mut open_part = None;
    for at in memmem::find_iter(body, &dashed) {
        let after = &body[at + dashed.len()..];
        let padding = after.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let is_last = after.starts_with(b"--");
        if !(at == 0 || body[at - 1] == b'\n')
            || !(is_last || matches!(after.get(padding), Some(b'\r' | b'\n')))
        {
            continue;
        }
        if !(at == 0 || body[..at].ends_with(b"\r\n")) || !(is_last || after[padding..].starts_with(b"\r\n"))
        {
            return Ok(Err("a line next to a boundary does not end in CRLF".into()));
        }
        match open_part {
            None => multipart.preamble = at,
            Some(_) if multipart.parts.len() == limits.parts => {
                return Err(LimitExceeded::Parts(limits.parts));
            }
            Some(start) => match Part::read(body.slice(start..(at - 2).max(start))) {
                Ok(part) => multipart.parts.push(part),
                Err(cause) => return Ok(Err(format!("part {}: {cause}", multipart.parts.len() + 1))),
            },
        }
        if is_last {
            return Ok(if multipart.parts.is_empty() {
                Err("there is no part".into())
            } else {
                Ok(multipart)
            });
        }
        open_part = Some(at + dashed.len() + padding + 2);
    }
    Ok(Err(match open_part {
        Some(_) => format!("the last boundary, {:?}, is missing", dashed + "--"),
        None if body.starts_with(boundary.as_bytes()) => {
            "the boundary parameter must leave out the two hyphens that start each boundary line".into()
        }
        None => format!("no line is the boundary {dashed:?}"),
    }))
}

impl Part {
    fn read(bytes: Bytes) -> Result<Self, &'static str> {
        let mut headers: Vec<(String, String)> = Vec::new();
        let mut at = 0;
        while at < bytes.len() {
            let length = memmem::find(&bytes[at..], b"\r\n").ok_or("no empty line ends its headers")?;
            let line = String::from_utf8_lossy(&bytes[at..at + length]);
            at += length + 2;
            if line.is_empty() {
                break;
            }
            match (headers.last_mut(), line.split_once(':')) {
                _ if line.contains('\n') => return Err("a header line does not end in CRLF"),
                (Some((_, value)), _) if line.starts_with([' ', '\t']) => value.push_str(&line),
                (_, Some((name, value))) if !name.contains('<') => {
                    headers.push((name.trim().into(), value.into()))
                }
                _ => return Err("a header line is not of the form Name: value"),
            }
        }
        Ok(Self { headers, data: bytes.slice(at..) })
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }

    /// The `Content-ID` without its angle brackets; empty if there is none.
    pub fn id(&self) -> &str {
        unbracketed(self.header("Content-ID").unwrap_or_default())
    }

    fn transfer_encoding(&self) -> String {
        self.header("Content-Transfer-Encoding").unwrap_or_default().to_ascii_lowercase()
    }

    /// Whether the bytes were turned into ASCII for the journey.
    pub fn is_armoured(&self) -> bool {
        matches!(&*self.transfer_encoding(), "base64" | "quoted-printable")
    }

    /// The bytes with the transfer encoding undone.
    pub fn decoded(&self) -> Result<Bytes, String> {
        let encoding = self.transfer_encoding();
        let decoded = match &*encoding {
            "" | "7bit" | "8bit" | "binary" => return Ok(self.data.clone()),
            "base64" => base64_simd::forgiving_decode_to_vec(&self.data).ok(),
            "quoted-printable" => {
                quoted_printable::decode(&self.data, quoted_printable::ParseMode::Robust).ok()
            }
            _ => return Err(format!("its transfer encoding {encoding:?} is none of MIME's")),
        };
        decoded.map(Bytes::from).ok_or_else(|| format!("it is not valid {encoding}"))
    }
}

pub fn unbracketed(id: &str) -> &str {
    id.strip_prefix('<').and_then(|inner| inner.strip_suffix('>')).unwrap_or(id)
}

/// Builds a multipart body, part by part.
pub struct Joiner<'a> {
    boundary: &'a str,
    body: Vec<u8>,
}

impl<'a> Joiner<'a> {
    pub fn new(boundary: &'a str) -> Self {
        Self { boundary, body: Vec::new() }
    }

    pub fn add(&mut self, content_type: &str, id: &str, data: &[u8], as_base64: bool) {
        // A line break in a value would start a header of its own.
        let [content_type, id] = [content_type, id].map(|value| value.replace(['\r', '\n'], " "));
        let encoding = if as_base64 { "base64" } else { "binary" };
        let boundary = self.boundary;
        let head = format!(
            "--{boundary}\r\nContent-Type: {content_type}\r\nContent-Transfer-Encoding: {encoding}\r\n\
             Content-ID: <{id}>\r\n\r\n"
        );
        self.body.extend(head.bytes());
        if as_base64 {
            // 57 bytes make the 76 characters that MIME allows on a line.
            for line in data.chunks(57) {
                base64_simd::STANDARD.encode_append(line, &mut self.body);
                self.body.extend(b"\r\n");
            }
        } else {
            self.body.extend(data);
        }
        self.body.extend(b"\r\n");
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.body.extend(format!("--{}--\r\n", self.boundary).bytes());
        self.body
    }
}
