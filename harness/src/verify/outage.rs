//! Strikes a provider with a fault, and heals it.

use std::cell::Cell;
use std::io::{self, Read, Seek};
use std::net::SocketAddr;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use jms::{DestinationKind, Provider};
use tokio::sync::Mutex;
use tokio::time::timeout;

use super::Fault;
use super::ends::{RECOVERY, persist};
use super::relay::Relay;

type Action = Arc<dyn Fn() -> Result<(), String> + Send + Sync>;

/// The way to kill a broker and to restore it.
#[derive(Clone)]
pub struct Switch {
    kill: Action,
    restore: Action,
    /// Held by the action under way, so that a restore waits for a kill whose caller was interrupted.
    turn: Arc<Mutex<()>>,
}

impl Switch {
    /// Either may block. `restore` need not wait until the broker is ready.
    pub fn new(
        kill: impl Fn() -> Result<(), String> + Send + Sync + 'static,
        restore: impl Fn() -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        Self { kill: Arc::new(kill), restore: Arc::new(restore), turn: Arc::default() }
    }

    /// Two commands for `sh`. If `restore` has not ended after `patience`, it is left running: it may be the broker itself.
    pub fn commands(kill: String, restore: String, patience: Duration) -> Self {
        let action =
            |command: String, patience| move || shell(&command, patience).map_err(|error| error.to_string());
        Self::new(action(kill, patience * RECOVERY), action(restore, patience))
    }

    async fn perform(&self, action: &Action, what: &str) -> Result<(), String> {
        let (action, turn) = (action.clone(), self.turn.clone().lock_owned().await);
        let done = tokio::task::spawn_blocking(move || (action(), turn).0).await;
        done.unwrap_or_else(|panic| Err(panic.to_string()))
            .map_err(|cause| format!("the {what} command failed: {cause}"))
    }
}

fn shell(command: &str, patience: Duration) -> io::Result<()> {
    // A broker that is started would hold a pipe open for ever. In its own group, it also survives a Ctrl-C.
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

/// The means to inject faults.
pub struct Outages<'a> {
    provider: &'a dyn Provider,
    relay: Option<Relay>,
    switch: Option<Switch>,
    patience: Duration,
    is_killed: Cell<bool>,
}

impl<'a> Outages<'a> {
    /// Also gives those of the `wanted` faults that it cannot inject, each with the reason.
    pub async fn prepare(
        provider: &'a dyn Provider,
        wanted: &[Fault],
        switch: Option<Switch>,
        patience: Duration,
    ) -> (Self, Vec<(Fault, String)>) {
        let is_on_the_network = |fault: &Fault| matches!(fault, Fault::Cut | Fault::Stall | Fault::Slow);
        let relay = if wanted.iter().any(|fault| *fault != Fault::Kill) {
            relay_to(provider, patience).await
        } else {
            Err(String::new())
        };
        let reason = |fault: &Fault| match (fault, &relay, &switch) {
            (Fault::Kill, _, None) => Some("no way to kill and restore the broker was given".to_owned()),
            (_, Err(reason), _) if is_on_the_network(fault) => Some(reason.clone()),
            _ => None,
        };
        let skipped = wanted.iter().filter_map(|fault| Some((*fault, reason(fault)?))).collect();
        (Self { provider, relay: relay.ok(), switch, patience, is_killed: false.into() }, skipped)
    }

    /// Where connections must go to be struck.
    pub fn via(&self) -> Option<SocketAddr> {
        self.relay.as_ref().map(|relay| relay.address)
    }

    /// Breaks every connection, as the death of its process would. With no relay, they can only be closed.
    pub async fn sever(&self) {
        if let Some(relay) = &self.relay {
            relay.cut().await;
            relay.set(None);
        }
    }

    pub async fn strike(&self, fault: Fault) -> Result<(), String> {
        let Some(switch) = self.switch.as_ref().filter(|_| fault == Fault::Kill) else {
            self.relay.iter().for_each(|relay| relay.set(Some(fault)));
            return Ok(());
        };
        // A command that kills nothing would make for a test that cannot fail.
        let witness = async {
            let session = self.provider.connect(None).await?;
            Ok::<_, jms::Error>((
                session.subscribe(&session.create(DestinationKind::TemporaryQueue).await?).await?,
                session,
            ))
        };
        let mut witness = witness.await.map_err(|error| error.to_string())?;
        self.is_killed.set(true);
        switch.perform(&switch.kill, "kill").await?;
        // The command may only have asked the broker to stop.
        for _ in 0..RECOVERY {
            if timeout(self.patience, witness.0.receive()).await.is_ok() {
                return Ok(());
            }
            let Ok(session) = self.provider.connect(None).await else { return Ok(()) };
            _ = session.close().await;
        }
        self.is_killed.set(false);
        Err("the kill command did not stop the broker".into())
    }

    /// Returns when the broker takes connections again. Says whether it had been killed.
    pub async fn heal(&self) -> Result<bool, String> {
        self.relay.iter().for_each(|relay| relay.set(None));
        let Some(switch) = self.switch.as_ref().filter(|_| self.is_killed.take()) else { return Ok(false) };
        switch.perform(&switch.restore, "restore").await?;
        let session = persist(self.patience, async || self.provider.connect(None).await).await;
        _ = session.map_err(|error| format!("the broker did not come back: {error}"))?.close().await;
        Ok(true)
    }
}

async fn relay_to(provider: &dyn Provider, patience: Duration) -> Result<Relay, String> {
    let broker = provider.broker().ok_or("the provider names no broker to relay to")?;
    let relay = Relay::start(broker).await.map_err(|error| format!("the relay did not start: {error}"))?;
    let session =
        provider.connect(Some(relay.address)).await.map_err(|error| format!("through the relay, {error}"))?;
    // The address may be that of a directory, which then names the broker itself.
    relay.cut().await;
    let is_unharmed = timeout(patience, session.create(DestinationKind::TemporaryQueue))
        .await
        .is_ok_and(|made| made.is_ok());
    relay.set(None);
    _ = timeout(patience, session.close()).await;
    if is_unharmed { Err("the provider's connections do not go through the relay".into()) } else { Ok(relay) }
}
