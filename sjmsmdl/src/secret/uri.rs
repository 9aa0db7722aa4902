//! Masks passwords in URIs and settings.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::{MASK, is_secret, may_be_secret};

type NameTest = fn(&str) -> bool;

/// A URI with `***` for each password, be it a parameter or inside a URL. Other text is returned as it is.
pub fn mask(uri: &str) -> Cow<'_, str> {
    if memchr::memchr3(b'?', b'&', b'@', uri.as_bytes()).is_none()
        && !(uri.starts_with("jms:") && uri.contains(['=', '%']))
    {
        return uri.into();
    }
    mask_pieces(uri)
}

/// The value of a setting, masked whole if its name says that it is secret.
pub fn mask_setting<'a>(name: &str, value: &'a str) -> Cow<'a, str> {
    if may_be_secret(name) { MASK.into() } else { mask_pieces(value) }
}

/// Whether a URI has a password beyond doubt.
pub fn holds_secret(uri: &str) -> bool {
    uri.contains(['=', '@', '%']) && pieces(uri).any(|piece| mask_piece(piece, is_secret).is_some())
}

pub fn mask_pieces(text: &str) -> Cow<'_, str> {
    // In a URL on its own, all up to the last @ is the login, whatever it holds.
    let text = starts_with_login(text)
        .then(|| mask_user_info(text))
        .flatten()
        .map_or(Cow::Borrowed(text), Cow::Owned);
    if pieces(&text).all(|piece| mask_piece(piece, may_be_secret).is_none()) {
        return text;
    }
    String::from_iter(pieces(&text).map(|piece| mask_piece(piece, may_be_secret).unwrap_or(piece.into())))
        .into()
}

/// Whether it is a URL whose first colon, after the scheme's, is not that of a port.
fn starts_with_login(text: &str) -> bool {
    const AFTER_HOST: [char; 3] = ['/', '?', ';'];
    let Some((scheme, rest)) = text.split_once("://") else { return false };
    scheme.chars().all(char::is_alphanumeric)
        && rest.split_once(':').is_some_and(|(user, after)| {
            !user.contains(AFTER_HOST) && !after.trim_start_matches(char::is_numeric).starts_with(AFTER_HOST)
        })
}

/// Cuts before each `&` that starts a parameter. Any other may be part of a password.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let starts_parameter = |at: &usize| text[at + 1..].matches(['=', '&', '@']).next() == Some("=");
    let ends = text.match_indices('&').map(|(at, _)| at).filter(starts_parameter).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]))
}

fn mask_piece(piece: &str, is_named: NameTest) -> Option<String> {
    // A percent-encoded secret has no place of its own in the text, so the whole value goes.
    if let Cow::Owned(decoded) = percent_decode_str(piece).decode_utf8_lossy()
        && mask_plain(&decoded, is_named).is_some()
    {
        return Some(format!("{}{MASK}", piece.find('=').map_or("", |equals| &piece[..=equals])));
    }
    mask_plain(piece, is_named)
}

fn mask_plain(piece: &str, is_named: NameTest) -> Option<String> {
    let secret_value = piece.match_indices('=').map(|(equals, _)| equals + 1).find(|&value| {
        value < piece.len()
            && piece[..value - 1].rsplit(['?', '&', ';', '=', ':']).next().is_some_and(is_named)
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
            ("jms:queue:q?password=a&b&c=1", "jms:queue:q?password=***&c=1"),
            ("jms:jndi:q?jndiURL=amqp://u:p&w@host&a=1", "jms:jndi:q?jndiURL=amqp://u:***@host&a=1"),
            ("amqp://u:p&w=1@host", "amqp://u:***@host"),
            ("tcp://h:1?user=u&password=p@ss", "tcp://h:1?user=u&password=***"),
            ("amqps://u:p@host", "amqps://u:***@host"),
        ] {
            assert_eq!(mask(uri), masked);
        }
    }

    #[test]
    fn only_a_sure_secret_counts_for_a_verdict() {
        let holds = |name| holds_secret(&format!("jms:queue:q?a=1&{name}=x"));
        assert_eq!(
            ["keyStorePass", "jndi-clientsecret", "jndi-java.naming.security.credentials"].map(holds),
            [true; 3]
        );
        assert_eq!(["secretary", "compass", "pageToken"].map(holds), [false; 3]);
    }

    #[test]
    fn other_text_stays() {
        for text in [
            "jms:queue:passwords?priority=3",
            "jms:jndi:q?jndiURL=tcp://host:61616",
            "jms:jndi:q?jndiURL=tcp://h:1&to=a@b",
            "http://h:1/cb?a=1&to=a@b",
            "a@b",
            "",
        ] {
            assert_eq!(mask(text), text);
        }
    }
}
