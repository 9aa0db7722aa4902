//! The outside providers that `make interop` tests and `make bench` times.

use std::path::PathBuf;

use crate::{JavaBroker, RabbitMq, Server, Vendor};

/// A broker, and a way to reach it. It is shown as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[allow(missing_docs, reason = "each has its name")]
pub enum Subject {
    #[strum(to_string = "RabbitMQ, AMQP 0-9-1")]
    RabbitMq,
    #[strum(to_string = "RabbitMQ 4, AMQP 1.0")]
    RabbitMq4,
    #[strum(to_string = "Artemis, AMQP 1.0")]
    Artemis,
    #[strum(to_string = "Artemis, bridge")]
    ArtemisBridge,
    #[strum(to_string = "ActiveMQ Classic, bridge")]
    ClassicBridge,
}

impl Subject {
    /// All of them.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Starts the broker, and gives it with the value for `--provider`. The error is why it must be skipped.
    pub fn start(self) -> Result<(Server, String), &'static str> {
        let bridged =
            |broker: JavaBroker, vendor| (broker.clone(), format!("exec:{}", broker.bridge(vendor)));
        Ok(match self {
            Self::RabbitMq => {
                let broker = RabbitMq::start();
                (broker.clone(), broker.url())
            }
            Self::RabbitMq4 => {
                let prefix =
                    std::env::var_os("RABBITMQ4").map(PathBuf::from).filter(|prefix| prefix.exists());
                let broker = RabbitMq::start_from(
                    &prefix
                        .ok_or("RABBITMQ4 names no installation; make installs one if micromamba is there")?,
                );
                (broker.clone(), broker.url().replacen("amqp", "amqp10", 1))
            }
            Self::Artemis => {
                let broker = JavaBroker::artemis();
                (broker.clone(), broker.url())
            }
            Self::ArtemisBridge => bridged(JavaBroker::artemis(), Vendor::Artemis),
            Self::ClassicBridge => bridged(JavaBroker::classic(), Vendor::Activemq),
        })
    }
}
