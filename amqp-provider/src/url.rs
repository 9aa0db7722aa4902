//! Broker URLs, read and shown without giving a password away.

use std::fmt;
use std::str::FromStr;

use jms::Error;
use lapin::uri::{AMQPAuthority, AMQPScheme, AMQPUri};

/// Where a broker is and how to log in. Its text form masks the password.
#[derive(Clone)]
pub(crate) struct BrokerUrl {
    pub uri: AMQPUri,
    /// Whether the login was given, and is not the default.
    pub has_login: bool,
    /// The scheme, less the `s` of TLS.
    protocol: &'static str,
}

impl BrokerUrl {
    pub fn parse(text: &str, protocol: &'static str) -> Result<Self, Error> {
        let invalid = |why: &str| Error::Invalid(format!("invalid broker URL: {why}"));
        let (scheme, rest) = text.split_once("://").unwrap_or_default();
        let scheme = match scheme.to_ascii_lowercase().strip_prefix(protocol) {
            Some("") => "amqp",
            Some("s") => "amqps",
            _ => return Err(invalid(&format!("it must start with {protocol}:// or {protocol}s://"))),
        };
        // Otherwise `user:12/34@host` would name the host `user`, and the password would be shown.
        if rest.rsplit_once('@').is_some_and(|(login, _)| login.contains(['/', '?', '#'])) {
            return Err(invalid("write / ? # in a login as %2F %3F %23, and @ in a virtual host as %40"));
        }
        let mut uri = AMQPUri::from_str(&format!("{scheme}://{rest}")).map_err(|why| invalid(&why))?;
        // To the parser a trailing slash is the virtual host with the empty name, which nobody means.
        if uri.vhost.is_empty() {
            uri.vhost = "/".into();
        }
        Ok(Self { uri, has_login: rest.contains('@'), protocol })
    }

    pub fn with_password(mut self, password: String) -> Self {
        self.uri.authority.userinfo.password = password;
        Self { has_login: true, ..self }
    }

    pub fn host_and_port(&self) -> (String, u16) {
        (self.uri.authority.host.clone(), self.uri.authority.port)
    }

    pub fn is_secure(&self) -> bool {
        self.uri.scheme == AMQPScheme::AMQPS
    }
}

impl fmt::Display for BrokerUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let AMQPUri { authority: AMQPAuthority { userinfo, host, port }, vhost, .. } = &self.uri;
        let host = if host.contains(':') { &format!("[{host}]") } else { host };
        let vhost = if vhost == "/" { "" } else { vhost };
        let secure = if self.is_secure() { "s" } else { "" };
        // AMQP 0-9-1 has a default login, where AMQP 1.0 has none.
        let login = if self.has_login || self.protocol == "amqp" {
            &format!("{}:***@", userinfo.username)
        } else {
            ""
        };
        write!(f, "{}{secure}://{login}{host}:{port}/{vhost}", self.protocol)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn omitted_parts_have_defaults() {
        for (text, vhost, shown) in [
            ("amqp://host", "/", "amqp://guest:***@host:5672/"),
            ("amqp://host:5672/", "/", "amqp://guest:***@host:5672/"),
            ("amqp://host/%2F", "/", "amqp://guest:***@host:5672/"),
            ("amqp://host/?heartbeat=9", "/", "amqp://guest:***@host:5672/"),
            ("AMQPS://ann:secret@[::1]/test", "test", "amqps://ann:***@[::1]:5671/test"),
        ] {
            let url = BrokerUrl::parse(text, "amqp").unwrap();
            assert_eq!((url.uri.vhost.as_str(), url.to_string().as_str()), (vhost, shown), "{text}");
        }
    }

    #[test]
    fn a_password_may_hold_escapes_and_at_signs() {
        let url = BrokerUrl::parse("amqp://ann:a@b%2Fc:d@host", "amqp").unwrap();
        assert_eq!(url.uri.authority.userinfo.password, "a@b/c:d");
        assert_eq!(url.to_string(), "amqp://ann:***@host:5672/");
    }

    #[test]
    fn a_bad_url_is_refused_without_its_password() {
        for text in [
            "amqp://ann:12/secret@host",
            "amqp://ann:/secret@host",
            "amqp://ann:secret#1@host",
            "amqp://ann:1?auth_mechanism=secret@host",
            "amqp://ann:a@secret/b@host",
            "amqp://ann:secret@host:port",
            "amqp://ann:secret%FF@host",
            "amqp://ann:secret",
            "ann:secret@host",
            "secret://host",
            "",
        ] {
            let Err(Error::Invalid(why)) = BrokerUrl::parse(text, "amqp") else { panic!("accepted {text}") };
            assert!(!why.contains("secret"), "{why}");
        }
    }
}
