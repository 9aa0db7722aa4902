use std::sync::Arc;

use sjms::jms::{DeliveryMode, DestinationKind, SendOptions, Session};
use sjms::{Call, Client, Failure, Payload, async_trait};

use crate::address::Address;
use crate::soap;

/// A client that sends only text, and relies on the message ID for correlation.
pub struct Producer;

#[async_trait]
impl Client for Producer {
    async fn call(&self, session: Arc<dyn Session>, call: &Call) -> Result<Option<Payload>, Failure> {
        let mut address = Address::parse(&call.address).map_err(Failure::refused)?;
        address.settings.extend(call.settings.iter().map(|(name, value)| (name.into(), value.into())));
        let options =
            send_options(&address).ok_or_else(|| Failure::refused("a setting has an invalid value"))?;
        let jndi = address.jndi_environment();
        let destination = session.resolve(&address.jndi_name, &jndi).await?;

        let mut request = soap::write(&call.payload.envelope, call.version, true)?;
        request.properties.set("SOAPJMS_requestURI", address.base.as_str())?;
        for name in ["targetService", "soapAction"] {
            if let Some(value) = address.settings.get(name) {
                request.properties.set(&format!("SOAPJMS_{name}"), value.as_str())?;
            }
        }
        if call.one_way {
            session.send(&destination, request, options).await?;
            return Ok(None);
        }

        let reply_to = match address.settings.get("replyToName") {
            Some(name) => session.resolve(name, &jndi).await?,
            None => session.create(DestinationKind::TemporaryQueue).await?,
        };
        let mut replies = session.subscribe(&reply_to).await?;
        request.headers.reply_to = Some(reply_to);
        let sent = session.send(&destination, request, options).await?;
        while let Some(reply) = replies.receive().await? {
            if reply.headers.correlation_id == sent.headers.message_id {
                let envelope =
                    soap::read(&reply, call.version).map_err(|why| Failure::refused(format!("{why:?}")))?;
                return Ok(Some(Payload::new(envelope)));
            }
        }
        Err(Failure::NoResponse)
    }
}

fn send_options(address: &Address) -> Option<SendOptions> {
    let mut options = SendOptions::default();
    for (name, value) in &address.settings {
        match (name.as_str(), value.as_str()) {
            ("deliveryMode", "PERSISTENT") => options.delivery_mode = DeliveryMode::Persistent,
            ("deliveryMode", "NON_PERSISTENT") => options.delivery_mode = DeliveryMode::NonPersistent,
            ("deliveryMode", _) => return None,
            ("priority", _) => options.priority = value.parse().ok()?,
            ("timeToLive", _) => options.time_to_live = value.parse().ok()?,
            _ => {}
        }
    }
    options.validate().ok().map(|()| options)
}
