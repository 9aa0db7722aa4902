//! What a reply is worth.

use jms::{Body, Message};
use libxml2::{Selected, Tree};
use sjmsmdl::{Context, Envelope, Finding, Role, mask_text, may_be_secret, source};

use super::check::Comparison;
use super::operation::{Action, version_of};
use super::template::Values;

#[derive(Debug, Default)]
pub struct Judgement {
    /// The rules that it breaks.
    pub findings: Vec<Finding>,
    /// Whether it is a fault, beside whether it should be. `None` if it has no envelope.
    pub kind: Option<Comparison>,
    /// The checks, and the values to take. There are none if it is of the wrong kind.
    pub comparisons: Vec<Comparison>,
    envelope: Option<Envelope>,
}

impl Judgement {
    /// One of its comparisons, fit for a report.
    pub fn shown(&self, comparison: &Comparison) -> Comparison {
        let parts = self
            .envelope
            .iter()
            .flat_map(|envelope| ["Header", "Body"].map(|name| envelope.child(name)))
            .flatten();
        let secrets =
            parts.flat_map(|part| part.descendants()).filter(|node| may_be_secret(node.tag_name().name()));
        let secrets = secrets.map(|element| source::direct_text(element).trim().to_owned());
        comparison.shown(&Vec::from_iter(secrets.filter(|secret| !secret.is_empty())))
    }

    /// The comparisons that do not hold.
    pub fn broken(&self) -> impl Iterator<Item = &Comparison> {
        self.kind.iter().chain(&self.comparisons).filter(|comparison| !comparison.holds)
    }
}

impl Action {
    /// Holds a reply to the rules and to the checks, and adds what is taken from it to the values.
    ///
    /// A request that is to be `refused` must get a fault, which is not checked further. The error is why the reply could
    /// not be judged.
    pub fn judge(
        &self,
        mut request: Message,
        reply: &Message,
        values: &mut Values,
        refused: bool,
    ) -> Result<Judgement, String> {
        // Of the request's envelope, the rules on a response need only the version, and it need not be parsed for that.
        let blank = version_of(&request).wrap("");
        request.body =
            if let Body::Text(_) = request.body { Message::text(blank) } else { Message::bytes(blank) }.body;
        let context = Context::answering(request);
        let reply = self.parser.parse(Role::Response, reply, &context).map_err(|limit| limit.to_string())?;
        let mut judgement =
            Judgement { findings: reply.findings, envelope: reply.content.envelope, ..Judgement::default() };
        let Some(envelope) = &judgement.envelope else {
            return match judgement.findings.iter().find(|finding| finding.is_unread_body()) {
                Some(unread) if !judgement.findings.iter().any(Finding::is_error) => {
                    Err(unread.message.clone())
                }
                _ => Ok(judgement),
            };
        };
        let kind = judgement.kind.insert(kind(envelope, self.expects_fault || refused));
        if !kind.holds || refused || (self.checks.is_empty() && self.takes.is_empty()) {
            return Ok(judgement);
        }
        let tree = Tree::parse(envelope.markup()).map_err(|error| error.cause)?;
        for check in &self.checks {
            judgement.comparisons.push(check.apply(&tree, values)?);
        }
        let before = values.clone();
        for (name, query) in &self.takes {
            let selected = query.select(&tree, &before)?;
            if let Selected::Text(text) | Selected::Number(text) = &selected {
                values.set(&**name, text);
            }
            let is_there = selected != Selected::Nothing;
            judgement.comparisons.push(query.comparison("any value".into(), selected, is_there));
        }
        Ok(judgement)
    }
}

fn kind(envelope: &Envelope, expects_fault: bool) -> Comparison {
    let actual = envelope.fault.as_ref().map(|fault| {
        let mut parts = envelope.child("Body").into_iter().flat_map(|body| body.descendants());
        let reason = parts.find(|part| ["faultstring", "Text"].contains(&part.tag_name().name()));
        let code = fault.subcode.as_ref().or(fault.code.as_ref()).map_or("", |code| &code.local);
        mask_text(&format!("a fault, {code}: {}", reason.map(source::direct_text).unwrap_or_default().trim()))
    });
    Comparison {
        of: "the reply".into(),
        expected: if expects_fault { "a fault" } else { "no fault" }.into(),
        holds: actual.is_some() == expects_fault,
        actual: actual.or(Some("no fault".into())),
    }
}
