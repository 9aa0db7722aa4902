//! Tells the fields of a dump from what a log has put among them.

use crate::mask_text;

pub fn field(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().split_once(':')?;
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c))
        && !name.contains(char::is_whitespace);
    // An address that a log has wrapped onto a line of its own is none.
    let is_address = name.eq_ignore_ascii_case("jms") || value.starts_with("//");
    (is_name && !is_address).then_some((name, value.trim()))
}

pub fn is_standard_field(line: &str) -> bool {
    ["JMSMessageID:", "SOAPJMS_"].iter().any(|name| line.contains(name)) && !line.contains('<')
}

/// The refusal of the first line of this text.
pub fn stray(text: &str) -> String {
    let line = mask_text(text.split(['\n', '\r']).next().unwrap_or_default().trim());
    let start: String = line.chars().take(80).collect();
    format!(
        "the dump's line {start:?} is not NAME: VALUE; take off what the log has added, and join what it has wrapped"
    )
}
