//! Masks passwords in prose, logs and commands.

use super::uri::mask_pieces;
use super::{MASK, may_be_secret};

/// The text with `***` for each password in a URI, and after a name that announces one.
pub fn mask_text(text: &str) -> String {
    let (mut masked, mut rest, mut previous, mut is_announced) =
        (String::with_capacity(text.len()), text, "", false);
    while let Some(start) = rest.find(|c| !is_gap(c)) {
        let (gap, ahead) = rest.split_at(start);
        let length = match gap.chars().next_back() {
            Some(quote @ ('"' | '\'')) if is_announced => ahead.find([quote, '\n']).unwrap_or(ahead.len()),
            _ => word_length(ahead),
        };
        let word;
        (word, rest) = ahead.split_at(length);
        masked += gap;
        masked += &if is_announced { MASK.into() } else { mask_pieces(word) };
        // As in `--password x`, `PASSWORD="x"`, `password: x` and `"password": "x"`.
        let name = match word {
            ":" | "=" => Some(previous),
            _ => word.strip_suffix([':', '=']).or(word.strip_prefix("--")),
        };
        is_announced = name.is_some_and(|name| {
            !name.contains(['=', '?', '/']) && name != "uri-secret" && may_be_secret(name)
        });
        previous = word;
    }
    masked + rest
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || character == '"' || character == '\''
}

/// The login of a URL may hold an apostrophe.
fn word_length(text: &str) -> usize {
    const LONGEST_PASSWORD: usize = 256;
    let end = |from: usize| text[from..].find(is_gap).map_or(text.len(), |length| from + length);
    let (word, after) = text.split_at(end(0));
    let mut unbroken =
        after.char_indices().take(LONGEST_PASSWORD).take_while(|(_, c)| *c == '\'' || !is_gap(*c));
    match word.contains("://").then(|| unbroken.find(|(_, c)| *c == '@')).flatten() {
        Some((at, _)) => end(word.len() + at),
        None => word.len(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_loses_only_its_passwords() {
        let text = r#"it is queue://q&userPwd=x, not "jms:jndi:q?keyStorePass=y" or maxTokens=5"#;
        assert_eq!(
            mask_text(text),
            r#"it is queue://q&userPwd=*** not "jms:jndi:q?keyStorePass=***" or maxTokens=5"#
        );
    }

    #[test]
    fn a_name_can_announce_a_password() {
        let text = r#"A_PASSWORD="x" run --password x {"pwd":"x"} secret: x rule uri-secret: stays"#;
        assert_eq!(mask_text(text), text.replace('x', MASK));
    }

    #[test]
    fn a_password_may_hold_spaces_quotes_and_ampersands() {
        let text = r#"run --password "a b" -Dpwd='c d' --provider='amqp://u:e'f&g@h' 'tcp://h:1' a@b"#;
        assert_eq!(
            mask_text(text),
            r#"run --password "***" -Dpwd='***' --provider='amqp://u:***@h' 'tcp://h:1' a@b"#
        );
    }
}
