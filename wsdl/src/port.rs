//! What the stylesheets say of ports and operations, read back.

use sjmsmdl::binding::setting;
use sjmsmdl::jms::SendOptions;
use sjmsmdl::source::{Element, SourceError};
use sjmsmdl::{Context, Origin, Settings, SoapVersion, Target, WsdlSettings, mask_setting};

/// A SOAP/JMS port, or an endpoint of WSDL 2.0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Port {
    /// The namespace of its service.
    pub namespace: String,
    /// The name of its service.
    pub service: String,
    /// Its own name.
    pub name: String,
    /// What its binding speaks.
    pub version: SoapVersion,
    /// As it is written, passwords included.
    pub address: Option<String>,
    /// Those in effect, highest rank first.
    pub settings: Vec<Setting>,
}

/// A setting in effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// As in a URI.
    pub name: String,
    /// It may be a password.
    pub value: String,
    /// The source that won.
    pub from: Origin,
}

/// A setting as it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InEffect {
    /// As in a URI.
    pub name: String,
    /// With any password masked.
    pub value: String,
    /// `None` for a default of JMS.
    pub from: Option<Origin>,
}

/// An operation at one port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    /// The port, with the operation's action among its settings.
    pub port: Port,
    /// Whether it has no response.
    pub one_way: bool,
}

impl Port {
    /// The context of a client that was given this port and nothing else.
    pub fn context(&self) -> Context {
        let mut wsdl = WsdlSettings::default();
        for Setting { name, value, from } in &self.settings {
            let settings = match from {
                Origin::Port => &mut wsdl.port,
                Origin::Service => &mut wsdl.service,
                Origin::Binding => &mut wsdl.binding,
                Origin::Environment | Origin::Uri => continue,
            };
            settings.set(name, value).expect("the stylesheets give only the standard's settings");
        }
        let uri = self.address.as_ref().and_then(|address| address.parse().ok());
        Context { uri, wsdl: Some(wsdl), ..Context::default() }
    }

    /// The settings that a client ends up with, in the standard's order.
    pub fn in_effect(&self) -> Vec<InEffect> {
        let usual = SendOptions::default();
        let defaults = [
            (setting::DELIVERY_MODE, usual.delivery_mode.to_string()),
            (setting::PRIORITY, usual.priority.to_string()),
            (setting::TIME_TO_LIVE, usual.time_to_live.to_string()),
        ];
        let defaults =
            defaults.into_iter().filter(|(name, _)| self.settings.iter().all(|given| given.name != *name));
        let is_topic = |to: &Target| matches!(to, Target::Direct(to) if to.kind.is_topic());
        let replies_to_topic = self.context().reply_targets().iter().any(is_topic);
        let given = self
            .settings
            .iter()
            .filter(|given| replies_to_topic || given.name != setting::TOPIC_REPLY_TO_NAME);
        let mut settings: Vec<_> = given
            .map(|Setting { name, value, from }| InEffect {
                name: name.clone(),
                value: mask_setting(name, value).into(),
                from: Some(*from),
            })
            .chain(defaults.map(|(name, value)| InEffect { name: name.into(), value, from: None }))
            .collect();
        settings.sort_by_cached_key(|InEffect { name, .. }| {
            (setting::IN_URI.iter().take_while(|known| *known != name).count(), name.clone())
        });
        settings
    }

    /// Reads `<port>`, with the context that `holder` has: the port itself, or one of its messages.
    pub(crate) fn read(port: Element<'_>, holder: Element<'_>) -> Result<Self, SourceError> {
        let in_context = |name| holder.named(&["context"]).flat_map(move |context| context.named(name));
        let setting = |element: Element<'_>| {
            let from = element.choose("source", &element.required("from")?)?;
            let name = element.required("name")?;
            // A value that holds the stylesheets' own separators can forge any name.
            Settings::default()
                .set(&name, "")
                .map_err(|_| element.error("a value holds U+FDD0 or U+FDD1"))?;
            Ok(Setting { name, value: element.text()?, from })
        };
        Ok(Self {
            namespace: port.required("namespace")?,
            service: port.required("service")?,
            name: port.required("name")?,
            version: port.choose("SOAP version", &port.required("soap-version")?)?,
            address: in_context(&["uri"]).next().map(Element::text).transpose()?,
            settings: in_context(&["setting"]).map(setting).collect::<Result<_, _>>()?,
        })
    }
}
