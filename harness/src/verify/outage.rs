//! Strikes a provider with a fault, and heals it.

use std::cell::Cell;
use std::net::SocketAddr;
use std::time::Duration;

use jms::{DestinationKind, Provider};
use tokio::time::timeout;

use super::Fault;
use super::ends::persist;
use super::relay::Relay;
use crate::switch::{RECOVERY, Switch};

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
        switch.kill().await?;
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
        switch.restore().await?;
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
