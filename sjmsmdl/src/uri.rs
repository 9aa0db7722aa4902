//! The `jms:` URI of RFC 6167.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use fluent_uri::{ParseErrorKind, Uri};
use jms::Destination;
use percent_encoding::percent_decode_str;

use crate::binding::setting;
use crate::mask;

/// A `jms:VARIANT:DESTINATION?NAME=VALUE&...` address. `Display` and `Debug` mask passwords.
///
/// The RFC's grammar bars `/` in the destination, and `/`, `:`, `=` and `?` in values. Its own example
/// and nearly all real addresses have them, so they are accepted.
#[derive(Clone, PartialEq, Eq)]
pub struct JmsUri {
    text: String,
    variant: Range<usize>,
    destination: Range<usize>,
    /// The last value under each name, decoded.
    in_effect: BTreeMap<String, String>,
}

/// Why a text is no `jms:` URI. The message quotes no value, so it holds no password.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum UriError {
    #[error("it does not start with \"jms:\"")]
    Scheme,
    #[error("it starts with {0:?}, and not with \"jms:\"")]
    Start(char),
    #[error("{0:?} at position {1} must be percent-encoded")]
    Character(char, usize),
    #[error("the % at position {0} is not followed by two hexadecimal digits")]
    Escape(usize),
    #[error("its percent-encoded bytes are not UTF-8")]
    NotUtf8,
    #[error("it has no lookup variant: the form is jms:jndi:NAME, jms:queue:NAME or jms:topic:NAME")]
    NoVariant,
    #[error("it has no destination name")]
    NoDestination,
    #[error("an XML escape was left in: \"&amp;\" stands where \"&\" was meant")]
    XmlEscape,
    #[error("parameter {0} is not of the form NAME=VALUE")]
    Parameter(usize),
}

/// Where a name in an address leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// To whatever JNDI has under this name.
    Jndi(String),
    /// Straight to a destination of the provider.
    Direct(Destination),
}

fn decoded(text: &str) -> Cow<'_, str> {
    if text.contains('%') { percent_decode_str(text).decode_utf8_lossy() } else { text.into() }
}

impl TryFrom<String> for JmsUri {
    type Error = UriError;

    fn try_from(text: String) -> Result<Self, UriError> {
        const SCHEME: &str = "jms:";
        if !text.get(..SCHEME.len()).is_some_and(|scheme| scheme.eq_ignore_ascii_case(SCHEME)) {
            return Err(match text.chars().next() {
                Some(first) if !first.is_ascii_alphanumeric() => UriError::Start(first),
                _ => UriError::Scheme,
            });
        }
        let character = |at: usize| UriError::Character(text[at..].chars().next().unwrap_or(' '), at + 1);
        if let Err(error) = Uri::parse(text.as_str()) {
            return Err(match error.kind() {
                ParseErrorKind::InvalidPctEncodedOctet => UriError::Escape(error.index() + 1),
                _ => character(error.index()),
            });
        }
        if let Some(fragment) = text.find('#') {
            return Err(character(fragment));
        }
        if text.contains('%') && percent_decode_str(&text).decode_utf8().is_err() {
            return Err(UriError::NotUtf8);
        }
        let path_end = text.find('?').unwrap_or(text.len());
        let (variant, destination) = text[SCHEME.len()..path_end]
            .split_once(':')
            .filter(|(variant, _)| !variant.is_empty() && !variant.contains('/'))
            .ok_or(UriError::NoVariant)?;
        if destination.is_empty() {
            return Err(UriError::NoDestination);
        }
        let variant = SCHEME.len()..SCHEME.len() + variant.len();
        let mut uri =
            Self { destination: variant.end + 1..path_end, variant, text, in_effect: BTreeMap::new() };
        for (index, parameter) in uri.raw_parameters().enumerate() {
            if parameter.starts_with("amp;") {
                return Err(UriError::XmlEscape);
            }
            if parameter.find('=').is_none_or(|equals| equals == 0) {
                return Err(UriError::Parameter(index + 1));
            }
        }
        uri.in_effect = uri.parameters().map(|(name, value)| (name.into(), value.into())).collect();
        Ok(uri)
    }
}

impl FromStr for JmsUri {
    type Err = UriError;

    fn from_str(text: &str) -> Result<Self, UriError> {
        text.to_owned().try_into()
    }
}

impl JmsUri {
    /// The URI as it was written, passwords included.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The lookup variant, such as `jndi`.
    pub fn variant(&self) -> Cow<'_, str> {
        decoded(&self.text[self.variant.clone()])
    }

    /// The destination's name, decoded.
    pub fn destination(&self) -> Cow<'_, str> {
        decoded(self.raw_destination())
    }

    /// Where messages go. `None` for a variant other than the three of the RFC.
    pub fn target(&self) -> Option<Target> {
        let name = self.destination().into_owned();
        match &*self.variant() {
            "jndi" => Some(Target::Jndi(name)),
            "queue" => Some(Target::Direct(Destination::queue(name))),
            "topic" => Some(Target::Direct(Destination::topic(name))),
            _ => None,
        }
    }

    /// Every parameter in order, decoded. A `+` is not a space.
    pub fn parameters(&self) -> impl Iterator<Item = (Cow<'_, str>, Cow<'_, str>)> {
        let pairs = self.raw_parameters().filter_map(|parameter| parameter.split_once('='));
        pairs.map(|(name, value)| (decoded(name), decoded(value)))
    }

    /// The value of a parameter. When it is repeated, the last one counts.
    pub fn parameter(&self, name: &str) -> Option<Cow<'_, str>> {
        self.in_effect.get(name).map(Cow::from)
    }

    /// What to send as `SOAPJMS_requestURI`: this address with only the user's own parameters, and none
    /// that holds a secret.
    pub fn request_uri(&self) -> String {
        let mut text = self.text[..self.destination.end].to_owned();
        let kept = self.raw_parameters().zip(self.parameters());
        let kept =
            kept.filter(|(_, (name, _))| !setting::is_standard(name) && !crate::secret::may_be_secret(name));
        for (index, (parameter, _)) in kept.enumerate() {
            text.push(if index == 0 { '?' } else { '&' });
            text.push_str(parameter);
        }
        text
    }

    /// Whether two addresses have the same variant and destination.
    pub(crate) fn leads_like(&self, other: &Self) -> bool {
        self.variant() == other.variant() && self.destination() == other.destination()
    }

    pub(crate) fn raw_destination(&self) -> &str {
        &self.text[self.destination.clone()]
    }

    pub(crate) fn raw_parameters(&self) -> impl Iterator<Item = &str> {
        self.text.get(self.destination.end + 1..).into_iter().flat_map(|query| query.split('&'))
    }
}

impl fmt::Display for JmsUri {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        mask(&self.text).fmt(f)
    }
}

impl fmt::Debug for JmsUri {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        mask(&self.text).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_decoded_and_the_last_repeat_counts() {
        let uri: JmsUri = "JMS:jndi:a%3Fb/c:d?x=1&y=%C3%A9+z&x=2&empty=".parse().unwrap();
        assert_eq!(uri.target(), Some(Target::Jndi("a?b/c:d".into())));
        assert_eq!(uri.parameter("x").unwrap(), "2");
        assert_eq!(uri.parameter("y").unwrap(), "é+z");
        assert_eq!(uri.parameter("empty").unwrap(), "");
        assert_eq!(uri.parameter("X"), None);
    }

    #[test]
    fn the_request_uri_keeps_only_user_parameters() {
        let uri: JmsUri =
            "jms:jndi:q?targetService=s&a=%20&priority=8&jndi-x=1&password=p&b=2&userPass=p".parse().unwrap();
        assert_eq!(uri.request_uri(), "jms:jndi:q?a=%20&b=2");
    }

    #[test]
    fn each_kind_of_bad_syntax_is_named() {
        for (text, error) in [
            ("", UriError::Scheme),
            ("http://host/q", UriError::Scheme),
            ("'jms:queue:a'", UriError::Start('\'')),
            ("jms:queue:a b", UriError::Character(' ', 12)),
            ("jms:queue:é", UriError::Character('é', 11)),
            ("jms:queue:a#b", UriError::Character('#', 12)),
            ("jms:queue:%zz", UriError::Escape(11)),
            ("jms:queue:%FF", UriError::NotUtf8),
            ("jms:orders?a=b:c", UriError::NoVariant),
            ("jms::orders", UriError::NoVariant),
            ("jms://host:61616/q", UriError::NoVariant),
            ("jms:jndi:", UriError::NoDestination),
            ("jms:jndi:q?", UriError::Parameter(1)),
            ("jms:jndi:q?a=1&", UriError::Parameter(2)),
            ("jms:jndi:q?=1", UriError::Parameter(1)),
            ("jms:jndi:q?a=1&amp;b=2", UriError::XmlEscape),
        ] {
            assert_eq!(text.parse::<JmsUri>(), Err(error), "{text}");
        }
    }
}
