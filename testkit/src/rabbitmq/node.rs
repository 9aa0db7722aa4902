//! Starting, asking and ending a node.

use std::fs;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::ops::Deref;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::install;
use crate::server::free_ports;
use crate::{Server, certificates};

/// A RabbitMQ node of a test's own, listening on loopback only. The login is `guest`, `guest`.
pub struct RabbitMq {
    server: Server,
    ports: Ports,
}

impl Deref for RabbitMq {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}

#[derive(Clone, Copy)]
struct Ports {
    amqp: u16,
    tls: u16,
    management: u16,
}

impl RabbitMq {
    /// Starts a node and waits until it is ready.
    pub fn start() -> Self {
        Self::start_with("")
    }

    /// Starts a node with these further lines in its `rabbitmq.conf`.
    pub fn start_with(settings: &str) -> Self {
        Self::boot(None, |_, _| settings.into())
    }

    /// Starts a node of the RabbitMQ that is installed below this prefix.
    pub fn start_from(prefix: &Path) -> Self {
        Self::boot(Some(prefix), |_, _| String::new())
    }

    /// Starts a node that also listens at [`tls_url`](Self::tls_url).
    pub fn start_with_tls() -> Self {
        Self::boot(None, |folder, ports| {
            certificates::write(folder).expect("certificates should be written");
            let (folder, port) = (folder.display(), ports.tls);
            format!(
                "listeners.ssl.1 = 127.0.0.1:{port}\n\
                 ssl_options.cacertfile = {folder}/ca.pem\n\
                 ssl_options.certfile = {folder}/server.pem\n\
                 ssl_options.keyfile = {folder}/server.key\n\
                 ssl_options.verify = verify_none\n\
                 ssl_options.fail_if_no_peer_cert = false\n"
            )
        })
    }

    /// The `amqp://` URL, with the login.
    pub fn url(&self) -> String {
        format!("amqp://guest:guest@127.0.0.1:{}", self.ports.amqp)
    }

    /// The `amqps://` URL of a node started with TLS.
    pub fn tls_url(&self) -> String {
        format!("amqps://guest:guest@127.0.0.1:{}", self.ports.tls)
    }

    /// The names of all queues that exist now, exclusive ones included.
    pub fn queue_names(&self) -> Vec<String> {
        let queues = self.ports.list_queues().expect("the node should list its queues");
        queues.iter().map(|queue| queue["name"].as_str().expect("a queue has a name").into()).collect()
    }

    fn boot(prefix: Option<&Path>, settings: impl Fn(&Path, Ports) -> String) -> Self {
        let (server, ports) =
            Server::boot(|folder| Self::prepare(prefix, folder, &settings), Ports::is_ready);
        Self { server, ports }
    }

    fn prepare(
        prefix: Option<&Path>,
        folder: &Path,
        settings: impl Fn(&Path, Ports) -> String,
    ) -> io::Result<(Command, Ports)> {
        let (script, path) = install::find(prefix);
        let file = |name| folder.join(name);
        let [amqp, tls, management, unused] = free_ports();
        let ports = Ports { amqp, tls, management };
        let config = format!(
            "listeners.tcp.1 = 127.0.0.1:{amqp}\n\
             management.tcp.ip = 127.0.0.1\n\
             management.tcp.port = {management}\n\
             {}\n",
            settings(folder, ports)
        );
        fs::write(file("rabbitmq.conf"), config)?;
        fs::write(file("plugins"), "[rabbitmq_management].")?;

        let mut command = Command::new(script);
        command
            .env_clear()
            .env("PATH", path)
            .env("HOME", folder)
            .env("LANG", "C.UTF-8")
            .env("RABBITMQ_CONFIG_FILE", file("rabbitmq.conf"))
            .env("RABBITMQ_ENABLED_PLUGINS_FILE", file("plugins"))
            .env("RABBITMQ_MNESIA_BASE", file("data"))
            .env("RABBITMQ_LOG_BASE", file("log"))
            // Files that do not exist keep the system's settings out.
            .env("RABBITMQ_CONF_ENV_FILE", file("none"))
            .env("RABBITMQ_ADVANCED_CONFIG_FILE", file("none.config"))
            .env("RABBITMQ_NODENAME", "rabbit@localhost")
            // Idle schedulers would spin, and take the cores from the tests.
            .env(
                "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS",
                "-sname rabbit@localhost +sbwt none +sbwtdcpu none +sbwtdio none",
            )
            // No name server, which would outlive the node, and no port for other Erlang nodes. Erlang wants
            // a number all the same.
            .env(
                "ERL_AFLAGS",
                format!(
                    "-erl_epmd_port {unused} -start_epmd false -dist_listen false \
                     -kernel inet_dist_use_interface {{127,0,0,1}}"
                ),
            )
            .env("ERL_EPMD_ADDRESS", "127.0.0.1")
            .env("ERL_EPMD_PORT", unused.to_string());
        Ok((command, ports))
    }
}

impl Ports {
    fn is_ready(&self) -> bool {
        const METHOD_FRAME: u8 = 1;
        let mut first = [0];
        let greeting = ask(self.amqp, b"AMQP\0\0\x09\x01").and_then(|mut it| it.read_exact(&mut first));
        greeting.is_ok() && first == [METHOD_FRAME] && self.list_queues().is_ok()
    }

    fn list_queues(&self) -> io::Result<Vec<serde_json::Value>> {
        // Without statistics, which lag, the list comes straight from the node's database.
        let request = b"GET /api/queues?disable_stats=true HTTP/1.0\r\n\
                        Host: 127.0.0.1\r\nAuthorization: Basic Z3Vlc3Q6Z3Vlc3Q=\r\n\r\n";
        let response = io::read_to_string(ask(self.management, request)?)?;
        let (_, body) = response.split_once("\r\n\r\n").unwrap_or_default();
        serde_json::from_str(body).map_err(|_| io::Error::other(response.clone()))
    }
}

fn ask(port: u16, request: &[u8]) -> io::Result<TcpStream> {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    stream.set_read_timeout(Some(Duration::from_secs(20)))?;
    stream.write_all(request)?;
    Ok(stream)
}
