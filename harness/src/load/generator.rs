//! Runs a plan. All users share one thread, one session, and a reply queue for each action.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, Utc};
use jms::{Destination, DestinationKind, Session};
use tokio::runtime::Handle;
use tokio::task::{LocalSet, spawn_local};
use tokio::time::{Instant, sleep};

use super::burst::Endings;
use super::line::Line;
use super::recorder::Recorder;
use super::stage::Stage;
use super::{LoadResult, Plan, Shape};
use crate::live::{LiveError, Replies, Site, closing};
use crate::run::block_on_one_thread;

const TICK: Duration = Duration::from_millis(50);

/// How long the requests under way get to end, once a run is stopped.
const LAST_CHANCE: Duration = Duration::from_secs(1);

/// How long late and duplicate replies are still counted after the last stage.
const LINGER: Duration = Duration::from_millis(250);

/// How a plan is run.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// When to begin, so that several generators begin together.
    pub start_at: Option<DateTime<Utc>>,
    /// Where each burst gets a new folder for its replies.
    pub save: PathBuf,
    /// Whether a warning counts as a failure.
    pub strict: bool,
}

/// How a run stands.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// From 1.
    pub stage: usize,
    /// That of the stage.
    pub shape: Shape,
    /// Since the first stage began.
    pub elapsed: Duration,
    /// So far.
    pub sent: u64,
    /// So far.
    pub failed: u64,
    /// Of late.
    pub ok_per_second: f64,
    /// Of late, in milliseconds from the schedule.
    pub p99: Option<f64>,
}

pub(super) struct Generator {
    pub plan: Arc<Plan>,
    pub id: String,
    pub session: Arc<dyn Session>,
    pub timeout: Duration,
    /// By action.
    pub routes: Vec<Route>,
    pub recorder: RefCell<Recorder>,
    pub passes: Cell<u64>,
    /// By table.
    pub rows_taken: Vec<Cell<usize>>,
    /// When the run was cut short. Nothing is sent after that.
    pub stopped: OnceCell<Instant>,
    error: OnceCell<String>,
}

pub(super) struct Route {
    pub to: Destination,
    /// `None` for a one-way action.
    pub line: Option<Line>,
}

impl Site {
    /// Runs a plan to its end, or until `stop` is ready. It blocks, and brings its own runtime.
    ///
    /// A broker that fails is told of in the result. With an error, nothing was sent.
    pub fn load(
        &self,
        plan: Plan,
        options: &Options,
        watch: impl FnMut(Progress) + Send,
        stop: impl Future<Output = ()> + Send,
    ) -> Result<LoadResult, String> {
        let mut result = LoadResult {
            sjms: env!("CARGO_PKG_VERSION").into(),
            plan: plan.name.clone(),
            provider: self.provider.name(),
            stand_in: plan.stand_in.is_some(),
            generators: vec![format!("{:012x}", fastrand::u64(..1 << 48))],
            strict: options.strict,
            interrupted: false,
            error: None,
            thresholds: plan.thresholds.clone(),
            stages: Vec::new(),
            timeline: Recorder::new(&plan).timeline,
        };
        let work = async |result: &mut LoadResult, elsewhere: &Handle| {
            let session = self.provider.open().await?;
            let run = async {
                let generator = self
                    .generator(Arc::new(plan), session.clone(), result.generators[0].clone(), elsewhere)
                    .await?;
                generator.run(options, watch, stop, result).await;
                Ok(())
            };
            // The tasks must be gone before the session can close.
            let ended = LocalSet::new().run_until(run).await;
            closing(ended, &*session).await
        };
        let ending = block_on_one_thread(async |elsewhere| work(&mut result, elsewhere).await);
        LiveError::record(ending, &mut result.error).map(|()| result)
    }

    async fn generator(
        &self,
        plan: Arc<Plan>,
        session: Arc<dyn Session>,
        id: String,
        elsewhere: &Handle,
    ) -> Result<Rc<Generator>, LiveError> {
        let (mut routes, mut listeners) = (Vec::new(), Vec::new());
        for (index, action) in plan.actions.iter().enumerate() {
            let to = match plan.stand_in {
                Some(stand_in) => {
                    let queue = session.create(DestinationKind::TemporaryQueue).await?;
                    elsewhere.spawn(stand_in.serve(
                        session.clone(),
                        session.subscribe(&queue).await?,
                        self.parser,
                    ));
                    queue
                }
                None => self.locate(&*session, &action.prepared.to).await?,
            };
            let mut line = None;
            if !action.is_one_way {
                let replies = Replies::private(&*session, DestinationKind::TemporaryQueue).await?;
                line = Some(Line::new(replies.at.clone()));
                listeners.push((index, replies));
            }
            routes.push(Route { to, line });
        }
        let (recorder, rows_taken) = (Recorder::new(&plan).into(), vec![Cell::new(0); plan.tables.len()]);
        let (passes, stopped, error) = Default::default();
        let generator = Rc::new(Generator {
            plan,
            id,
            session,
            timeout: self.timeout,
            routes,
            recorder,
            passes,
            rows_taken,
            stopped,
            error,
        });
        for (action, replies) in listeners {
            spawn_local(generator.clone().listen(action, replies));
        }
        Ok(generator)
    }
}

impl Generator {
    /// Ends the run with no verdict.
    pub fn fail(&self, cause: &dyn ToString) {
        self.error.get_or_init(|| sjmsmdl::mask_text(&cause.to_string()));
        self.stopped.get_or_init(Instant::now);
    }

    async fn listen(self: Rc<Self>, action: usize, mut replies: Replies) {
        while let Some(line) = &self.routes[action].line {
            match replies.any().await.map(|reply| line.deliver(reply)) {
                Ok(Ok(())) => {}
                Ok(Err(stray)) => self.recorder.borrow_mut().strayed(action, &stray),
                Err(error) => return self.fail(&error),
            }
        }
    }

    async fn run(
        self: &Rc<Self>,
        options: &Options,
        mut watch: impl FnMut(Progress),
        stop: impl Future<Output = ()>,
        result: &mut LoadResult,
    ) {
        let beside = async {
            let show = async {
                loop {
                    sleep(4 * TICK).await;
                    self.recorder.borrow().progress().into_iter().for_each(&mut watch);
                }
            };
            tokio::select! { () = stop => {}, () = show => {} }
            result.interrupted = true;
            self.stopped.get_or_init(Instant::now);
            std::future::pending().await
        };
        tokio::select! { biased; () = beside => {}, () = self.stages(options) => {} }

        let Recorder { stages, timeline, .. } = &mut *self.recorder.borrow_mut();
        for (recorded, stage) in stages.iter_mut().zip(&self.plan.stages) {
            let rows = recorded.actions.drain(..).enumerate();
            let rows =
                rows.filter(|(action, row)| self.plan.sends(stage, *action) || !row.problems.is_empty());
            recorded.actions = rows.map(|(_, row)| row).collect();
        }
        (result.stages, result.timeline) = (std::mem::take(stages), timeline.clone());
        result.error = self.error.get().cloned();
    }

    async fn stages(self: &Rc<Self>, options: &Options) {
        let wait = options.start_at.and_then(|at| (at - Utc::now()).to_std().ok());
        self.unless_stopped(sleep(wait.unwrap_or_default())).await;
        self.recorder.replace(Recorder::new(&self.plan));
        for stage in self.plan.stages.iter().take_while(|_| self.stopped.get().is_none()) {
            let first_numbers = self.routes.iter().map(|route| route.line.as_ref().map_or(0, Line::count));
            let start = self.recorder.borrow_mut().begin(&self.plan, stage, first_numbers.collect());
            let (end, endings) = (start + stage.length(), Endings::default());
            self.unless_stopped(async {
                match stage {
                    Stage::Users { users, .. } => self.users(*users, start, end).await,
                    Stage::Rate { rate, most_users, .. } => {
                        self.arrivals(*rate, *most_users, start, end).await
                    }
                    Stage::Burst(burst) => burst.release(self, start, &endings).await,
                }
            })
            .await;
            self.recorder
                .borrow_mut()
                .end(self.stopped.get().map_or(end, |stopped| end.min(*stopped)) - start);
            if let Stage::Burst(burst) = stage {
                match burst.save(&options.save, start, &endings, &self.plan.actions[burst.action].parser) {
                    Ok(folder) => {
                        self.recorder.borrow_mut().stage().saved_in = Some(folder.display().to_string())
                    }
                    Err(error) => self.fail(&format!("cannot write to {}: {error}", options.save.display())),
                }
            }
        }
        self.unless_stopped(sleep(LINGER)).await;
    }

    async fn unless_stopped(&self, work: impl Future<Output = ()>) {
        let is_over = |stopped: &Instant| {
            self.error.get().is_some()
                || self.recorder.borrow().under_way() == 0
                || stopped.elapsed() > LAST_CHANCE
        };
        let over = async {
            while !self.stopped.get().is_some_and(is_over) {
                sleep(TICK).await;
            }
        };
        tokio::select! { () = work => {}, () = over => {} }
    }
}
