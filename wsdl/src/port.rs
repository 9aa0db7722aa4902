//! What the stylesheets say of ports and operations, read back.

use sjmsmdl::source::{Element, SourceError};
use sjmsmdl::{Context, Origin, SoapVersion, WsdlSettings};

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

    /// Reads `<port>`, with the context that `holder` has: the port itself, or one of its messages.
    pub(crate) fn read(port: Element<'_>, holder: Element<'_>) -> Result<Self, SourceError> {
        let in_context = |name| holder.named(&["context"]).flat_map(move |context| context.named(name));
        let setting = |element: Element<'_>| {
            let from = element.choose("source", &element.required("from")?)?;
            Ok(Setting { name: element.required("name")?, value: element.text()?, from })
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
