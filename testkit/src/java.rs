//! Throwaway Java brokers on loopback, and vendors' clients through the bridge. `mvn package` builds them all.

use std::net::{Ipv4Addr, TcpStream};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::server::free_ports;
use crate::{Server, certificates};

fn java(path: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../java").join(path);
    assert!(path.exists(), "{} is missing: run `make test`", path.display());
    path
}

/// Artemis or ActiveMQ Classic, with its messages on disk. Artemis has the login `guest`, `guest`.
pub struct JavaBroker {
    server: Server,
    /// It speaks its own protocol here, and Artemis also AMQP 1.0.
    pub port: u16,
    /// Artemis has TLS here.
    pub tls_port: u16,
}

impl JavaBroker {
    /// Starts Artemis. It has the queues `fixed.1` to `fixed.4`, and makes no other whose name begins so.
    pub fn artemis() -> Self {
        Self::start("artemis")
    }

    /// Starts ActiveMQ Classic.
    pub fn classic() -> Self {
        Self::start("classic")
    }

    fn start(kind: &str) -> Self {
        let prepare = |folder: &Path| {
            certificates::write(folder).map_err(|error| std::io::Error::other(error.to_string()))?;
            let (ports, mut command) = (free_ports::<2>(), Command::new("java"));
            let path = format!(
                "{}:{}/*",
                java("brokers/target/classes").display(),
                java("brokers/target/lib").display()
            );
            command
                .args(["-XX:+UseSerialGC", "-Xmx1g", "-cp", &path, "sjms.brokers.Broker", kind])
                .args(ports.map(|port| port.to_string()));
            Ok((command, (ports, folder.join("ready"))))
        };
        let is_ready = |(ports, ready): &([u16; 2], PathBuf)| {
            ready.exists() && TcpStream::connect((Ipv4Addr::LOCALHOST, ports[0])).is_ok()
        };
        let (server, ([port, tls_port], _)) = Server::boot(prepare, is_ready);
        Self { server, port, tls_port }
    }

    /// The `amqp10://` URL of Artemis, with the login.
    pub fn url(&self) -> String {
        format!("amqp10://guest:guest@127.0.0.1:{}", self.port)
    }

    /// The command of the bridge with the broker's own client.
    pub fn bridge(&self, vendor: Vendor) -> String {
        let scheme = if vendor == Vendor::Qpid { "amqp" } else { "tcp" };
        vendor.bridge(&self.server, &format!("{scheme}://127.0.0.1:{}", self.port))
    }
}

impl Deref for JavaBroker {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}

/// A JMS client, named as its folder in `java/vendors`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs, reason = "they are names")]
pub enum Vendor {
    Artemis,
    ArtemisJavax,
    Activemq,
    Qpid,
    Rabbitmq,
}

impl Vendor {
    /// The command of the bridge with this client. Its JNDI file goes into the folder of the broker.
    pub fn bridge(self, broker: &Server, url: &str) -> String {
        let factory = match self {
            Self::Artemis | Self::ArtemisJavax => {
                "org.apache.activemq.artemis.jndi.ActiveMQInitialContextFactory"
            }
            Self::Activemq => "org.apache.activemq.jndi.ActiveMQInitialContextFactory",
            Self::Qpid => "org.apache.qpid.jms.jndi.JmsInitialContextFactory",
            Self::Rabbitmq => "sjms.vendors.RabbitContextFactory",
        };
        let properties = broker.folder().join(format!("{self}.properties"));
        // The others carry no delivery time, or else meet our providers, which have none.
        let version = if matches!(self, Self::Artemis | Self::ArtemisJavax) { "2.0" } else { "1.1" };
        let text = format!(
            "java.naming.factory.initial={factory}\njava.naming.provider.url={url}\n\
             bridge.user=guest\nbridge.password=guest\nbridge.jmsVersion={version}\n"
        );
        std::fs::write(&properties, text).expect("the JNDI file should be written");
        let built = java(&format!("vendors/{self}/target"));
        let words = [java("bridge/run"), properties, built.join("lib"), built];
        words.map(|word| format!("'{}'", word.display())).join(" ")
    }
}
