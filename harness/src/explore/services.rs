//! The model's services while they are explored: started, killed, restored and watched.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use jms::{Destination, DestinationKind, Session};
use party::{Endpoint, Service as _};
use sjmsmdl::Target;
use tempfile::TempDir;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::gate::Gate;
use super::hosted::Hosted;
use super::model::{Home, Model};
use super::state::Condition;
use crate::Party;
use crate::adapter::Adapter;
use crate::live::{LiveError, Site};
use crate::switch::{RECOVERY, Switch};

/// Errors are why the run cannot go on.
pub struct Services<'a> {
    model: &'a Model,
    site: &'a Site,
    session: Arc<dyn Session>,
    pub gates: Vec<Arc<Gate>>,
    /// For each service, the commands to kill and restore it.
    switches: Vec<Option<Switch>>,
    /// For each service, its adapter or its relay.
    running: Vec<Option<Running>>,
    /// Those that were restored where the provider does not show when they are back, and have not answered since.
    pub waking: HashSet<usize>,
    /// Where hosted services keep what must outlast a kill.
    data: TempDir,
}

struct Running {
    /// It gives the cause of its end.
    task: JoinHandle<String>,
    own_session: Option<Arc<dyn Session>>,
}

impl<'a> Services<'a> {
    /// Starts nothing yet.
    pub async fn locate(
        model: &'a Model,
        site: &'a Site,
        session: Arc<dyn Session>,
    ) -> Result<Self, LiveError> {
        let (mut gates, mut switches) = (Vec::new(), Vec::new());
        for service in &model.services {
            let (front, back) = match (&service.home, &service.target) {
                (Home::Hosted(_), Target::Direct(front)) => {
                    (front.clone(), session.create(DestinationKind::Queue).await?)
                }
                (Home::Hosted(_), Target::Jndi(name)) => {
                    (Destination::queue(name), session.create(DestinationKind::Queue).await?)
                }
                (Home::Deployed { behind, .. }, target) => (
                    site.locate(&*session, target).await?,
                    site.locate(&*session, behind.as_ref().unwrap_or(target)).await?,
                ),
            };
            gates.push(Arc::new(Gate::new(front, back, service.delay)));
            switches.push(match &service.home {
                Home::Deployed { commands: Some((kill, restore)), .. } => {
                    Some(Switch::commands(kill.clone(), restore.clone(), site.timeout))
                }
                _ => None,
            });
        }
        let data = tempfile::tempdir()
            .map_err(|error| LiveError::Usage(format!("cannot make a folder: {error}")))?;
        Ok(Self {
            model,
            site,
            session,
            running: gates.iter().map(|_| None).collect(),
            gates,
            switches,
            waking: HashSet::new(),
            data,
        })
    }

    pub async fn start(&mut self) -> Result<(), String> {
        for (index, service) in self.model.services.iter().enumerate() {
            let gate = self.gates[index].clone();
            match &service.home {
                Home::Hosted(command) => self.host(index, command).await?,
                Home::Deployed { .. } if gate.front != gate.back => {
                    let requests =
                        self.session.subscribe(&gate.front).await.map_err(|error| error.to_string())?;
                    let relay = gate.relay(self.session.clone(), requests);
                    let task = tokio::spawn(async {
                        relay
                            .await
                            .err()
                            .map(|error| format!("its relay failed: {error}"))
                            .unwrap_or_default()
                    });
                    self.running[index] = Some(Running { task, own_session: None });
                }
                Home::Deployed { .. } => {}
            }
        }
        Ok(())
    }

    async fn host(&mut self, index: usize, command: &str) -> Result<(), String> {
        let (service, folder) = (&self.model.services[index], self.data.path().to_string_lossy());
        let command =
            format!("export SJMS_DATA={}\n{command}", shlex::try_quote(&folder).unwrap_or_default());
        let adapter = Adapter::new(Party::Service, command);
        if let Err(cause) = adapter.prepare(&service.name, self.site.timeout, &self.site.parser.limits).await
        {
            return Err(format!("the service {}: {}", service.name, with_log(cause, &adapter).await));
        }
        let own = self.site.provider.open().await.map_err(|error| error.to_string())?;
        let gates = self.model.services.iter().map(|it| it.target.clone()).zip(self.gates.clone()).collect();
        let (listening, losses) = Default::default();
        let session =
            Arc::new(Hosted { own: own.clone(), common: self.session.clone(), gates, listening, losses });
        let mut endpoint = Endpoint::default();
        endpoint.address.clone_from(&service.address);
        let first = self.model.behaviours.iter().find(|behaviour| behaviour.at == Some(index));
        endpoint.version = first.and_then(|behaviour| behaviour.action.version).unwrap_or_default();
        let its_session = session.clone();
        let task = tokio::spawn(async move {
            let ending = adapter.serve(its_session, &endpoint, Arc::new(|payload| payload)).await;
            with_log(
                ending.map_or_else(|failure| failure.to_string(), |_| "it stopped serving".into()),
                &adapter,
            )
            .await
        });
        self.running[index] = Some(Running { task, own_session: Some(own) });
        let patience = self.site.timeout * RECOVERY;
        tokio::select! {
            ready = timeout(patience, session.listening.notified()) => {
                ready.map_err(|_| format!("the service {} did not subscribe to its address", service.name))
            }
            cause = self.breakdown() => Err(cause),
        }
    }

    /// Waits until an adapter or a relay ends by itself.
    pub async fn breakdown(&mut self) -> String {
        let tasks = self.running.iter_mut().enumerate();
        let tasks = Vec::from_iter(tasks.filter_map(|(index, running)| {
            let task = &mut running.as_mut()?.task;
            Some(Box::pin(async move { (index, task.await) }))
        }));
        if tasks.is_empty() {
            return std::future::pending().await;
        }
        let (index, cause) = futures_util::future::select_all(tasks).await.0;
        if let Some(session) = self.running[index].take().and_then(|running| running.own_session) {
            _ = session.close().await;
        }
        format!(
            "the service {}: {}",
            self.model.services[index].name,
            cause.unwrap_or_else(|panic| panic.to_string())
        )
    }

    /// Says whether the service is known to have stopped.
    pub async fn kill(&mut self, index: usize) -> Result<bool, String> {
        self.gates[index].set(Condition::Down);
        let Some(switch) = &self.switches[index] else { return self.end(index).await.map(|()| true) };
        switch.kill().await?;
        // A command that kills nothing would make for a test that cannot fail.
        self.await_consumers(index, false, "the kill command did not stop").await
    }

    pub async fn restore(&mut self, index: usize) -> Result<(), String> {
        match (&self.model.services[index].home, &self.switches[index]) {
            (Home::Hosted(command), _) => self.host(index, command).await?,
            (_, Some(switch)) => switch.restore().await?,
            _ => {}
        }
        self.gates[index].set(Condition::Up);
        if self.switches[index].is_some()
            && !self.await_consumers(index, true, "the restore command did not start").await?
        {
            self.waking.insert(index);
        }
        Ok(())
    }

    /// Says whether the provider shows them.
    async fn await_consumers(&self, index: usize, are_wanted: bool, failure: &str) -> Result<bool, String> {
        let queue = &self.gates[index].back;
        let settled = async {
            while !queue.kind.is_topic() {
                match self.session.inspect(queue).await.ok().and_then(|seen| seen.consumers) {
                    Some(count) if (count > 0) == are_wanted => return true,
                    Some(_) => sleep(Duration::from_millis(20)).await,
                    None => break,
                }
            }
            false
        };
        let name = &self.model.services[index].name;
        timeout(self.site.timeout * RECOVERY, settled)
            .await
            .map_err(|_| format!("{failure} the service {name}, to judge by {queue}"))
    }

    async fn end(&mut self, index: usize) -> Result<(), String> {
        let Some(Running { task, own_session }) = self.running[index].take() else { return Ok(()) };
        task.abort();
        _ = task.await;
        let Some(session) = own_session else { return Ok(()) };
        session.close().await.map_err(|error| error.to_string())
    }

    /// Makes all of them up.
    pub async fn heal(&mut self) -> Result<(), String> {
        for index in 0..self.gates.len() {
            match self.gates[index].condition() {
                Condition::Down => self.restore(index).await?,
                _ => self.gates[index].set(Condition::Up),
            }
        }
        Ok(())
    }

    /// Leaves none of ours running, and none of the user's killed.
    pub async fn finish(mut self) -> Result<(), String> {
        let mut endings = Vec::from_iter(self.breakdown().now_or_never().map(Err));
        for index in 0..self.gates.len() {
            if self.switches[index].is_some() && self.gates[index].condition() == Condition::Down {
                endings.push(self.restore(index).await);
            }
            endings.push(self.end(index).await);
        }
        endings.into_iter().collect()
    }
}

async fn with_log(cause: String, adapter: &Adapter) -> String {
    adapter.log().await.iter().fold(cause, |told, line| told + "\n  " + line)
}
