//! What the rules need to know that is not in the message.

use std::borrow::Cow;
use std::collections::BTreeMap;

use jms::{DeliveryMode, Destination, JndiEnvironment, Message, SendOptions};
use serde::Deserialize;

use crate::binding::setting;
use crate::secret::mask_setting;
use crate::{JmsUri, Target, unknown_name};

/// What is not in a message. Whatever is left out is unknown, and a rule that needs it stays silent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Context {
    /// The address that the client was given.
    #[serde(deserialize_with = "crate::input::address")]
    pub uri: Option<JmsUri>,
    /// The settings that the program or its configuration gave.
    pub environment: Settings,
    /// The `soapjms` elements of the WSDL, if the address came from one.
    pub wsdl: Option<WsdlSettings>,
    /// What JNDI held, and how it was asked.
    pub jndi: Jndi,
    /// The arguments of the send call.
    pub send: Option<SendOptions>,
    /// For a response, the request that it answers.
    #[serde(deserialize_with = "crate::input::nested")]
    pub request: Option<Message>,
}

/// The settings of a WSDL that apply to one port.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WsdlSettings {
    /// On the port, or on the endpoint in WSDL 2.0.
    pub port: Settings,
    /// On the service.
    pub service: Settings,
    /// On the binding.
    pub binding: Settings,
}

/// The naming service, as the sender met it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Jndi {
    /// The destination under each name.
    pub bindings: BTreeMap<String, Destination>,
    /// The properties that the sender gave to its look-up.
    pub environment: Option<JndiEnvironment>,
}

/// The [settings](setting) from one source.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "BTreeMap<String, serde_json::Value>")]
pub struct Settings(BTreeMap<String, String>);

impl Settings {
    /// Adds a setting, or says why its name is not one.
    pub fn set(&mut self, name: &str, value: impl Into<String>) -> Result<(), String> {
        if !setting::is_standard(name) && name != setting::SOAP_ACTION {
            let known = [&setting::IN_URI[..], &[setting::SOAP_ACTION, "jndi-NAME"]].concat();
            return Err(unknown_name("setting", name, &known));
        }
        self.0.insert(name.into(), value.into());
        Ok(())
    }

    /// Keeps only the settings whose name passes the test.
    pub fn retain(&mut self, test: impl Fn(&str) -> bool) {
        self.0.retain(|name, _| test(name));
    }

    /// The value of a setting.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Every setting, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

impl TryFrom<BTreeMap<String, serde_json::Value>> for Settings {
    type Error = String;

    fn try_from(values: BTreeMap<String, serde_json::Value>) -> Result<Self, String> {
        let mut settings = Self::default();
        for (name, value) in values {
            match value {
                serde_json::Value::String(text) => settings.set(&name, text)?,
                serde_json::Value::Number(number) => settings.set(&name, number.to_string())?,
                _ => return Err(format!("the setting {name:?} must be a string or a number")),
            }
        }
        Ok(settings)
    }
}

/// Where a setting came from, highest rank first.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::IntoStaticStr,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "each is documented on `Context`")]
pub enum Origin {
    Environment,
    Uri,
    Port,
    Service,
    Binding,
}

impl Context {
    /// The context of a client that was given this address and nothing else.
    pub fn new(uri: JmsUri) -> Self {
        Self { uri: Some(uri), ..Self::default() }
    }

    /// The context of a response to this request.
    pub fn answering(request: Message) -> Self {
        Self { request: Some(request), ..Self::default() }
    }

    /// What a service with these settings can hold a request to: the action and the target service.
    pub fn for_service(&self) -> Self {
        let in_effect = |name: &str| Some((name.to_owned(), self.setting(name)?.0.into_owned()));
        let known = [setting::SOAP_ACTION, setting::TARGET_SERVICE].into_iter().filter_map(in_effect);
        Self { environment: Settings(known.collect()), ..Self::default() }
    }

    /// The value in effect for a setting, and where it came from.
    pub fn setting(&self, name: &str) -> Option<(Cow<'_, str>, Origin)> {
        self.ranked(name).next()
    }

    /// Every value that a client may take for a setting. There are two when the environment and an address
    /// that did not come from a WSDL both give one, because the standard does not rank those.
    pub(crate) fn allowed(&self, name: &str) -> Vec<Cow<'_, str>> {
        let unranked = self.wsdl.is_none();
        self.ranked(name).take(if unranked { 2 } else { 1 }).map(|(value, _)| value).collect()
    }

    fn ranked(&self, name: &str) -> impl Iterator<Item = (Cow<'_, str>, Origin)> {
        let mut others = self
            .sources()
            .filter_map(|(origin, settings)| Some((settings.get(name)?.into(), origin)))
            .peekable();
        let environment = others.next_if(|(_, origin)| *origin == Origin::Environment);
        let uri =
            self.uri.as_ref().filter(|_| name != setting::SOAP_ACTION).and_then(|uri| uri.parameter(name));
        environment.into_iter().chain(uri.map(|value| (value, Origin::Uri))).chain(others)
    }

    /// The sources besides the address, highest rank first.
    pub(crate) fn sources(&self) -> impl Iterator<Item = (Origin, &Settings)> {
        let wsdl = self.wsdl.iter().flat_map(|wsdl| {
            [(Origin::Port, &wsdl.port), (Origin::Service, &wsdl.service), (Origin::Binding, &wsdl.binding)]
        });
        std::iter::once((Origin::Environment, &self.environment)).chain(wsdl)
    }

    /// The arguments that the settings ask for in the send call, or why a setting is invalid.
    pub fn send_options(&self) -> Result<SendOptions, String> {
        let mut options = SendOptions::default();
        for name in SEND_SETTINGS {
            if let Some((value, _)) = self.setting(name) {
                apply_send_setting(&mut options, name, &value)?;
            }
        }
        Ok(options)
    }

    /// Each place that the settings allow for the response, best first. None leaves the choice to the client.
    pub fn reply_targets(&self) -> Vec<Target> {
        let by_jndi = self.uri.as_ref().is_some_and(|uri| uri.variant() == "jndi");
        let named = |name, target: fn(String) -> Target| -> Vec<_> {
            self.allowed(name).into_iter().map(|value| target(value.into_owned())).collect()
        };
        if by_jndi {
            return named(setting::REPLY_TO_NAME, Target::Jndi);
        }
        match named(setting::REPLY_TO_NAME, |name| Target::Direct(Destination::queue(name))) {
            queues if !queues.is_empty() => queues,
            _ => named(setting::TOPIC_REPLY_TO_NAME, |name| Target::Direct(Destination::topic(name))),
        }
    }

    /// The JNDI properties that the settings ask for.
    pub fn jndi_environment(&self) -> JndiEnvironment {
        let in_effect =
            |(name, property): (String, String)| Some((property, self.setting(&name)?.0.into_owned()));
        self.jndi_settings().into_iter().filter_map(in_effect).collect()
    }

    /// The name of each JNDI setting that is given, with the JNDI property that it becomes.
    pub(crate) fn jndi_settings(&self) -> BTreeMap<String, String> {
        let in_uri = self.uri.iter().flat_map(|uri| uri.parameters()).map(|(name, _)| name);
        let others = self.sources().flat_map(|(_, settings)| settings.iter()).map(|(name, _)| name.into());
        let with_property = |name: Cow<'_, str>| {
            let property = match &*name {
                setting::JNDI_INITIAL_CONTEXT_FACTORY => "java.naming.factory.initial",
                setting::JNDI_URL => "java.naming.provider.url",
                other => other.strip_prefix(setting::JNDI_PREFIX)?,
            };
            Some((name.to_string(), property.to_owned()))
        };
        in_uri.chain(others).filter_map(with_property).collect()
    }
}

impl Jndi {
    /// The destination that a target leads to, if that is known.
    pub fn locate(&self, target: Target) -> Option<Destination> {
        match target {
            Target::Jndi(name) => self.bindings.get(&name).cloned(),
            Target::Direct(destination) => Some(destination),
        }
    }
}

/// The settings that become arguments of the send call.
pub(crate) const SEND_SETTINGS: [&str; 3] =
    [setting::DELIVERY_MODE, setting::PRIORITY, setting::TIME_TO_LIVE];

/// Puts one of [`SEND_SETTINGS`] into `options`, or says why its value is invalid.
pub(crate) fn apply_send_setting(options: &mut SendOptions, name: &str, value: &str) -> Result<(), String> {
    let decimal = if value.bytes().all(|byte| byte.is_ascii_digit()) { value } else { "" };
    let invalid = |wanted| format!("{name} must be {wanted}, not {:?}", mask_setting(name, value));
    match name {
        setting::DELIVERY_MODE => {
            let mode = value.parse::<DeliveryMode>().ok().filter(|_| decimal.is_empty());
            options.delivery_mode = mode.ok_or_else(|| invalid("PERSISTENT or NON_PERSISTENT"))?;
        }
        setting::PRIORITY => {
            let priority = decimal.parse().ok().filter(|priority| *priority <= 9);
            options.priority = priority.ok_or_else(|| invalid("0 to 9"))?;
        }
        _ => options.time_to_live = decimal.parse().map_err(|_| invalid("a number of milliseconds"))?,
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn context(json: &str) -> Context {
        serde_json::from_str(json).unwrap()
    }

    #[test]
    fn each_source_beats_those_below_it() {
        let mut context = context(
            r#"{"environment": {"priority": 1}, "uri": "jms:jndi:q?priority=2",
                "wsdl": {"port": {"priority": 3}, "service": {"priority": 4}, "binding": {"priority": 5}}}"#,
        );
        let mut seen = Vec::new();
        while let Some((value, origin)) = context.setting("priority") {
            seen.push(format!("{origin} {value}"));
            let wsdl = context.wsdl.as_mut().unwrap();
            match origin {
                Origin::Environment => context.environment = Settings::default(),
                Origin::Uri => context.uri = None,
                Origin::Port => wsdl.port = Settings::default(),
                Origin::Service => wsdl.service = Settings::default(),
                Origin::Binding => wsdl.binding = Settings::default(),
            }
        }
        assert_eq!(seen, ["environment 1", "uri 2", "port 3", "service 4", "binding 5"]);
    }

    #[test]
    fn an_address_given_directly_ranks_with_the_environment() {
        let mut context = context(r#"{"environment": {"priority": 1}, "uri": "jms:jndi:q?priority=2"}"#);
        assert_eq!(context.allowed("priority"), ["1", "2"]);
        context.wsdl = Some(WsdlSettings::default());
        assert_eq!(context.allowed("priority"), ["1"]);
    }

    #[test]
    fn a_reply_queue_from_any_source_beats_a_reply_topic() {
        let both = r#"{"uri": "jms:topic:t?topicReplyToName=a", "wsdl": {"binding": {"replyToName": "b"}}}"#;
        assert_eq!(context(both).reply_targets(), [Target::Direct(Destination::queue("b"))]);
        assert_eq!(context(r#"{"uri": "jms:jndi:t?topicReplyToName=a"}"#).reply_targets(), []);
    }

    #[test]
    fn jndi_settings_combine_by_name() {
        let context = context(
            r#"{"uri": "jms:jndi:q?jndiURL=u&jndi-a=1", "wsdl": {"port": {"jndi-a": "2", "jndi-b": "3"}}}"#,
        );
        let expected = [("a", "1"), ("b", "3"), ("java.naming.provider.url", "u")];
        assert_eq!(
            context.jndi_environment(),
            expected.map(|(name, value)| (name.into(), value.into())).into()
        );
    }
}
