/// The XML declaration. It is read here because the charset rules need it before the text is decoded, and
/// because roxmltree does not check its values.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Declaration<'a> {
    pub encoding: Option<&'a str>,
    /// In bytes; 0 when there is none.
    pub length: usize,
}

impl<'a> Declaration<'a> {
    /// Reads the declaration at the start of ASCII-compatible bytes. `None` if it is malformed.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        if !bytes.starts_with(b"<?xml") || !bytes.get(5).is_some_and(u8::is_ascii_whitespace) {
            return Some(Self::default());
        }
        let end = memchr::memchr(b'>', bytes)?;
        let mut rest = std::str::from_utf8(&bytes[5..end]).ok()?.strip_suffix('?')?;

        let minor_version = take(&mut rest, "version")?.strip_prefix("1.")?;
        let encoding = take(&mut rest, "encoding");
        let standalone = take(&mut rest, "standalone");
        let is_name = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
        };
        let valid = !minor_version.is_empty()
            && minor_version.bytes().all(|byte| byte.is_ascii_digit())
            && encoding.is_none_or(is_name)
            && matches!(standalone, None | Some("yes" | "no"))
            && super::is_blank(rest);
        valid.then_some(Self { encoding, length: end + 1 })
    }
}

/// Takes ` name = "value"` from the front of `rest`, if it stands there.
fn take<'a>(rest: &mut &'a str, name: &str) -> Option<&'a str> {
    let skip = |text: &'a str| text.trim_start_matches([' ', '\t', '\r', '\n']);
    let spaced = Some(skip(rest)).filter(|after| after.len() < rest.len())?;
    let quoted = skip(skip(spaced.strip_prefix(name)?).strip_prefix('=')?);
    let quote = quoted.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let (value, after) = quoted[1..].split_once(quote)?;
    *rest = after;
    Some(value)
}
