//! Writes a reduced message as a case, which `sjms run` can send again.

use std::io;
use std::path::Path;

use jms::{Destination, Headers, Message};
use sjmsmdl::{Context, MessageParser, Role};

use super::probes::Probe;
use super::{Class, Loss, Verified};
use crate::corpus::write_once;

fn role(probe: &Probe) -> Role {
    if probe.message.headers.reply_to.is_some() { Role::Request } else { Role::OneWay }
}

/// It is no SOAP message, so its findings are listed, as a case needs them to be.
pub fn description(probe: &Probe) -> String {
    let life = probe.options.time_to_live;
    let headers = Headers {
        destination: Some(Destination::new(probe.to, "probes")),
        delivery_mode: Some(probe.options.delivery_mode),
        priority: Some(probe.options.priority),
        // Only the distance between these counts.
        timestamp: (life > 0).then_some(1),
        expiration: (life > 0).then_some(life + 1),
        ..probe.message.headers.clone()
    };
    let (message, context) = (Message { headers, ..probe.message.clone() }, Context::default());
    MessageParser::default()
        .parse(role(probe), &message, &context)
        .map(|described| described.to_xml())
        .unwrap_or_default()
}

impl Verified {
    /// Saves each reduced message as a case below this directory. Nothing that is there is overwritten.
    pub fn save_cases(&mut self, directory: &Path) -> io::Result<()> {
        for loss in self.fidelity.iter_mut().flat_map(|part| &mut part.losses) {
            if let (Some(probe), Some(description)) = (&loss.probe, &loss.reduced) {
                let files = [
                    ("case.xml".to_owned(), case(loss).into()),
                    (format!("{}.xml", role(probe)), description.clone().into()),
                ];
                loss.case = Some(write_once(directory, &loss.id, &files)?);
            }
        }
        Ok(())
    }
}

fn case(loss: &Loss) -> String {
    let rule = if loss.class == Class::Lost { "provider-delivery" } else { "provider-fidelity" };
    format!(
        "<case>\n  <title>A provider carries this message intact ({})</title>\n  <rule>{rule}</rule>\n  \
         <soap-version>1.1</soap-version>\n</case>\n",
        loss.id
    )
}
