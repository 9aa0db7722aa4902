//! The body of a dump, which may be cut short, and which the log goes on after.

use jms::{Body, MessageType};
use quick_xml::Reader;
use quick_xml::events::Event;

use super::line::{field, is_standard_field, stray};

/// Reads what follows the fields. Also says whether dots mark it as cut.
pub fn read(kind: MessageType, rest: &str) -> Result<(Body, bool), String> {
    let (body, is_marked_cut) = match kind {
        MessageType::Bytes => bytes(rest)?,
        MessageType::Text => text_body(rest)?,
        _ => (Body::empty(kind), false),
    };
    let has_body = body.data().is_some_and(|data| !data.is_empty());
    if !has_body
        && rest.split(['\n', '\r']).any(|line| is_standard_field(line) || (line.len() > 40 && is_hex(line)))
    {
        return Err(stray(rest));
    }
    Ok((body, is_marked_cut))
}

/// The text, and whether dots follow it.
fn text_body(rest: &str) -> Result<(Body, bool), String> {
    let text = up_to_the_end_of_the_envelope(rest).trim();
    let starts_a_body = |line: &str| {
        line.trim_start().trim_start_matches('\u{feff}').starts_with('<') || line.starts_with("--")
    };
    let is_out_of_place = |line: &str| match starts_a_body(text) {
        true => field(line).is_some_and(|(name, _)| name.starts_with("SOAPJMS_")) && !line.contains('<'),
        false => starts_a_body(line) || is_standard_field(line),
    };
    if text.split(['\n', '\r']).any(is_out_of_place) {
        return Err(stray(text));
    }
    let shown = text.strip_suffix("...").unwrap_or(text).trim();
    // A paste does not keep the line ends on which MIME insists.
    let is_pasted_mime = shown.starts_with("--") && !shown.contains("\r\n");
    let body = if is_pasted_mime { shown.replace(['\n', '\r'], "\r\n") } else { shown.into() };
    Ok((Body::Text(Some(body.into())), shown != text))
}

/// Without what the log has after it. In a multipart body, more parts follow.
fn up_to_the_end_of_the_envelope(text: &str) -> &str {
    let is_set_off = |end: &usize| {
        let after = &text[*end..];
        after.starts_with(|c: char| c.is_whitespace() || c == ']')
            && !after.trim_start_matches([' ', '\t']).starts_with('<')
    };
    &text[..end_of_the_envelope(text)
        .filter(is_set_off)
        .filter(|_| !text.trim_start().starts_with("--"))
        .unwrap_or(text.len())]
}

/// The XML may be broken, and may carry other envelopes.
fn end_of_the_envelope(text: &str) -> Option<usize> {
    let xml = text.trim_start_matches('\u{feff}');
    let (mut reader, mut depth) = (Reader::from_str(xml), 0usize);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) if tag.local_name().as_ref() == "Envelope" => depth += 1,
            Event::End(tag) if tag.local_name().as_ref() == "Envelope" => match depth {
                0 | 1 => {
                    return Some(text.len() - xml.len() + usize::try_from(reader.buffer_position()).ok()?);
                }
                _ => depth -= 1,
            },
            Event::Eof => return None,
            _ => {}
        }
    }
}

fn is_hex(line: &str) -> bool {
    line.split_whitespace()
        .all(|word| word.trim_end_matches('.').bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// The lines of hexadecimal digits, and whether dots follow them.
fn bytes(text: &str) -> Result<(Body, bool), String> {
    // A log may have put the dump in brackets.
    let lines =
        text.split(']').next().unwrap_or_default().split(['\n', '\r']).take_while(|line| is_hex(line));
    let shown = String::from_iter(lines.flat_map(str::split_whitespace));
    if shown.is_empty() && text.trim_start().starts_with('<') {
        return Err("the dump's class is jms_bytes, but its body is not in hexadecimal".into());
    }
    let digits = shown.split('.').next().unwrap_or_default();
    let mut bytes = hex::decode(&digits[..digits.len() & !1]).map_err(|error| error.to_string())?;
    // A character that was cut in two says nothing about the charset.
    if let Err(error) = str::from_utf8(&bytes)
        && error.error_len().is_none()
    {
        bytes.truncate(error.valid_up_to());
    }
    Ok((Body::Bytes(bytes.into()), digits != shown))
}

/// Whether it ends as an envelope or a multipart body does, be it in UTF-16.
pub fn has_an_ending(body: &[u8]) -> bool {
    let plain = Vec::from_iter(body.iter().copied().filter(|byte| *byte != 0));
    [&b"Envelope>"[..], b"--"].iter().any(|end| plain.trim_ascii_end().ends_with(end))
}
