//! Writes a reduced message as a case, which `sjms run` can send again.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use jms::{Destination, Headers, Message};
use sjmsmdl::{Context, MessageParser, Role};

use super::probes::Probe;
use super::{Class, Loss, Verified};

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
                    ("case.xml".to_owned(), case(loss)),
                    (format!("{}.xml", role(probe)), description.clone()),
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

/// The directory that has these files, which is a new one unless an earlier run wrote just the same.
fn write_once(parent: &Path, name: &str, files: &[(String, String)]) -> io::Result<PathBuf> {
    fs::create_dir_all(parent)?;
    for number in 1.. {
        let directory = parent.join(if number == 1 { name.into() } else { format!("{name}-{number}") });
        let is_there = |(file, text): &(String, String)| {
            fs::read(directory.join(file)).is_ok_and(|found| found == text.as_bytes())
        };
        match fs::create_dir(&directory) {
            Ok(()) => {
                return files
                    .iter()
                    .try_for_each(|(file, text)| fs::write(directory.join(file), text))
                    .map(|()| directory);
            }
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) if files.iter().all(is_there) => return Ok(directory),
            Err(_) => {}
        }
    }
    unreachable!("some name is free")
}
