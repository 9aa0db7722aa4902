//! A broker's process, which can be killed and started again on its old files.

use std::fs::{self, File};
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::Signal;

use crate::group::Group;

/// A boot takes seconds, but many may share a few busy cores.
const BOOT_LIMIT: Duration = Duration::from_secs(120);

/// Clones are the same server. Its processes and files go with the last of them, or else with the test process, so it
/// may be kept in a `static`. Every method panics on failure.
#[derive(Clone)]
pub struct Server {
    /// Every run is kept, since the end of any one removes the folder.
    runs: Arc<Mutex<(Command, Vec<Group>)>>,
    folder: PathBuf,
}

/// Ports that were free a moment ago.
pub(crate) fn free_ports<const N: usize>() -> [u16; N] {
    let held = [(); N].map(|()| TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("a port should be free"));
    held.map(|listener| listener.local_addr().expect("it is bound").port())
}

impl Server {
    /// Starts the command that `prepare` gives for a new folder, and waits until `is_ready`.
    pub(crate) fn boot<T>(
        prepare: impl Fn(&Path) -> io::Result<(Command, T)>,
        is_ready: impl Fn(&T) -> bool,
    ) -> (Self, T) {
        let mut output = String::new();
        // Somebody else may take a free port before the server binds it.
        for _ in 0..3 {
            let folder =
                tempfile::Builder::new().prefix("sjms-broker-").tempdir().expect("a folder should be made");
            let (mut command, details) =
                prepare(folder.path()).expect("the broker's files should be written");
            command.current_dir(&folder).stdin(Stdio::null());
            let (server, started) = (
                Self { runs: Arc::new(Mutex::new((command, Vec::new()))), folder: folder.keep() },
                Instant::now(),
            );
            server.restart();
            while !server.runs().1[0].has_ended() {
                if is_ready(&details) {
                    return (server, details);
                }
                assert!(started.elapsed() < BOOT_LIMIT, "the broker did not get ready:\n{}", server.output());
                sleep(Duration::from_millis(50));
            }
            output = server.output();
        }
        panic!("the broker ended while starting:\n{output}");
    }

    /// Ends it at once with SIGKILL, as a crash would.
    pub fn kill(&self) {
        self.signal(Signal::KILL);
    }

    /// Halts it for good and leaves its sockets open, as a lost network would.
    pub fn freeze(&self) {
        self.signal(Signal::STOP);
    }

    /// Starts it after a kill, and does not wait until it is ready.
    pub fn restart(&self) {
        let (command, runs) = &mut *self.runs();
        let output = || {
            File::options()
                .create(true)
                .append(true)
                .open(self.folder.join("output"))
                .expect("a log should open")
        };
        runs.push(
            Group::spawn(command.stdout(output()).stderr(output()), &self.folder)
                .expect("the broker should start"),
        );
    }

    /// The PEM file of the authority behind its certificate, if it has TLS.
    pub fn ca_file(&self) -> PathBuf {
        self.folder.join("ca.pem")
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    fn runs(&self) -> MutexGuard<'_, (Command, Vec<Group>)> {
        self.runs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn signal(&self, signal: Signal) {
        self.runs().1.last().expect("it was started").signal(signal);
    }

    fn output(&self) -> String {
        fs::read_to_string(self.folder.join("output")).unwrap_or_default()
    }
}
