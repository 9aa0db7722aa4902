//! Starting, asking and ending a node.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::Signal;

use super::group::Group;
use super::{certificates, install};

/// A boot takes seconds, but many may share a few busy cores.
const BOOT_LIMIT: Duration = Duration::from_secs(120);

/// A RabbitMQ node of a test's own, listening on loopback only. The login is `guest`, `guest`.
///
/// Its processes and files go when it is dropped, or else when the test process ends, so it may be kept in
/// a `static`. Every method panics on failure.
pub struct RabbitMq {
    group: Group,
    folder: PathBuf,
    ports: Ports,
}

#[derive(Clone, Copy)]
struct Ports {
    amqp: u16,
    tls: u16,
    management: u16,
    /// Erlang wants one, though nothing listens on it.
    unused: u16,
}

impl RabbitMq {
    /// Starts a node and waits until it is ready.
    pub fn start() -> Self {
        Self::start_with("")
    }

    /// Starts a node with these further lines in its `rabbitmq.conf`.
    pub fn start_with(settings: &str) -> Self {
        Self::boot(|_, _| settings.into())
    }

    /// Starts a node that also listens at [`tls_url`](Self::tls_url).
    pub fn start_with_tls() -> Self {
        Self::boot(|folder, ports| {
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

    /// The PEM file of the authority behind the certificate of a node started with TLS.
    pub fn ca_file(&self) -> PathBuf {
        self.folder.join("ca.pem")
    }

    /// The names of all queues that exist now, exclusive ones included.
    pub fn queue_names(&self) -> Vec<String> {
        let queues = self.list_queues().expect("the node should list its queues");
        queues.iter().map(|queue| queue["name"].as_str().expect("a queue has a name").into()).collect()
    }

    /// Ends the node at once, as a crash would.
    pub fn kill(&self) {
        self.group.signal(Signal::KILL);
    }

    /// Halts the node for good and leaves its sockets open, as a lost network would.
    pub fn freeze(&self) {
        self.group.signal(Signal::STOP);
    }

    fn boot(settings: impl Fn(&Path, Ports) -> String) -> Self {
        let mut output = String::new();
        // Somebody else may take a free port before the node binds it.
        for _ in 0..3 {
            let node = Self::spawn(&settings).expect("RabbitMQ should start");
            let started = Instant::now();
            while !node.group.has_ended() {
                if node.is_ready() {
                    return node;
                }
                assert!(started.elapsed() < BOOT_LIMIT, "RabbitMQ did not get ready:\n{}", node.output());
                sleep(Duration::from_millis(50));
            }
            output = node.output();
        }
        panic!("RabbitMQ ended while starting:\n{output}");
    }

    fn spawn(settings: impl Fn(&Path, Ports) -> String) -> io::Result<Self> {
        let (script, path) = install::find();
        let temporary = tempfile::Builder::new().prefix("sjms-rabbitmq-").tempdir()?;
        let file = |name| temporary.path().join(name);
        let ports @ Ports { amqp, management, unused, .. } = Ports::free()?;
        let config = format!(
            "listeners.tcp.1 = 127.0.0.1:{amqp}\n\
             management.tcp.ip = 127.0.0.1\n\
             management.tcp.port = {management}\n\
             {}\n",
            settings(temporary.path(), ports)
        );
        fs::write(file("rabbitmq.conf"), config)?;
        fs::write(file("plugins"), "[rabbitmq_management].")?;
        let output = File::create(file("output"))?;

        let mut command = Command::new(script);
        command
            .current_dir(&temporary)
            .env_clear()
            .env("PATH", path)
            .env("HOME", temporary.path())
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
            // No name server, which would outlive the node, and no port for other Erlang nodes.
            .env(
                "ERL_AFLAGS",
                format!(
                    "-erl_epmd_port {unused} -start_epmd false -dist_listen false \
                     -kernel inet_dist_use_interface {{127,0,0,1}}"
                ),
            )
            .env("ERL_EPMD_ADDRESS", "127.0.0.1")
            .env("ERL_EPMD_PORT", unused.to_string())
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output);
        let group = Group::spawn(&mut command, temporary.path())?;
        Ok(Self { group, folder: temporary.keep(), ports })
    }

    fn is_ready(&self) -> bool {
        const METHOD_FRAME: u8 = 1;
        let mut first = [0];
        let greeting = ask(self.ports.amqp, b"AMQP\0\0\x09\x01").and_then(|mut it| it.read_exact(&mut first));
        greeting.is_ok() && first == [METHOD_FRAME] && self.list_queues().is_ok()
    }

    fn list_queues(&self) -> io::Result<Vec<serde_json::Value>> {
        // Without statistics, which lag, the list comes straight from the node's database.
        let request = b"GET /api/queues?disable_stats=true HTTP/1.0\r\n\
                        Host: 127.0.0.1\r\nAuthorization: Basic Z3Vlc3Q6Z3Vlc3Q=\r\n\r\n";
        let response = io::read_to_string(ask(self.ports.management, request)?)?;
        let (_, body) = response.split_once("\r\n\r\n").unwrap_or_default();
        serde_json::from_str(body).map_err(|_| io::Error::other(response.clone()))
    }

    fn output(&self) -> String {
        fs::read_to_string(self.folder.join("output")).unwrap_or_default()
    }
}

impl Ports {
    fn free() -> io::Result<Self> {
        let listen = || TcpListener::bind((Ipv4Addr::LOCALHOST, 0));
        let held = [listen()?, listen()?, listen()?, listen()?];
        let port = |index: usize| held[index].local_addr().map(|address| address.port());
        Ok(Self { amqp: port(0)?, tls: port(1)?, management: port(2)?, unused: port(3)? })
    }
}

fn ask(port: u16, request: &[u8]) -> io::Result<TcpStream> {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    stream.set_read_timeout(Some(Duration::from_secs(20)))?;
    stream.write_all(request)?;
    Ok(stream)
}
