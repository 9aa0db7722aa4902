//! Judges a message where it was sent, by the client or by the service.

use jms::{Headers, Message};
use sjmsmdl::rules::{self, Subject};
use sjmsmdl::{Content, Context, Difference, LimitExceeded, Payload, Role};

use super::trial::Trial;
use crate::corpus::Described;
use crate::run::Sent;
use crate::{Checkpoint, Party, Sighting};

/// What a sender under test was meant to send.
pub struct Intent<'a> {
    pub expected: Option<&'a Described>,
    /// What its application gave it.
    pub payload: Option<&'a Payload>,
}

impl Trial<'_> {
    /// With no intent the harness was the sender, and only the provider's stamps are judged.
    pub fn sender(
        &mut self,
        sent: &Sent,
        mut context: Context,
        intent: Option<Intent<'_>>,
    ) -> Result<(), LimitExceeded> {
        let (checkpoint, role) = match sent.by {
            Party::Client => (Checkpoint::RequestSent, self.case.role),
            _ => (Checkpoint::ResponseSent, Role::Response),
        };
        context.send = Some(sent.options);
        let message = as_asked(sent);
        let description = self.judge.parser.parse(role, &message, &context)?;
        let (mut by_provider, mut by_sender): (Vec<_>, Vec<_>) =
            description.findings.iter().cloned().partition(|finding| finding.rule.party == Subject::Provider);

        let mut sighting = Sighting::Injected;
        if let Some(Intent { expected, payload }) = intent {
            let mut differences =
                expected.map(|described| description.matching(&described.expected)).unwrap_or_default();
            let file = expected.filter(|_| !differences.is_empty()).map(|described| described.file.clone());
            if let Some(unread) = by_sender.iter().find(|finding| finding.is_unread_body()) {
                differences.retain(|difference| !difference.path.starts_with("body"));
                self.cannot_tell(unread.message.clone());
            }
            // A broken body has its finding already.
            if description.content.envelope.is_some()
                && let Some(Ok(given)) =
                    payload.map(|payload| Content::of(payload, &self.judge.parser.limits))
                && let changes @ [_, ..] = &description.content.matching(&given)[..]
            {
                by_sender.push(
                    rules::PAYLOAD_SENT.broken("the body is not the payload that the application gave"),
                );
                if !differences.iter().any(|difference| difference.path.starts_with("body")) {
                    differences.extend_from_slice(changes);
                }
            }
            let conforms = differences.is_empty() && !by_sender.iter().any(|finding| finding.is_error());
            sighting = if conforms { Sighting::Conforms } else { Sighting::Differs };
            self.record(sent.by, checkpoint, by_sender, differences, &description);
            self.defect(sent.by, checkpoint).expected = file;
        }
        self.checkpoints.push((checkpoint, sighting));

        let changes = Difference::between(&message, &sent.stamped);
        if !changes.is_empty() {
            by_provider.push(rules::SEND_STAMPS.broken("the send call changed the message"));
        }
        self.record(Party::Provider, checkpoint, by_provider, changes, &description);
        Ok(())
    }
}

/// The message with the provider's stamps, and all else as the sender gave it.
fn as_asked(sent: &Sent) -> Message {
    let given = sent.given.clone();
    let mut properties = given.properties;
    for (name, value) in sent.stamped.properties.iter().filter(|(name, _)| jms::is_provider_property(name)) {
        properties.insert(name, value.clone());
    }
    let headers = Headers {
        destination: Some(sent.to.clone()),
        reply_to: given.headers.reply_to,
        correlation_id: given.headers.correlation_id,
        jms_type: given.headers.jms_type,
        ..sent.stamped.headers.clone()
    };
    Message { headers, properties, body: given.body }
}
