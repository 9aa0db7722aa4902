//! Our side, through the public API, with every rule on.

use std::error::Error;
use std::hint::black_box;

use cpu_time::ProcessTime;
use sjmsmdl::jms::{Destination, Message, SendOptions};
use sjmsmdl::{Context, Expected, MessageParser, Role};

pub struct Pipeline {
    message: Message,
    context: Context,
    expected: Expected,
}

const PROPERTIES: [(&str, &str); 5] = [
    ("SOAPJMS_bindingVersion", "1.0"),
    ("SOAPJMS_contentType", "text/xml; charset=UTF-8"),
    ("SOAPJMS_requestURI", "jms:queue:orders"),
    ("SOAPJMS_soapAction", "urn:example:order"),
    ("SOAPJMS_targetService", "OrderDesk"),
];

impl Pipeline {
    /// The message has 15 fields, as the baseline's does: its type, nine headers and five properties.
    pub fn new(sent: &str, expected: &str) -> Result<Self, Box<dyn Error>> {
        let mut message = Message::bytes(sent.to_owned());
        message.headers.reply_to = Some(Destination::queue("replies"));
        message.headers.correlation_id = Some("order-7731".into());
        for (name, value) in PROPERTIES {
            message.properties.set(name, value)?;
        }
        let message = message.stamp(&Destination::queue("orders"), SendOptions::default())?;
        let headers: String =
            message.headers.iter().map(|(name, value)| format!("<{name}>{value}</{name}>")).collect();
        let properties =
            PROPERTIES.map(|(name, value)| format!("<property name='{name}'>{value}</property>")).concat();
        let expected = Expected::parse(&format!(
            "<request><type>bytes</type><headers>{headers}</headers><properties>{properties}</properties>\
             <body><envelope>{expected}</envelope></body></request>"
        ))?;
        Ok(Self { message, context: Context::default(), expected })
    }

    pub fn rate(&self, seconds: f64) -> f64 {
        let (started, mut count) = (ProcessTime::now(), 0u32);
        while started.elapsed().as_secs_f64() < seconds {
            // Reading the clock is a system call, so it is done ever less often.
            for _ in 0..=count / 16 {
                self.once();
                count += 1;
            }
        }
        f64::from(count) / started.elapsed().as_secs_f64()
    }

    fn once(&self) {
        let description =
            MessageParser::default().parse(Role::Request, black_box(&self.message), &self.context);
        let description = description.expect("the message is within the limits");
        black_box(description.to_xml());
        assert!(description.findings.is_empty() && description.matching(&self.expected).is_empty());
    }
}
