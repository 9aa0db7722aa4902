use jms::Message;

use crate::binding::property;
use crate::body::MediaType;
use crate::rules::{self, Findings};
use crate::{Content, Context, Description, Finding, JmsUri, LimitExceeded, Limits, Role, check};

/// Turns JMS messages into descriptions.
#[derive(Clone, Copy, Debug, Default)]
pub struct MessageParser {
    /// What it refuses.
    pub limits: Limits,
}

impl MessageParser {
    /// Describes any message. A malformed one has findings; only one past a limit is refused.
    pub fn parse<'a>(
        &self,
        role: Role,
        message: &'a Message,
        context: &'a Context,
    ) -> Result<Description<'a>, LimitExceeded> {
        let request_uri = message.properties.string(property::REQUEST_URI);
        for uri in request_uri.as_deref().into_iter().chain(context.uri.as_ref().map(JmsUri::as_str)) {
            self.within_limit(uri)?;
        }
        let mut findings = Findings::default();
        let content_type = message.properties.string(property::CONTENT_TYPE);
        let media_type = check::content_type(message, content_type.as_deref(), &mut findings);
        let content = Content::read(message, media_type.as_ref(), &self.limits, &mut findings)?;

        let mut description = Description { role, message, context, content, findings: Vec::new() };
        self.check(&description, media_type.as_ref(), &mut findings)?;
        description.findings = findings.0;
        Ok(description)
    }

    /// The rules that an address breaks.
    pub fn check_uri(&self, address: &str) -> Result<Vec<Finding>, LimitExceeded> {
        self.within_limit(address)?;
        let mut findings = Findings::default();
        match address.parse() {
            Ok(uri) => check::address(&uri, &mut findings),
            Err(error) => findings.add(&rules::URI_SYNTAX, format!("this is no jms: URI: {error}")),
        }
        Ok(findings.0)
    }

    fn check(
        &self,
        description: &Description<'_>,
        media_type: Option<&MediaType<'_>>,
        findings: &mut Findings,
    ) -> Result<(), LimitExceeded> {
        check::any_message(description, findings);
        if description.role != Role::Response {
            check::request(description, media_type, findings);
            check::settings(description, findings);
            return Ok(());
        }
        // A service can know only what the request itself shows.
        let nothing = Context::default();
        let request = description.context.request.as_ref();
        let request = request.map(|request| self.parse(Role::Request, request, &nothing)).transpose()?;
        check::response(description, request.as_ref(), findings);
        Ok(())
    }

    fn within_limit(&self, uri: &str) -> Result<(), LimitExceeded> {
        if uri.len() > self.limits.uri { Err(LimitExceeded::Uri(self.limits.uri)) } else { Ok(()) }
    }
}
