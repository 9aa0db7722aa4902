//! Proves our mappings: the messages of `verify` pass between each of our providers and a real JMS client.

use std::sync::Arc;

use jms::Provider;
use sjms::verify::Verification;
use sjms::{AdapterProvider, Amqp10Provider, AmqpProvider};
use sjmsmdl::Limits;
use testkit::{JavaBroker, RabbitMq, Vendor};

use crate::brokers::TIMEOUT;
use crate::crossed::Crossed;
use crate::known::{Known, cell};

const RABBIT_RECEIVING: &str = "JMSType-added JMSType-changed null-property-dropped string-property-dropped \
    boolean-property-retyped byte-property-retyped short-property-retyped int-property-retyped long-property-retyped \
    float-property-retyped double-property-retyped type-changed text-body-changed map-body-changed \
    stream-body-changed object-body-changed message-body-changed";
const RABBIT_SENDING: &str = "JMSExpiration-changed JMSType-dropped null-property-dropped unreadable type-changed \
    text-body-changed message-body-changed";

struct Client {
    name: &'static str,
    bridge: String,
    ours: Arc<dyn Provider>,
    needs_jndi: bool,
    /// The changes that are known when it receives, and when it sends.
    changes: [&'static str; 2],
}

/// Gives each result that is not the known one.
pub fn print_table() -> Vec<String> {
    let (artemis, rabbit) = (JavaBroker::artemis(), RabbitMq::start());
    let qpid = Client {
        name: "Qpid JMS, on Artemis",
        bridge: artemis.bridge(Vendor::Qpid),
        ours: Arc::new(Amqp10Provider::new(&artemis.url()).expect("the URL should be sound")),
        needs_jndi: false,
        changes: ["string-property-dropped", ""],
    };
    let rabbit_jms = Client {
        name: "RabbitMQ JMS",
        bridge: Vendor::Rabbitmq.bridge(&rabbit, &rabbit.url()),
        ours: Arc::new(AmqpProvider::new(&rabbit.url()).expect("the URL should be sound")),
        needs_jndi: true,
        changes: [RABBIT_RECEIVING, RABBIT_SENDING],
    };
    println!("\n| Client | It | Fidelity |\n|---|---|---|");
    [qpid, rabbit_jms]
        .iter()
        .flat_map(|client| [false, true].map(|sends| client.exchange(sends)))
        .flatten()
        .collect()
}

impl Client {
    fn exchange(&self, is_java_sending: bool) -> Option<String> {
        let java = Arc::new(AdapterProvider::new(&self.bridge, Limits::DEFAULT));
        let crossed = Crossed { ours: self.ours.clone(), java, is_java_sending, needs_jndi: self.needs_jndi };
        let verified = Verification::new(crossed).messages(0).timeout(TIMEOUT).run();
        let verb = if is_java_sending { "sends" } else { "receives" };
        println!("| {} | {verb} | {} |", self.name, cell(verified.summary.counts()));
        let known = Known { changes: self.changes[usize::from(is_java_sending)], ..Known::default() };
        known.surprise(&format!("{}, when it {verb},", self.name), &verified)
    }
}
