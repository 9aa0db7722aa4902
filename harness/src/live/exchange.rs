use jms::Message;
use sjmsmdl::{Context, Finding, LimitExceeded, MessageParser, Role, SoapVersion};

use super::Silence;

/// One message on a live broker, and its response. Passwords are masked in both.
#[derive(Clone, Debug)]
pub struct Exchange {
    /// `Request` or `OneWay`.
    pub role: Role,
    /// What the service is known or taken to speak.
    pub version: SoapVersion,
    /// As it was sent by us, or received from a client.
    pub request: Message,
    /// The rules that it breaks.
    pub request_findings: Vec<Finding>,
    /// The first, if any.
    pub response: Option<Message>,
    /// The rules that it breaks.
    pub response_findings: Vec<Finding>,
    /// Why our request got none.
    pub silence: Option<Silence>,
}

impl Exchange {
    pub(super) fn check(
        parser: &MessageParser,
        role: Role,
        version: SoapVersion,
        (request, context): (&Message, &Context),
        response: Option<&Message>,
    ) -> Result<Self, LimitExceeded> {
        let check = |role, message, context| {
            parser
                .parse(role, message, &context)
                .map(|description| (description.masked_message(), description.findings))
        };
        let answering = Context::answering(request.clone());
        let (request, request_findings) = check(role, request, context.clone())?;
        let (response, findings) =
            response.map(|response| check(Role::Response, response, answering)).transpose()?.unzip();
        let response_findings = findings.unwrap_or_default();
        Ok(Self { role, version, request, request_findings, response, response_findings, silence: None })
    }
}
