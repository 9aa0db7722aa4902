use jms::Value;

use crate::mask;

/// One place where two messages differ. The values are for people: typed, masked and cut short.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Difference {
    /// A header, a property, or a path that starts with `body`.
    pub path: String,
    /// What should be there.
    pub expected: String,
    /// What is there.
    pub got: String,
    /// Where the expected description says so.
    pub line: Option<usize>,
}

pub const ABSENT: &str = "absent";

/// How many characters of a value are shown.
const SHOWN: usize = 120;

impl Difference {
    pub(super) fn new(path: impl ToString, expected: impl Into<String>, got: impl Into<String>) -> Self {
        Self { path: path.to_string(), expected: expected.into(), got: got.into(), line: None }
    }

    /// Two texts, shown from just before they part.
    pub(super) fn of_text(path: impl ToString, expected: &str, got: &str) -> Self {
        let common = expected.chars().zip(got.chars()).take_while(|(left, right)| left == right).count();
        let skipped = if common > SHOWN / 2 { common - SHOWN / 4 } else { 0 };
        Self::new(path, excerpt(expected, skipped), excerpt(got, skipped))
    }

    /// Two runs of bytes, with the first place where they part.
    pub(super) fn of_bytes(path: impl ToString, expected: &[u8], got: &[u8]) -> Self {
        let offset = expected.iter().zip(got).take_while(|(left, right)| left == right).count();
        let show = |bytes: &[u8]| match bytes.get(offset) {
            Some(byte) => format!("{} bytes, 0x{byte:02X} at offset {offset}", bytes.len()),
            None => format!("{} bytes", bytes.len()),
        };
        Self::new(path, show(expected), show(got))
    }
}

fn excerpt(text: &str, skipped: usize) -> String {
    let mut rest = text.chars().skip(skipped);
    let shown: String = rest.by_ref().take(SHOWN).collect();
    let dots = |is_cut| if is_cut { "..." } else { "" };
    format!("{}{shown:?}{}", dots(skipped > 0), dots(rest.next().is_some()))
}

/// A value with its JMS type: strings in quotes, and others as in `int 4`.
pub fn show(value: Option<&Value>) -> String {
    match value {
        None => ABSENT.into(),
        Some(Value::Null) => "null".into(),
        Some(Value::String(text)) => excerpt(&mask(text), 0),
        Some(other) => format!("{} {other}", other.kind()),
    }
}
