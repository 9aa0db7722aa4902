use std::cell::RefCell;
use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::Shared;
use jms::Provider;
use strum::VariantArray;
use tokio::sync::watch;

use super::courier::Courier;
use super::delivery::Play;
use super::ends::{Line, delete};
use super::outage::Outages;
use super::stream::Stream;
use super::{Delivery, Fault, Fidelity, Switch, Verified, samples, schedule};
use crate::Suite;
use crate::run::block_on;

type Stop = Shared<Pin<Box<dyn Future<Output = ()> + Send>>>;

/// A test of a provider, to be run: by default both parts, with every fault that can be injected.
#[must_use = "a verification does nothing until it is run"]
pub struct Verification {
    provider: Arc<dyn Provider>,
    seed: u64,
    fidelity: bool,
    messages: u64,
    /// `None` is all that can be injected.
    faults: Option<Vec<Fault>>,
    switch: Option<Switch>,
    timeout: Duration,
    stop: Stop,
}

impl Verification {
    /// The length of the stream, unless [`messages`](Self::messages) says otherwise.
    pub const DEFAULT_MESSAGES: u64 = 10_000;

    /// The default test of this provider.
    pub fn new(provider: impl Provider + 'static) -> Self {
        Self {
            provider: Arc::new(provider),
            seed: 1,
            fidelity: true,
            messages: Self::DEFAULT_MESSAGES,
            faults: None,
            switch: None,
            timeout: Suite::DEFAULT_TIMEOUT,
            stop: std::future::pending().boxed().shared(),
        }
    }

    /// Sets what decides the generated messages and the schedule.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Says whether to test fidelity.
    pub fn fidelity(self, fidelity: bool) -> Self {
        Self { fidelity, ..self }
    }

    /// Sets the length of the stream. With 0, delivery is not tested.
    pub fn messages(self, messages: u64) -> Self {
        Self { messages, ..self }
    }

    /// Injects just these faults. If one cannot be injected, there is no pass.
    pub fn faults(self, faults: impl Into<Vec<Fault>>) -> Self {
        Self { faults: Some(faults.into()), ..self }
    }

    /// Allows [`Fault::Kill`].
    pub fn switch(self, switch: Switch) -> Self {
        Self { switch: Some(switch), ..self }
    }

    /// Sets how long to wait for a message. A broker has twelve times as long to recover from a fault.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Ends the test early when this future is ready. The broker is restored first.
    pub fn stop_when(self, stop: impl Future<Output = ()> + Send + 'static) -> Self {
        Self { stop: stop.boxed().shared(), ..self }
    }

    /// Runs the test. It blocks, and brings its own runtime.
    pub fn run(self) -> Verified {
        self.run_with(|_, _| ())
    }

    /// Like [`run`](Self::run), and tells `watch` the part under way and how many of its messages are done.
    pub fn run_with(self, watch: impl Fn(&str, u64) + Send) -> Verified {
        block_on(async move || {
            let fidelity = match self.fidelity {
                true => Some(self.test_fidelity(&|done| watch("fidelity", done)).await),
                false => None,
            };
            let delivery = match self.messages {
                0 => None,
                _ => Some(self.test_delivery(&|done| watch("delivery", done)).await),
            };
            let summary = fidelity.as_ref().map(|part| part.summary).unwrap_or_default()
                + delivery.as_ref().map(|part| part.summary).unwrap_or_default();
            Verified { provider: self.provider.name(), seed: self.seed, summary, fidelity, delivery }
        })
    }

    async fn unless_stopped(&self, work: impl Future<Output = Result<(), String>>) -> Option<String> {
        tokio::select! {
            biased;
            () = self.stop.clone() => Some("the test was interrupted".into()),
            result = work => result.err().map(|cause| sjmsmdl::mask_text(&cause)),
        }
    }

    async fn test_fidelity(&self, progress: &dyn Fn(u64)) -> Fidelity {
        let (started, mut part, mut courier) =
            (Instant::now(), Fidelity::default(), Courier::new(&*self.provider, self.timeout));
        let test = async {
            let samples = samples::all(self.seed, samples::of_corpus().await);
            part.test(&mut courier, samples, progress).await.map_err(|error| error.to_string())
        };
        part.no_verdict = self.unless_stopped(test).await;
        courier.close().await;
        if courier.was_hasty {
            part.doubt_losses();
        }
        if part.summary.refused == part.summary.sent {
            part.no_verdict.get_or_insert("every message was refused".into());
        }
        Fidelity { seconds: started.elapsed().as_secs_f64(), ..part }
    }

    async fn test_delivery(&self, progress: &dyn Fn(u64)) -> Delivery {
        let (started, provider) = (Instant::now(), &*self.provider);
        // The session stays open for a provider whose queues end with it.
        let opened = async {
            let keeper = provider.connect(None).await?;
            Ok::<_, jms::Error>((keeper.create_lasting().await?, keeper))
        };
        let (queue, keeper) = match opened.await {
            Ok(opened) => opened,
            Err(error) => {
                return Delivery {
                    no_verdict: Some(sjmsmdl::mask_text(&error.to_string())),
                    ..Delivery::default()
                };
            }
        };
        let wanted = self.faults.as_deref().unwrap_or(Fault::VARIANTS);
        let (outages, skipped) = Outages::prepare(provider, wanted, self.switch.clone(), self.timeout).await;
        let faults = Vec::from_iter(
            wanted.iter().copied().filter(|fault| skipped.iter().all(|(other, _)| other != fault)),
        );
        let line = Line {
            provider,
            via: outages.via(),
            patience: self.timeout,
            queue: queue.into(),
            stream: Stream::new(self.seed),
            ledger: RefCell::default(),
            is_healthy: watch::Sender::new(true),
        };
        let notes = RefCell::default();
        let mut play = Play::new(&line, &outages, &notes);
        let test = async {
            let rounds = schedule::plan(self.seed, &faults, self.messages);
            if self.messages < rounds.len() as u64 {
                return Err(format!(
                    "{} messages are too few for the {} rounds",
                    self.messages,
                    rounds.len()
                ));
            }
            for round in rounds {
                play.round(round).await.map_err(|cause| format!("in the round {round}, {cause}"))?;
                progress(line.ledger.borrow().sent());
            }
            play.drain().await.map_err(|cause| format!("the drain could not finish: {cause}"))
        };
        let mut no_verdict = self.unless_stopped(test).await;
        let unhealed = outages.heal().await.err();
        notes.borrow_mut().extend(unhealed);
        play.close().await;
        delete(provider, &line.queue()).await;
        _ = keeper.close().await;

        let ledger = line.ledger.take();
        let (schedule, (summary, losses)) = (ledger.rounds(), ledger.close(no_verdict.is_none()));
        if summary.unconfirmed + summary.recovered == summary.sent {
            no_verdict.get_or_insert("no send was confirmed".into());
        }
        if self.faults.is_some() && !skipped.is_empty() {
            no_verdict.get_or_insert("a fault that was asked for could not be injected".into());
        }
        Delivery {
            summary,
            losses,
            schedule,
            skipped,
            notes: notes.take(),
            no_verdict,
            seconds: started.elapsed().as_secs_f64(),
        }
    }
}
