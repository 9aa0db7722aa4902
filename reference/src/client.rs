use std::sync::Arc;

use jms::{DestinationKind, Message, MessageType, SendOptions, Session, Subscription, async_trait};
use party::{Call, Client, Failure, Feature};
use sjmsmdl::binding::{property, setting};
use sjmsmdl::{Context, MessageParser, Packaging, Payload, Role, Target};

use crate::wire::{Address, compose, locate, refuse_errors};

/// The reference requesting node. It sends bytes in UTF-8 unless told otherwise, and has every feature.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReferenceClient {
    /// What checks addresses and responses.
    pub parser: MessageParser,
}

#[async_trait]
impl Client for ReferenceClient {
    fn features(&self) -> Vec<Feature> {
        Feature::all()
    }

    async fn call(&self, session: Arc<dyn Session>, call: &Call) -> Result<Option<Payload>, Failure> {
        let Prepared { to, reply_to, message: mut request, options, context } = self.prepare(call)?;
        let to = locate(&*session, &context, to).await?;
        if call.one_way {
            session.send(&to, request, options).await?;
            return Ok(None);
        }
        let reply_to = match reply_to {
            Some(target) => locate(&*session, &context, target).await?,
            None => session.create(DestinationKind::TemporaryQueue).await?,
        };
        // A topic keeps nothing for a late subscriber.
        let replies = session.subscribe(&reply_to).await?;
        request.headers.reply_to = Some(reply_to);
        let sent = session.send(&to, request, options).await?;
        self.response(replies, sent.headers.answer_id().map(String::from)).await.map(Some)
    }
}

/// A first message, with no name looked up yet.
#[derive(Clone, Debug)]
pub struct Prepared {
    /// Where it goes.
    pub to: Target,
    /// Where its response should go, if the settings say.
    pub reply_to: Option<Target>,
    /// It has no `JMSReplyTo`.
    pub message: Message,
    /// The arguments of the send call.
    pub options: SendOptions,
    /// The settings in effect.
    pub context: Context,
}

impl ReferenceClient {
    /// What it would send for a call.
    pub fn prepare(&self, call: &Call) -> Result<Prepared, Failure> {
        let address = Address::read(&self.parser, &call.address, call.wsdl.as_ref(), &call.settings)?;
        let options = address.context.send_options().map_err(Failure::refused)?;
        let message = self.request(call, &address).map_err(Failure::refused)?;
        let reply_to = address.context.reply_targets().into_iter().next();
        Ok(Prepared { to: address.target, reply_to, message, options, context: address.context })
    }

    fn request(&self, call: &Call, address: &Address) -> Result<Message, String> {
        let value = |name| address.context.setting(name).map(|(value, _)| value);
        let packaging = Packaging {
            version: call.version,
            text: call.message_type == Some(MessageType::Text),
            charset: call.charset,
            gzip: call.gzip,
            ..Packaging::default()
        };
        let mut request =
            compose(&self.parser, &call.payload, &packaging, value(setting::SOAP_ACTION).as_deref())?;
        request.headers.correlation_id = call.correlation_id.clone();
        request.properties.insert(property::REQUEST_URI, address.uri.request_uri());
        for (setting, property) in [
            (setting::SOAP_ACTION, property::SOAP_ACTION),
            (setting::TARGET_SERVICE, property::TARGET_SERVICE),
        ] {
            if let Some(value) = value(setting) {
                request.properties.insert(property, &*value);
            }
        }
        Ok(request)
    }

    async fn response(
        &self,
        mut replies: Box<dyn Subscription>,
        correlation_id: Option<String>,
    ) -> Result<Payload, Failure> {
        while let Some(reply) = replies.receive().await? {
            if reply.headers.correlation_id == correlation_id {
                let context = Context::default();
                let response =
                    self.parser.parse(Role::Response, &reply, &context).map_err(Failure::refused)?;
                refuse_errors(&response.findings)?;
                return response
                    .content
                    .payload()
                    .ok_or_else(|| Failure::refused("the response has no envelope"));
            }
        }
        Err(Failure::NoResponse)
    }
}
