//! Our side, through the public API, with every rule on.

use std::error::Error;
use std::hint::black_box;

use cpu_time::ProcessTime;
use sjmsmdl::jms::{Destination, Message, SendOptions};
use sjmsmdl::{Context, Expected, MessageParser, Role};

use crate::shapes::Shape;

pub struct Pipeline {
    message: Message,
    context: Context,
    expected: Expected,
}

impl Pipeline {
    /// The message has 15 fields, as the baseline's does: its type, nine headers and five properties.
    pub fn new(shape: &Shape, expected: &str) -> Result<Self, Box<dyn Error>> {
        let mut message = shape.message();
        message.headers.reply_to = Some(Destination::queue("replies"));
        message.headers.correlation_id = Some("order-7731".into());
        let message = message.stamp(&Destination::queue("orders"), SendOptions::default())?;
        let headers: String =
            message.headers.iter().map(|(name, value)| format!("<{name}>{value}</{name}>")).collect();
        let property = |(name, value)| format!("<property name='{name}'><![CDATA[{value}]]></property>");
        let properties: String = message.properties.iter().map(property).collect();
        let mut expected = Expected::parse(&format!(
            "<request><type>bytes</type><headers>{headers}</headers><properties>{properties}</properties>\
             <body><envelope>{expected}</envelope></body></request>"
        ))?;
        expected.content.attachments = shape.payload.attachments.clone();
        Ok(Self { message, context: Context::default(), expected })
    }

    pub fn rate(&self, seconds: f64) -> f64 {
        rate(seconds, || self.once())
    }

    fn once(&self) {
        let description =
            MessageParser::default().parse(Role::Request, black_box(&self.message), &self.context);
        let description = description.expect("the message is within the limits");
        black_box(description.to_xml());
        assert!(description.findings.is_empty() && description.matching(&self.expected).is_empty());
    }
}

/// Calls per CPU-second.
pub fn rate(seconds: f64, work: impl Fn()) -> f64 {
    let (started, mut count) = (ProcessTime::now(), 0u32);
    while started.elapsed().as_secs_f64() < seconds {
        // Reading the clock is a system call, so it is done ever less often.
        for _ in 0..=count / 16 {
            work();
            count += 1;
        }
    }
    f64::from(count) / started.elapsed().as_secs_f64()
}
