//! Keeps passwords out of everything that is printed or saved.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

pub(crate) const MASK: &str = "***";

/// Whether a parameter or setting of this name holds a secret.
pub(crate) fn is_secret(name: &str) -> bool {
    const WORDS: [&str; 7] = ["password", "passwd", "pwd", "passphrase", "secret", "credential", "apikey"];
    let name = name.to_ascii_lowercase().replace(['-', '_'], "");
    WORDS.iter().any(|word| name.contains(word))
        || name.ends_with("token")
        || (name.ends_with("pass") && !name.ends_with("bypass"))
}

/// Prose, a log or a command, with `***` for each password in a URI, and after a name that announces one.
pub fn mask_text(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || c == '"' || c == '\'';
    let (mut masked, mut previous, mut is_announced) = (String::with_capacity(text.len()), "", false);
    for piece in text.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        if !word.is_empty() {
            masked += &if is_announced { MASK.into() } else { mask_pieces(word) };
            // As in `--password x`, `PASSWORD="x"`, `password: x` and `"password": "x"`.
            let name = if matches!(word, ":" | "=") {
                Some(previous)
            } else {
                word.strip_suffix([':', '=']).or(word.strip_prefix("--"))
            };
            is_announced = name.is_some_and(|name| {
                !name.contains(['=', '?', '/']) && name != "uri-secret" && is_secret(name)
            });
            previous = word;
        }
        masked += &piece[word.len()..];
    }
    masked
}

/// A URI with `***` for each password, be it a parameter or inside a URL. Other text is returned as it is.
pub fn mask(uri: &str) -> Cow<'_, str> {
    if memchr::memchr3(b'?', b'&', b'@', uri.as_bytes()).is_none()
        && !(uri.starts_with("jms:") && uri.contains(['=', '%']))
    {
        return uri.into();
    }
    mask_pieces(uri)
}

fn mask_pieces(uri: &str) -> Cow<'_, str> {
    if uri.split('&').all(|piece| mask_piece(piece).is_none()) {
        return uri.into();
    }
    let pieces: Vec<_> = uri.split('&').map(|piece| mask_piece(piece).unwrap_or(piece.into())).collect();
    pieces.join("&").into()
}

/// The value of a setting, masked whole if its name says that it is secret.
pub fn mask_setting<'a>(name: &str, value: &'a str) -> Cow<'a, str> {
    if is_secret(name) { MASK.into() } else { mask_pieces(value) }
}

fn mask_piece(piece: &str) -> Option<String> {
    // A percent-encoded secret has no place of its own in the text, so the whole value goes.
    if let Cow::Owned(decoded) = percent_decode_str(piece).decode_utf8_lossy()
        && mask_plain(&decoded).is_some()
    {
        return Some(format!("{}{MASK}", piece.find('=').map_or("", |equals| &piece[..=equals])));
    }
    mask_plain(piece)
}

fn mask_plain(piece: &str) -> Option<String> {
    let secret_value = piece.match_indices('=').map(|(equals, _)| equals + 1).find(|&value| {
        value < piece.len() && piece[..value - 1].rsplit(['?', ';', '=', ':']).next().is_some_and(is_secret)
    });
    match secret_value {
        Some(value) => {
            let before = &piece[..value];
            Some(mask_user_info(before).unwrap_or(before.into()) + MASK)
        }
        None => mask_user_info(piece),
    }
}

fn mask_user_info(text: &str) -> Option<String> {
    let user = text.find("://")? + 3;
    let host = user + text[user..].rfind('@')?;
    let password = user + text[user..host].find(':')? + 1;
    Some(format!("{}{MASK}{}", &text[..password], &text[host..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passwords_go_wherever_they_stand() {
        for (uri, masked) in [
            ("jms:queue:q?username=u&password=s;3?cret&a=1", "jms:queue:q?username=u&password=***&a=1"),
            ("jms:jndi:q&Password=x", "jms:jndi:q&Password=***"),
            (
                "jms:jndi:q?jndi-java.naming.security.credentials=x",
                "jms:jndi:q?jndi-java.naming.security.credentials=***",
            ),
            ("jms:jndi:q?jndiURL=amqp://u:p@w@host:1/v", "jms:jndi:q?jndiURL=amqp://u:***@host:1/v"),
            ("jms:jndi:q?jndiURL=amqp%3A%2F%2Fu%3Ap%40host", "jms:jndi:q?jndiURL=***"),
            ("jms:jndi:q?jndiURL=tcp://h:1?jms.password=x", "jms:jndi:q?jndiURL=tcp://h:1?jms.password=***"),
            ("amqps://u:p@host", "amqps://u:***@host"),
        ] {
            assert_eq!(mask(uri), masked);
        }
    }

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
    fn other_text_stays() {
        for text in ["jms:queue:passwords?priority=3", "jms:jndi:q?jndiURL=tcp://host:61616", "a@b", ""] {
            assert_eq!(mask(text), text);
        }
    }
}
