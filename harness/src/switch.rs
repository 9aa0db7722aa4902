//! Kills something and restores it, in the way that the user gives.

use std::io::{self, Read, Seek};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Mutex;

/// How many time-outs a broker or a service has to end, or to come back.
pub(crate) const RECOVERY: u32 = 12;

type Action = Arc<dyn Fn() -> Result<(), String> + Send + Sync>;

/// The way to kill a broker or a service, and to restore it.
#[derive(Clone)]
pub struct Switch {
    kill: Action,
    restore: Action,
    /// Held by the action under way, so that a restore waits for a kill whose caller was interrupted.
    turn: Arc<Mutex<()>>,
}

impl Switch {
    /// Either may block. `restore` need not wait until it is ready.
    pub fn new(
        kill: impl Fn() -> Result<(), String> + Send + Sync + 'static,
        restore: impl Fn() -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        Self { kill: Arc::new(kill), restore: Arc::new(restore), turn: Arc::default() }
    }

    /// Two commands for `sh`. If `restore` has not ended after `patience`, it is left running: it may be the server itself.
    pub fn commands(kill: String, restore: String, patience: Duration) -> Self {
        let action =
            |command: String, patience| move || shell(&command, patience).map_err(|error| error.to_string());
        Self::new(action(kill, patience * RECOVERY), action(restore, patience))
    }

    pub(crate) async fn kill(&self) -> Result<(), String> {
        self.perform(&self.kill, "kill").await
    }

    pub(crate) async fn restore(&self) -> Result<(), String> {
        self.perform(&self.restore, "restore").await
    }

    async fn perform(&self, action: &Action, what: &str) -> Result<(), String> {
        let (action, turn) = (action.clone(), self.turn.clone().lock_owned().await);
        let done = tokio::task::spawn_blocking(move || (action(), turn).0).await;
        done.unwrap_or_else(|panic| Err(panic.to_string()))
            .map_err(|cause| format!("the {what} command failed: {cause}"))
    }
}

fn shell(command: &str, patience: Duration) -> io::Result<()> {
    // A server that is started would hold a pipe open for ever. In its own group, it also survives a Ctrl-C.
    let mut output = tempfile::tempfile()?;
    let mut shell = Command::new("sh");
    shell
        .args(["-c", command])
        .process_group(0)
        .stdin(Stdio::null())
        .stdout(output.try_clone()?)
        .stderr(output.try_clone()?);
    let (mut child, started) = (shell.spawn()?, Instant::now());
    while child.try_wait()?.is_none() && started.elapsed() < patience {
        std::thread::sleep(Duration::from_millis(5));
    }
    let Some(status) = child.try_wait()?.filter(|status| !status.success()) else { return Ok(()) };
    let mut said = Vec::new();
    output.rewind().and_then(|()| output.take(1 << 16).read_to_end(&mut said))?;
    // Masked first, since half a URL is not known for one.
    let said: String = sjmsmdl::mask_text(&String::from_utf8_lossy(&said)).chars().take(2_000).collect();
    Err(io::Error::other(format!("{status}; {}", said.trim())))
}
