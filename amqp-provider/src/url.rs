//! Broker URLs, read and shown without giving a password away.

use std::fmt;
use std::str::FromStr;

use jms::Error;
use lapin::uri::{AMQPAuthority, AMQPUri};

/// Where a broker is and how to log in. Its text form masks the password.
#[derive(Clone)]
pub(crate) struct BrokerUrl(pub AMQPUri);

impl FromStr for BrokerUrl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let invalid = |why: &str| Error::Invalid(format!("invalid broker URL: {why}"));
        let (_, rest) = text
            .split_once("://")
            .filter(|(scheme, _)| ["amqp", "amqps"].iter().any(|known| scheme.eq_ignore_ascii_case(known)))
            .ok_or_else(|| invalid("it must start with amqp:// or amqps://"))?;
        // Otherwise `user:12/34@host` would name the host `user`, and the password would be shown.
        if rest.rsplit_once('@').is_some_and(|(login, _)| login.contains(['/', '?', '#'])) {
            return Err(invalid("write / ? # in a login as %2F %3F %23, and @ in a virtual host as %40"));
        }
        let mut uri = AMQPUri::from_str(text).map_err(|why| invalid(&why))?;
        // To the parser a trailing slash is the virtual host with the empty name, which nobody means.
        if uri.vhost.is_empty() {
            uri.vhost = "/".into();
        }
        Ok(Self(uri))
    }
}

impl fmt::Display for BrokerUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let AMQPUri { scheme, authority: AMQPAuthority { userinfo, host, port }, vhost, .. } = &self.0;
        let host = if host.contains(':') { &format!("[{host}]") } else { host };
        let vhost = if vhost == "/" { "" } else { vhost };
        write!(f, "{scheme}://{}:***@{host}:{port}/{vhost}", userinfo.username)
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
            let url: BrokerUrl = text.parse().unwrap();
            assert_eq!((url.0.vhost.as_str(), url.to_string().as_str()), (vhost, shown), "{text}");
        }
    }

    #[test]
    fn a_password_may_hold_escapes_and_at_signs() {
        let url: BrokerUrl = "amqp://ann:a@b%2Fc:d@host".parse().unwrap();
        assert_eq!(url.0.authority.userinfo.password, "a@b/c:d");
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
            let Err(Error::Invalid(why)) = text.parse::<BrokerUrl>() else { panic!("accepted {text}") };
            assert!(!why.contains("secret"), "{why}");
        }
    }
}
