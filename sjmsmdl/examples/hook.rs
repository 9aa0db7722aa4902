//! Checks a message where it is sent. This needs no broker and no C library.

use sjmsmdl::jms::Message;
use sjmsmdl::{Context, MessageParser, Role, SoapVersion};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut message = Message::text(SoapVersion::Soap11.wrap("<order xmlns='urn:shop'/>"));
    message.properties.set("SOAPJMS_bindingVersion", "1.0")?;
    message.properties.set("SOAPJMS_contentType", "text/xml")?;
    message.properties.set("SOAPJMS_requestURI", "jms:queue:orders")?;
    let context = Context::new("jms:queue:orders?targetService=Shop".parse()?);

    for finding in MessageParser::default().parse(Role::OneWay, &message, &context)?.findings {
        println!("{} {}: {}", finding.rule.level, finding.rule.name, finding.message);
    }
    Ok(())
}
