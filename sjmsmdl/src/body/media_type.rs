use std::borrow::Cow;

/// A parsed `Content-Type`.
///
/// The libraries refuse forms that SOAP stacks really send, such as an unquoted `type=text/xml`. Those must
/// be read and then judged, so this reads them and remembers that it did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MediaType<'a> {
    essence: &'a str,
    pub parameters: Vec<(&'a str, Cow<'a, str>)>,
    /// A parameter whose value needs quotes and has none.
    pub unquoted: Option<&'a str>,
}

fn is_token(text: &str) -> bool {
    let special = |byte| matches!(byte, b'(' | b')' | b',' | b'/' | b':'..=b'@' | b'['..=b']' | b'"');
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic() && !special(byte))
}

impl<'a> MediaType<'a> {
    pub fn parse(text: &'a str) -> Result<Self, &'static str> {
        let (essence, mut rest) = text.split_once(';').unwrap_or((text, ""));
        let essence = essence.trim_ascii();
        if !essence.split_once('/').is_some_and(|(kind, subtype)| is_token(kind) && is_token(subtype)) {
            return Err("it does not start with type/subtype");
        }
        let mut media_type = Self { essence, parameters: Vec::new(), unquoted: None };
        loop {
            rest = rest.trim_start_matches(|c: char| c == ';' || c.is_ascii_whitespace());
            if rest.is_empty() {
                return Ok(media_type);
            }
            let (name, after) = rest
                .split_once('=')
                .map(|(name, after)| (name.trim_ascii(), after.trim_ascii_start()))
                .filter(|(name, _)| is_token(name))
                .ok_or("a parameter is not of the form name=value")?;
            let value;
            (value, rest) = match after.strip_prefix('"') {
                Some(quoted) => unquote(quoted)?,
                None => {
                    let (bare, rest) = after.split_once(';').unwrap_or((after, ""));
                    if !is_token(bare.trim_ascii()) {
                        media_type.unquoted = Some(name);
                    }
                    (bare.trim_ascii().into(), rest)
                }
            };
            media_type.parameters.push((name, value));
        }
    }

    /// Type and subtype, as written.
    pub fn essence(&self) -> &'a str {
        self.essence
    }

    pub fn is(&self, essence: &str) -> bool {
        self.essence.eq_ignore_ascii_case(essence)
    }

    pub fn is_multipart(&self) -> bool {
        self.is("multipart/related")
    }

    /// Whether the content is characters, which a TextMessage can hold.
    pub fn is_textual(&self) -> bool {
        let essence = self.essence.to_ascii_lowercase();
        essence.starts_with("text/") || essence.ends_with("xml") || essence.ends_with("json")
    }

    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.parameters.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    /// The SOAP 1.2 action. MTOM stacks put it inside `start-info`, or beside it.
    pub fn action(&self) -> Option<Cow<'_, str>> {
        self.parameter("action").map(Cow::from).or_else(|| {
            let inner = MediaType::parse(self.parameter("start-info")?).ok()?;
            Some(inner.parameter("action")?.to_owned().into())
        })
    }
}

/// Reads a quoted string whose opening quote is gone, and returns it with what follows.
fn unquote(text: &str) -> Result<(Cow<'_, str>, &str), &'static str> {
    let mut value = String::new();
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => value.extend(characters.next().map(|(_, escaped)| escaped)),
            '"' => {
                let rest = text[at + 1..].trim_ascii_start();
                let ends = rest.is_empty() || rest.starts_with(';');
                return if ends { Ok((value.into(), rest)) } else { Err("text follows a quoted value") };
            }
            _ => value.push(character),
        }
    }
    Err("a quoted value is not closed")
}

/// A parameter value in quotes.
pub fn quoted(value: &str) -> String {
    format!("\"{}\"", value.replace('\\', "\\\\").replace('"', "\\\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forms_that_stacks_send_are_read() {
        let text = r#"Multipart/Related;type=text/xml; BOUNDARY="a;b"; start-info="a/b; action=\"urn:x\"";"#;
        let media_type = MediaType::parse(text).unwrap();
        assert!(media_type.is_multipart());
        assert_eq!(media_type.parameter("boundary"), Some("a;b"));
        assert_eq!(media_type.action().unwrap(), "urn:x");
        assert_eq!(media_type.unquoted, Some("type"));
        assert_eq!(MediaType::parse(r#"a/b; action="""#).unwrap().action().unwrap(), "");
    }

    #[test]
    fn broken_forms_are_refused() {
        for text in ["", "xml", "text/xml charset=a", "text/xml; charset", "a/b; c=\"d", "a/b; c=\"d\"e"] {
            assert!(MediaType::parse(text).is_err(), "{text}");
        }
    }
}
