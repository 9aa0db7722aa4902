//! An adapter as a party: started when it is needed, and started anew after it breaks.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use jms::{Session, async_trait};
use party::{Application, Call, Client, Endpoint, Failure, Feature, JndiProvider, Service};
use serde_json::Value;
use sjmsmdl::{Limits, Payload};

use super::job::Job;
use super::log::Log;
use super::process::Process;
use super::protocol::{self, Hello};
use crate::Party;

/// After this many failures to start in a row, it is not tried again.
const ATTEMPTS: usize = 3;

/// Starting may take this many time-outs, since a JVM is slow to.
const STARTING: u32 = 6;

/// It works on one case at a time: call [`prepare`](Self::prepare) before each.
pub struct Adapter {
    pub role: Party,
    command: String,
    log: Log,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Taken out for a job, and put back only if that ends in good order.
    idle: Option<Process>,
    hello: Option<Hello>,
    failed_starts: Vec<String>,
    case: String,
    is_working: bool,
}

impl Adapter {
    pub fn new(role: Party, command: String) -> Self {
        Self { role, command, log: Log::default(), state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes sure that it is running and has said hello.
    pub async fn prepare(&self, case: &str, patience: Duration, limits: &Limits) -> Result<(), String> {
        {
            let mut state = self.state();
            (state.case, state.is_working) = (case.into(), false);
            if let Some(cause) = state.failed_starts.get(ATTEMPTS - 1) {
                return Err(cause.clone());
            }
            self.log.clear();
            if state.idle.as_mut().is_some_and(|process| !process.has_ended()) {
                return Ok(());
            }
            state.idle = None;
        }
        let started = Process::greet(&self.command, self.role, &self.log, patience * STARTING, limits).await;
        let mut state = self.state();
        match started {
            Ok((process, hello)) => {
                (state.idle, state.hello, state.failed_starts) = (Some(process), Some(hello), Vec::new());
                Ok(())
            }
            Err(cause) => {
                let cause = format!("the {} adapter did not start: {cause}", self.role);
                state.failed_starts.push(cause.clone());
                Err(cause)
            }
        }
    }

    async fn work(
        &self,
        order: Value,
        session: Arc<dyn Session>,
        application: Option<Application>,
    ) -> Result<Option<Payload>, Failure> {
        let (process, case) = {
            let mut state = self.state();
            state.is_working = true;
            (state.idle.take(), state.case.clone())
        };
        let mut process = process.ok_or_else(|| Failure::Crashed("it is not running".into()))?;
        let report = Job { process: &mut process, case: &case, session, application }.run(order).await;
        let mut state = self.state();
        (state.is_working, state.idle) = (false, report.is_ok().then_some(process));
        report.map_err(Failure::Crashed)?
    }

    /// Whether it never finished the last job that it was given.
    pub fn hung(&self) -> bool {
        self.state().is_working
    }

    /// The end of what it logged for this case.
    pub async fn log(&self) -> Vec<String> {
        self.log.tail().await
    }

    /// Its name and version, or its command if it never gave them.
    pub fn name(&self) -> String {
        let hello = self.state().hello.clone();
        sjmsmdl::mask_text(
            &hello.map_or_else(|| self.command.clone(), |hello| format!("{} {}", hello.name, hello.version)),
        )
    }

    /// Ends it. Gives its last case if it went on with that after it was done.
    pub async fn finish(&self) -> Option<String> {
        let process = self.state().idle.take()?;
        process.finish().await.then(|| self.state().case.clone())
    }

    fn claimed<T: Default>(&self, pick: fn(Hello) -> T) -> T {
        self.state().hello.clone().map(pick).unwrap_or_default()
    }
}

#[async_trait]
impl Client for Adapter {
    fn features(&self) -> Vec<Feature> {
        self.claimed(|hello| hello.features)
    }

    fn jndi(&self) -> JndiProvider {
        self.claimed(|hello| hello.jndi)
    }

    async fn call(&self, session: Arc<dyn Session>, call: &Call) -> Result<Option<Payload>, Failure> {
        self.work(protocol::call(call), session, None).await
    }
}

#[async_trait]
impl Service for Adapter {
    fn features(&self) -> Vec<Feature> {
        self.claimed(|hello| hello.features)
    }

    fn jndi(&self) -> JndiProvider {
        self.claimed(|hello| hello.jndi)
    }

    async fn serve(
        &self,
        session: Arc<dyn Session>,
        endpoint: &Endpoint,
        application: Application,
    ) -> Result<(), Failure> {
        self.work(protocol::serve(endpoint), session, Some(application)).await.map(drop)
    }
}
