use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use jms::Provider;
use null_provider::NullProvider;
use party::{Client, Service};
use reference::{ReferenceClient, ReferenceService};
use sjmsmdl::{Limits, MessageParser};
use tokio::task::JoinSet;

use super::runner::Runner;
use super::{Cast, block_on};
use crate::adapter::Adapter;
use crate::corpus::Corpus;
use crate::live::Probe;
use crate::{CaseResult, Party, RunResult, Verdict};

/// How many cases are under way at once, unless a party is an adapter or is deployed.
const CONCURRENCY: usize = 32;

/// A run to be made: by default the built-in corpus, between the reference parties, on the null provider.
#[must_use = "a suite does nothing until it is run"]
pub struct Suite {
    corpus: Corpus,
    client: Option<Seat<dyn Client>>,
    provider: Arc<dyn Provider>,
    service: Option<Seat<dyn Service>>,
    probe: Option<Arc<Probe>>,
    timeout: Duration,
    limits: Limits,
    stop: Pin<Box<dyn Future<Output = ()> + Send>>,
}

/// What happens during a run, for showing progress.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// This many cases will run.
    Started(usize),
    /// One is done. They finish in any order.
    Finished(&'a CaseResult),
    /// One was left out, because neither the client nor the service under test has a part in it.
    LeftOut,
}

impl Default for Suite {
    fn default() -> Self {
        Self::new()
    }
}

impl Suite {
    /// How long any one step of an exchange may take, unless [`timeout`](Self::timeout) says otherwise.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

    /// The default suite.
    pub fn new() -> Self {
        let provider = Arc::new(NullProvider::default());
        Self {
            corpus: Corpus::built_in(),
            client: None,
            provider,
            service: None,
            probe: None,
            timeout: Self::DEFAULT_TIMEOUT,
            limits: Limits::DEFAULT,
            stop: Box::pin(std::future::pending()),
        }
    }

    /// Runs these cases in place of the built-in ones.
    pub fn corpus(self, corpus: Corpus) -> Self {
        Self { corpus, ..self }
    }

    /// Puts a client under test.
    pub fn client(self, client: impl Client + 'static) -> Self {
        let occupant = Occupant::Code(std::any::type_name_of_val(&client));
        Self { client: Some(Seat { party: Arc::new(client), occupant }), ..self }
    }

    /// Puts the client of an adapter under test. The command runs in `sh`.
    pub fn client_adapter(self, command: impl Into<String>) -> Self {
        let adapter = Arc::new(Adapter::new(Party::Client, command.into()));
        Self { client: Some(Seat { party: adapter.clone(), occupant: Occupant::Adapter(adapter) }), ..self }
    }

    /// Puts a service under test.
    pub fn service(self, service: impl Service + 'static) -> Self {
        let occupant = Occupant::Code(std::any::type_name_of_val(&service));
        Self { service: Some(Seat { party: Arc::new(service), occupant }), ..self }
    }

    /// Puts the service of an adapter under test. The command runs in `sh`.
    pub fn service_adapter(self, command: impl Into<String>) -> Self {
        let adapter = Arc::new(Adapter::new(Party::Service, command.into()));
        Self { service: Some(Seat { party: adapter.clone(), occupant: Occupant::Adapter(adapter) }), ..self }
    }

    /// Puts a deployed service under test, on the provider and with the time-out of its site.
    pub fn deployed(self, probe: Arc<Probe>) -> Self {
        Self { provider: probe.site.provider.clone(), probe: Some(probe), ..self }
    }

    /// Puts a provider under test.
    pub fn provider(self, provider: impl Provider + 'static) -> Self {
        Self { provider: Arc::new(provider), ..self }
    }

    /// Sets how long to wait for any one step of an exchange. A run that passes never waits it out.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Sets the limits on cases and messages.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Ends the run early, with the results so far, when this future is ready.
    pub fn stop_when(self, stop: impl Future<Output = ()> + Send + 'static) -> Self {
        Self { stop: Box::pin(stop), ..self }
    }

    /// Runs every case. It blocks, and brings its own runtime, so it can be called from any test.
    pub fn run(self) -> RunResult {
        self.run_with(|_| ())
    }

    /// Like [`run`](Self::run), and tells `watch` how it goes.
    pub fn run_with(self, watch: impl FnMut(Event<'_>) + Send) -> RunResult {
        block_on(async move || self.run_cases(watch).await)
    }

    async fn run_cases(mut self, mut watch: impl FnMut(Event<'_>)) -> RunResult {
        let started = Instant::now();
        let parser = MessageParser { limits: self.limits };
        let seats = [
            (Party::Client, self.client.as_ref().map(|seat| seat.occupant.clone())),
            (Party::Service, self.service.as_ref().map(|seat| seat.occupant.clone())),
        ];
        let runner = Arc::new(Runner {
            cast: Cast {
                client: self
                    .client
                    .map_or_else(|| Arc::new(ReferenceClient { parser }) as _, |seat| seat.party),
                provider: self.provider,
                service: self
                    .service
                    .map_or_else(|| Arc::new(ReferenceService { parser }) as _, |seat| seat.party),
                timeout: self.timeout,
            },
            parser,
            under_test: seats
                .iter()
                .filter(|(_, occupant)| occupant.is_some())
                .map(|(party, _)| *party)
                .collect(),
            adapters: seats.iter().filter_map(|(_, occupant)| occupant.as_ref()?.adapter()).collect(),
            probe: self.probe,
            provider_error: OnceLock::new(),
        });
        let concurrency = if runner.adapters.is_empty() && runner.probe.is_none() {
            CONCURRENCY.min(runner.cast.provider.most_sessions())
        } else {
            1
        };

        watch(Event::Started(self.corpus.cases().len()));
        let (mut waiting, mut running, mut cases) =
            (self.corpus.cases().iter().cloned(), JoinSet::new(), Vec::new());
        let interrupted = loop {
            for directory in waiting.by_ref().take(concurrency - running.len()) {
                running.spawn(runner.clone().run_case(directory));
            }
            let finished = tokio::select! {
                biased;
                () = &mut self.stop => break true,
                finished = running.join_next() => finished,
            };
            match finished
                .map(|task| task.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic())))
            {
                None => break false,
                Some(None) => watch(Event::LeftOut),
                Some(Some(result)) => {
                    watch(Event::Finished(&result));
                    cases.push(result);
                }
            }
        };
        _ = tokio::time::timeout(Duration::from_secs(1), running.shutdown()).await;
        for id in futures_util::future::join_all(runner.adapters.iter().map(|adapter| adapter.finish())).await
        {
            if let Some(case) = cases.iter_mut().find(|case| Some(&case.id) == id.as_ref()) {
                // What it was seen to do wrong stands.
                case.reason = Some("the adapter wrote more after it was done".into());
                if case.verdict != Verdict::Failed {
                    (case.verdict, case.blame) = (Verdict::Errored, None);
                }
            }
        }

        cases.sort_by(|left, right| left.id.cmp(&right.id));
        let [client, service] = seats.map(|(_, occupant)| occupant.map(|occupant| occupant.name()));
        RunResult {
            summary: cases.iter().collect(),
            client,
            provider: runner.cast.provider.name(),
            service: runner.probe.as_ref().map(|probe| probe.name()).or(service),
            provider_error: runner.provider_error.get().cloned(),
            interrupted,
            seconds: started.elapsed().as_secs_f64(),
            cases,
        }
    }
}

/// A client or service under test.
struct Seat<T: ?Sized> {
    party: Arc<T>,
    occupant: Occupant,
}

#[derive(Clone)]
enum Occupant {
    /// A Rust type, by its name.
    Code(&'static str),
    Adapter(Arc<Adapter>),
}

impl Occupant {
    fn adapter(&self) -> Option<Arc<Adapter>> {
        if let Self::Adapter(adapter) = self { Some(adapter.clone()) } else { None }
    }

    fn name(&self) -> String {
        match self {
            Self::Code(name) => (*name).into(),
            Self::Adapter(adapter) => adapter.name(),
        }
    }
}
