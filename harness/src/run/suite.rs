use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use jms::{Error, Provider};
use null_provider::NullProvider;
use party::{Client, Feature, Service};
use reference::{ReferenceClient, ReferenceService};
use sjmsmdl::{Limits, MessageParser};
use tokio::task::JoinSet;

use super::exchange::Cast;
use crate::corpus::{CaseDirectory, Corpus};
use crate::judge::Judge;
use crate::{CaseResult, Party, RunResult, Verdict};

/// How many cases are under way at once.
const CONCURRENCY: usize = 32;

/// A run to be made: by default the built-in corpus, between the reference parties, on the null provider.
#[must_use = "a suite does nothing until it is run"]
pub struct Suite {
    corpus: Corpus,
    client: Option<Arc<dyn Client>>,
    provider: Arc<dyn Provider>,
    service: Option<Arc<dyn Service>>,
    timeout: Duration,
    limits: Limits,
}

/// What happens during a run, for showing progress.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// This many cases will run.
    Started(usize),
    /// One is done. They finish in any order.
    Finished(&'a CaseResult),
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
            timeout: Self::DEFAULT_TIMEOUT,
            limits: Limits::DEFAULT,
        }
    }

    /// Runs these cases in place of the built-in ones.
    pub fn corpus(self, corpus: Corpus) -> Self {
        Self { corpus, ..self }
    }

    /// Puts a client under test.
    pub fn client(self, client: impl Client + 'static) -> Self {
        Self { client: Some(Arc::new(client)), ..self }
    }

    /// Puts a service under test.
    pub fn service(self, service: impl Service + 'static) -> Self {
        Self { service: Some(Arc::new(service)), ..self }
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

    /// Runs every case. It blocks, and brings its own runtime, so it can be called from any test.
    pub fn run(self) -> RunResult {
        self.run_with(|_| ())
    }

    /// Like [`run`](Self::run), and tells `watch` how it goes.
    pub fn run_with(self, watch: impl FnMut(Event<'_>) + Send) -> RunResult {
        let run = || {
            let runtime = tokio::runtime::Runtime::new().expect("the system has room for a runtime");
            let result = runtime.block_on(self.run_cases(watch));
            // A party that hangs must not keep the result from its reader.
            runtime.shutdown_background();
            result
        };
        // On a thread of its own, since the caller may be inside a runtime already.
        std::thread::scope(|scope| scope.spawn(run).join())
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    async fn run_cases(self, mut watch: impl FnMut(Event<'_>)) -> RunResult {
        let started = Instant::now();
        let parser = MessageParser { limits: self.limits };
        let cast = Cast {
            client: self.client.unwrap_or_else(|| Arc::new(ReferenceClient { parser })),
            provider: self.provider,
            service: self.service.unwrap_or_else(|| Arc::new(ReferenceService { parser })),
            timeout: self.timeout,
        };
        let [client_features, service_features] =
            [cast.client.features(), cast.service.features()].map(BTreeSet::from_iter);
        let runner = Arc::new(Runner {
            cast,
            judge: Judge { parser, client_features, service_features },
            provider_error: OnceLock::new(),
        });

        watch(Event::Started(self.corpus.cases().len()));
        let (mut waiting, mut running, mut cases) =
            (self.corpus.cases().iter().cloned(), JoinSet::new(), Vec::new());
        loop {
            for directory in waiting.by_ref().take(CONCURRENCY - running.len()) {
                running.spawn(runner.clone().run_case(directory));
            }
            let Some(finished) = running.join_next().await else { break };
            let result = finished.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()));
            watch(Event::Finished(&result));
            cases.push(result);
        }
        cases.sort_by(|left, right| left.id.cmp(&right.id));
        RunResult {
            summary: cases.iter().collect(),
            provider: runner.cast.provider.name(),
            provider_error: runner.provider_error.get().cloned(),
            seconds: started.elapsed().as_secs_f64(),
            cases,
        }
    }
}

struct Runner {
    cast: Cast,
    judge: Judge,
    /// Once the provider is gone, no further case is tried.
    provider_error: OnceLock<String>,
}

impl Runner {
    async fn run_case(self: Arc<Self>, directory: CaseDirectory) -> CaseResult {
        let case = match directory.load(&self.judge.parser.limits) {
            Ok(case) => Arc::new(case),
            Err(error) => return CaseResult::unjudged(directory.id(), Verdict::Errored, error),
        };
        let lacking = |party: Party, needs: &BTreeSet<Feature>, has| {
            needs
                .difference(has)
                .next()
                .map(|feature| format!("the {party} does not claim the feature {feature}"))
        };
        let lacking = lacking(Party::Client, &case.client_needs, &self.judge.client_features)
            .or_else(|| lacking(Party::Service, &case.service_needs, &self.judge.service_features));
        let result = if let Some(reason) = lacking {
            CaseResult::unjudged(&case.id, Verdict::Skipped, reason)
        } else if let Some(error) = self.provider_error.get() {
            CaseResult::unjudged(&case.id, Verdict::Errored, error)
        } else {
            let mut seen = self.cast.play(&case).await;
            if let Some(Error::Unavailable(cause)) = &mut seen.provider_error {
                *cause = self.provider_error.get_or_init(|| cause.clone()).clone();
            }
            self.judge.judge(&case, &seen)
        };
        CaseResult {
            title: case.title.clone(),
            rules: case.rules.iter().map(|rule| rule.name).collect(),
            ..result
        }
    }
}
