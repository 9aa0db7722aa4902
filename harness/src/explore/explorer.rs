//! Plays the scenarios in order, and shrinks and saves each new failure.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::pin::pin;
use std::time::Instant;

use chrono::{SubsecRound, Utc};

use super::caller::Caller;
use super::generate::{Scenario, Scenarios};
use super::player::Player;
use super::shrink::{Shrinker, symptom};
use super::state::{Expect, State};
use super::step::{self, Step};
use super::{Coverage, ExploreResult, Failure, Reached, ScenarioResult};
use crate::corpus::write_once;
use crate::live::{LiveError, Site, closing};
use crate::run::block_on_one_thread;
use crate::saved::rerun_line;

const FILE: &str = "scenario.toml";

/// How scenarios are played.
#[derive(Clone, Debug)]
pub struct Options {
    /// The run ends when so many scenarios have failed.
    pub most_failures: usize,
    /// Where each failure gets a folder.
    pub save: PathBuf,
    /// The command that played them, word by word, for rerun lines. With none, there are none.
    pub command: Vec<String>,
    /// Whether a warning counts as a failure.
    pub strict: bool,
}

struct Explorer<'a> {
    scenarios: &'a Scenarios,
    options: &'a Options,
    result: ExploreResult,
    /// The failure that each has turned out to be.
    symptoms: HashMap<String, usize>,
    states: HashSet<State>,
    /// The steps that have passed, each with whether it was a rejection.
    taken: HashSet<(State, Step, bool)>,
}

impl Site {
    /// Plays the scenarios, or as many as come before `stop` is ready. It blocks, and brings its own runtime.
    ///
    /// `watch` gets the result so far after each. With an error, nothing was sent.
    pub fn explore(
        &self,
        scenarios: &Scenarios,
        options: &Options,
        watch: impl FnMut(&ExploreResult) + Send,
        stop: impl Future<Output = ()> + Send,
    ) -> Result<ExploreResult, String> {
        let result = ExploreResult {
            sjms: env!("CARGO_PKG_VERSION").into(),
            model: scenarios.model.file.path().display().to_string(),
            provider: self.provider.name(),
            seed: scenarios.seed,
            started: Utc::now().trunc_subsecs(0),
            strict: options.strict,
            planned: scenarios.all.len(),
            ..ExploreResult::default()
        };
        let (mut explorer, started) = (
            Explorer {
                scenarios,
                options,
                result,
                symptoms: HashMap::new(),
                states: HashSet::new(),
                taken: HashSet::new(),
            },
            Instant::now(),
        );
        let ending = block_on_one_thread(async |_| {
            let session = self.provider.open().await?;
            let played = async {
                let mut player = Player::new(
                    &scenarios.model,
                    Caller::new(&scenarios.model, self, session.clone()).await?,
                );
                let ending = explorer.play_all(&mut player, watch, stop).await;
                let result = &mut explorer.result;
                (result.interrupted, result.requests, result.warnings) =
                    (ending == Err(None), player.caller.requests, player.warnings);
                let finished = player.caller.services.finish().await;
                result.error =
                    ending.err().flatten().or(finished.err()).map(|cause| sjmsmdl::mask_text(&cause));
                Ok(())
            };
            closing(played.await, &*session).await
        });
        LiveError::record(ending, &mut explorer.result.error)?;
        Ok(ExploreResult {
            seconds: started.elapsed().as_secs_f64(),
            coverage: explorer.coverage(),
            ..explorer.result
        })
    }
}

impl Explorer<'_> {
    /// An interruption is the error `None`.
    async fn play_all(
        &mut self,
        player: &mut Player<'_>,
        mut watch: impl FnMut(&ExploreResult),
        stop: impl Future<Output = ()>,
    ) -> Result<(), Option<String>> {
        let mut stop = pin!(stop);
        unless(&mut stop, player.caller.services.start()).await?;
        for Scenario { name, steps } in &self.scenarios.all {
            let results = unless(&mut stop, player.play(steps)).await?;
            self.cover(steps, results.iter().filter(|result| result.holds()).count())?;
            let kept = if name.starts_with("named/") { results.clone() } else { Vec::new() };
            let mut played =
                ScenarioResult { name: name.clone(), steps: results.len() - 1, failure: None, results: kept };
            let mut shrunk = Ok(());
            if let Some(symptom) = symptom(&self.scenarios.model, steps, &results) {
                if !self.symptoms.contains_key(&symptom) {
                    let mut shrinker = Shrinker::new(self.scenarios, player, steps, results);
                    if !self.scenarios.is_replay {
                        shrunk = unless(&mut stop, shrinker.shrink()).await;
                    }
                    let failure = self.record(&played, shrinker, shrunk.is_ok() && !self.scenarios.is_replay);
                    self.symptoms.insert(symptom.clone(), failure);
                }
                played.failure = Some(self.symptoms[&symptom]);
            }
            let is_enough =
                played.failure.is_some() && self.result.failed() + 1 >= self.options.most_failures;
            self.result.scenarios.push(played);
            watch(&self.result);
            if is_enough || shrunk.is_err() {
                return shrunk;
            }
        }
        Ok(())
    }

    /// Gives its place among the failures. Once it is shrunk, it may turn out to be there already.
    fn record(&mut self, found: &ScenarioResult, shrinker: Shrinker<'_, '_>, is_shrunk: bool) -> usize {
        let (model, Shrinker { steps, results, recurs, .. }) = (&self.scenarios.model, shrinker);
        let symptom = symptom(model, &steps, &results).unwrap_or_default();
        if let Some(known) = self.result.failures.iter().position(|failure| failure.symptom == symptom) {
            return known;
        }
        let last = steps.last().map_or("start".into(), |step| model.words(&step.in_general(), 1));
        let name =
            String::from_iter(last.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }));
        // A folder that cannot be written must not cost the verdict.
        let folder = (!self.scenarios.is_replay)
            .then(|| {
                write_once(&self.options.save, &name, &[(FILE.into(), model.saved(&name, &steps).into())])
                    .ok()
            })
            .flatten();
        let saved_in = folder.map(|folder| folder.join(FILE).display().to_string());
        let rerun = saved_in.as_ref().and_then(|file| rerun_line(&self.options.command, ["--replay", file]));
        let (found_by, found_after, recurs) =
            (found.name.clone(), found.steps, (is_shrunk || recurs).then_some(recurs));
        self.result.failures.push(Failure {
            symptom,
            found_by,
            found_after,
            recurs,
            results,
            saved_in,
            rerun,
        });
        self.result.failures.len() - 1
    }

    /// `passed` counts the start too.
    fn cover(&mut self, steps: &[Step], passed: usize) -> Result<(), String> {
        let (model, steps) = (&self.scenarios.model, &steps[..passed.saturating_sub(1)]);
        if step::users(steps) > 1 || passed == 0 {
            return Ok(());
        }
        let mut state = model.start();
        for (step, transition) in steps.iter().zip(model.follow(steps)?) {
            self.states.insert(state.clone());
            self.taken.insert((state, step.clone(), transition.expect == Expect::Rejected));
            state = transition.next;
        }
        self.states.insert(state);
        Ok(())
    }

    fn coverage(&self) -> Coverage {
        let graph = &self.scenarios.graph;
        let part = |all: Vec<bool>, count| match graph.excess {
            None => {
                Reached { reached: all.iter().filter(|is_reached| **is_reached).count(), of: Some(all.len()) }
            }
            Some(_) => Reached { reached: count, of: None },
        };
        let edges = |are_rejections: bool| {
            let all = graph.all_edges().filter(|(_, edge)| edge.is_rejection == are_rejections);
            let all = all.map(|(from, edge)| {
                self.taken.contains(&(graph.states[from].clone(), edge.step.clone(), are_rejections))
            });
            part(
                all.collect(),
                self.taken.iter().filter(|(.., is_rejection)| *is_rejection == are_rejections).count(),
            )
        };
        let states =
            part(graph.states.iter().map(|state| self.states.contains(state)).collect(), self.states.len());
        Coverage { states, transitions: edges(false), rejections: edges(true) }
    }
}

async fn unless<T>(
    stop: impl Future<Output = ()>,
    work: impl Future<Output = Result<T, String>>,
) -> Result<T, Option<String>> {
    tokio::select! {
        biased;
        () = stop => Err(None),
        done = work => done.map_err(Some),
    }
}
