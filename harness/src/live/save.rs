//! Keeps exchanges as cases.

use std::fmt::Write;
use std::io;
use std::path::{Path, PathBuf};

use jms::{Bytes, Destination, DestinationKind};
use quick_xml::escape::escape;
use sjmsmdl::{Context, MessageParser, Role, rules};

use super::Exchange;
use crate::corpus::write_once;

/// A directory to save exchanges in.
pub struct Archive {
    directory: PathBuf,
    parser: MessageParser,
}

impl Archive {
    /// Fails now if the directory cannot be written to.
    pub fn create(directory: &Path, parser: MessageParser) -> io::Result<Self> {
        crate::files::prepare_folder(directory)?;
        Ok(Self { directory: directory.into(), parser })
    }

    /// Writes a case that sends the same request, to a service whose application gives the same answer. Nothing is
    /// overwritten: a name that is taken gets a number.
    pub fn save(&self, name: &str, exchange: &Exchange) -> io::Result<()> {
        write_once(&self.directory, name, &self.files(exchange).map_err(io::Error::other)?).map(drop)
    }

    fn files(
        &self,
        exchange: &Exchange,
    ) -> Result<Vec<(String, Bytes)>, Box<dyn std::error::Error + Send + Sync>> {
        let (nothing, mut request) = (Context::default(), exchange.request.clone());
        // A replay is stamped anew, and its service must not mistake the reply destination for its own.
        request.headers.redelivered = None;
        if let Some(reply_to) = request
            .headers
            .reply_to
            .as_mut()
            .filter(|to| Some(&**to) == exchange.request.headers.destination.as_ref())
        {
            *reply_to = Destination::new(DestinationKind::TemporaryQueue, "reply");
        }
        let described = self.parser.parse(exchange.role, &request, &nothing)?;
        let duty = if described.conforms() { &rules::PAYLOAD_DELIVERED } else { &rules::DEFECT_REFUSED };
        let mut case = format!(
            "<case>\n  <title>A message that was seen on a live broker</title>\n  <rule>{}</rule>\n  <soap-version>{}</soap-version>\n",
            duty.name, exchange.version
        );
        let mut files = vec![(format!("{}.xml", exchange.role), described.to_xml().into())];
        if let Some(response) = &exchange.response {
            let answering = Context::answering(request.clone());
            let response = self.parser.parse(Role::Response, response, &answering)?;
            // It is a record, and no expectation: another service may answer in another way.
            files.push(("response.sjmsmdl".into(), response.to_xml().into()));
            let is_the_applications = described.conforms()
                && response.conforms()
                && response.content.envelope.as_ref().is_some_and(|envelope| {
                    envelope.version == exchange.version
                        && envelope.fault.as_ref().is_none_or(|fault| fault.binding_subcode().is_none())
                });
            if let Some(answer) = response.content.payload().filter(|_| is_the_applications) {
                case += "  <service>\n    <envelope file=\"answer.xml\"/>\n";
                files.push(("answer.xml".into(), answer.envelope.into()));
                for (number, part) in (1..).zip(answer.attachments) {
                    let (id, content_type) = (escape(&part.id), escape(&part.content_type));
                    writeln!(
                        case,
                        r#"    <attachment id="{id}" content-type="{content_type}" file="part-{number}"/>"#
                    )?;
                    files.push((format!("part-{number}"), part.data));
                }
                case += "  </service>\n";
            }
        }
        files.push(("case.xml".into(), (case + "</case>\n").into()));
        Ok(files)
    }
}
