//! Just enough of the `jms:` URI.

use std::collections::BTreeMap;

use sjms::jms::JndiEnvironment;
use sjms::sjmsmdl::Subcode;

pub struct Address {
    /// The URI without its parameters.
    pub base: String,
    pub jndi_name: String,
    pub settings: BTreeMap<String, String>,
}

fn decode(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into()
}

impl Address {
    pub fn parse(uri: &str) -> Result<Self, Subcode> {
        let (base, query) = uri.split_once('?').unwrap_or((uri, ""));
        let parts = base.strip_prefix("jms:").and_then(|rest| rest.split_once(':'));
        let jndi_name = match parts {
            Some(("jndi", name)) if !name.is_empty() => decode(name),
            Some((variant, name)) if !variant.is_empty() && !name.is_empty() => {
                return Err(Subcode::UnsupportedLookupVariant);
            }
            _ => return Err(Subcode::MalformedRequestUri),
        };
        let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
        let settings = pairs.map(|(name, value)| (decode(name), decode(value))).collect();
        Ok(Self { base: base.into(), jndi_name, settings })
    }

    pub fn jndi_environment(&self) -> JndiEnvironment {
        let property = |(name, value): (&String, &String)| {
            let name = match name.as_str() {
                "jndiURL" => "java.naming.provider.url",
                "jndiInitialContextFactory" => "java.naming.factory.initial",
                other => other.strip_prefix("jndi-")?,
            };
            Some((name.to_owned(), value.clone()))
        };
        self.settings.iter().filter_map(property).collect()
    }
}
