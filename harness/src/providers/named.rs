use std::sync::Arc;

use amqp_provider::{Amqp10Provider, AmqpProvider};
use jms::{Error, Provider};
use null_provider::NullProvider;
use sjmsmdl::Limits;

use crate::AdapterProvider;

/// `null`, a broker's URL, or `exec:` and the command of an adapter. Nothing is started or connected to yet.
///
/// A `password` overrides that of a URL.
pub fn provider_named(
    name: &str,
    password: Option<String>,
    limits: Limits,
) -> Result<Arc<dyn Provider>, Error> {
    let (scheme, rest) = name.split_once(':').unwrap_or((name, ""));
    Ok(match scheme.to_ascii_lowercase().as_str() {
        "null" if !name.contains(':') => Arc::new(NullProvider::default()),
        "amqp" | "amqps" => {
            Arc::new(password.into_iter().fold(AmqpProvider::new(name)?, AmqpProvider::with_password))
        }
        "amqp10" | "amqp10s" => {
            Arc::new(password.into_iter().fold(Amqp10Provider::new(name)?, Amqp10Provider::with_password))
        }
        "exec" if !rest.trim().is_empty() => Arc::new(AdapterProvider::new(rest, limits)),
        scheme => {
            let choices = "null, amqp://..., amqps://..., amqp10://..., amqp10s://... or exec:COMMAND";
            return Err(Error::Invalid(format!("unknown provider {scheme:?}; give {choices}")));
        }
    })
}
