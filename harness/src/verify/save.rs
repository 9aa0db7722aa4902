//! Writes a reduced message as a case, which `sjms run` can send again.

use std::io;
use std::path::Path;

use jms::{Destination, Headers, Message};
use sjmsmdl::{Context, MessageParser, Role};

use super::samples::Sample;
use super::{Class, Loss, Verified};
use crate::corpus::write_once;

/// It is no SOAP message, so its findings are listed, as a case needs them to be.
pub fn description(sample: &Sample) -> String {
    let life = sample.options.time_to_live;
    let headers = Headers {
        destination: Some(Destination::new(sample.to, "samples")),
        delivery_mode: Some(sample.options.delivery_mode),
        priority: Some(sample.options.priority),
        // Only the distance between these counts.
        timestamp: (life > 0).then_some(1),
        expiration: (life > 0).then_some(life + 1),
        ..sample.message.headers.clone()
    };
    let (message, context) = (Message { headers, ..sample.message.clone() }, Context::default());
    MessageParser::default()
        .parse(Role::implied_by(&sample.message.headers), &message, &context)
        .map(|described| described.to_xml())
        .unwrap_or_default()
}

impl Verified {
    /// Saves each reduced message as a case below this directory. Nothing that is there is overwritten.
    pub fn save_cases(&mut self, directory: &Path) -> io::Result<()> {
        for loss in self.fidelity.iter_mut().flat_map(|part| &mut part.losses) {
            if let (Some(sample), Some(description)) = (&loss.sample, &loss.reduced) {
                let files = [
                    ("case.xml".to_owned(), case(loss).into()),
                    (
                        format!("{}.xml", Role::implied_by(&sample.message.headers)),
                        description.clone().into(),
                    ),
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
