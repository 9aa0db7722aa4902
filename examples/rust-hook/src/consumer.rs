use std::sync::Arc;

use sjms::jms::{Message, MessageType, Session};
use sjms::sjmsmdl::{SoapVersion, Subcode};
use sjms::{Application, Endpoint, Failure, Payload, Service, async_trait};

use crate::address::Address;
use crate::soap::{self, Refusal};

/// A service that takes one message at a time.
pub struct Consumer;

#[async_trait]
impl Service for Consumer {
    async fn serve(
        &self,
        session: Arc<dyn Session>,
        endpoint: &Endpoint,
        application: Application,
    ) -> Result<(), Failure> {
        let address = Address::parse(&endpoint.address).map_err(Failure::refused)?;
        let destination = session.resolve(&address.jndi_name, &address.jndi_environment()).await?;
        let mut requests = session.subscribe(&destination).await?;
        while let Some(request) = requests.receive().await? {
            let answer = match accept(&request, endpoint.version) {
                Ok(envelope) => application(Payload::new(envelope)).envelope,
                Err(refusal) => soap::fault(&refusal, endpoint.version),
            };
            let Some(reply_to) = request.headers.reply_to.as_ref().filter(|_| !endpoint.one_way) else {
                continue;
            };

            let mut response =
                soap::write(&answer, endpoint.version, request.body.kind() == MessageType::Text)?;
            response.headers.correlation_id =
                request.headers.correlation_id.clone().or(request.headers.message_id.clone());
            if let Some(uri) = request.properties.get("SOAPJMS_requestURI") {
                response.properties.set("SOAPJMS_requestURI", uri.clone())?;
            }
            session.send(reply_to, response, request.headers.send_options()).await?;
        }
        Ok(())
    }
}

fn accept(request: &Message, version: SoapVersion) -> Result<String, Refusal> {
    let property = |name| request.properties.string(name);
    let uri = property("SOAPJMS_requestURI").ok_or(Subcode::MissingRequestUri)?;
    if Address::parse(&uri)?.settings.contains_key("targetService") {
        return Err(Subcode::TargetServiceNotAllowedInRequestUri.into());
    }
    let content_type = property("SOAPJMS_contentType").unwrap_or_default();
    if let Some((inner, outer)) = soap::parameter(&content_type, "action").zip(property("SOAPJMS_soapAction"))
        && version == SoapVersion::Soap12
        && inner != outer.trim_matches('"')
    {
        return Err(Subcode::MismatchedSoapAction.into());
    }
    soap::read(request, version)
}
