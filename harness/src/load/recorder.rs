//! Keeps the figures while a plan runs.

use std::time::Duration;

use chrono::Utc;
use sjmsmdl::{Level, mask_text};
use tokio::time::Instant;

use super::exchange::Ended;
use super::line::Stray;
use super::stage::Stage;
use super::{Arrivals, Count, Plan, Progress, Row, Shape, Slice, StageResult, Timeline};
use crate::action::Judgement;

/// A timeline has about so many slices, however long the run.
const SLICES: f64 = 200.0;
const SHORTEST_SLICE: f64 = 0.25;

pub struct Recorder {
    /// Until the end, each has a row for every action of the plan.
    pub stages: Vec<StageResult>,
    pub timeline: Timeline,
    started: Instant,
    /// For each stage and action, the number of its first request.
    first_numbers: Vec<Vec<u64>>,
    current: Current,
}

/// What is kept of a stage while it runs. Times count from its start.
struct Current {
    started: Instant,
    under_way: u64,
    first_ok: Option<Duration>,
    last_ok: Duration,
    last_arrival: Duration,
    /// By action.
    thinking: Vec<Duration>,
}

impl Current {
    fn new(actions: usize) -> Self {
        let (first_ok, last_ok, last_arrival) = Default::default();
        Self {
            started: Instant::now(),
            under_way: 0,
            first_ok,
            last_ok,
            last_arrival,
            thinking: vec![Duration::ZERO; actions],
        }
    }
}

impl Recorder {
    pub fn new(plan: &Plan) -> Self {
        let slice_seconds =
            (plan.length().as_secs_f64() / SLICES / SHORTEST_SLICE).ceil().max(1.0) * SHORTEST_SLICE;
        let timeline = Timeline { started: Utc::now(), slice_seconds, slices: Vec::new() };
        Self {
            stages: Vec::new(),
            timeline,
            started: Instant::now(),
            first_numbers: Vec::new(),
            current: Current::new(0),
        }
    }

    /// Gives the instant from which the stage is scheduled.
    pub fn begin(&mut self, plan: &Plan, stage: &Stage, first_numbers: Vec<u64>) -> Instant {
        self.stages.push(StageResult {
            shape: stage.shape(),
            started: Utc::now(),
            planned_seconds: stage.length().as_secs_f64(),
            seconds: 0.0,
            arrivals: matches!(stage, Stage::Rate { .. }).then(Arrivals::default),
            lag: Default::default(),
            saved_in: None,
            actions: plan.actions.iter().map(|action| Row::new(&action.name)).collect(),
        });
        self.first_numbers.push(first_numbers);
        self.current = Current::new(plan.actions.len());
        self.current.started
    }

    /// `length` is less than planned if the stage was stopped.
    pub fn end(&mut self, length: Duration) {
        let Current { first_ok, last_ok, last_arrival, ref thinking, .. } = self.current;
        let Some(stage) = self.stages.last_mut() else { return };
        stage.seconds = length.max(last_ok).as_secs_f64();
        match (stage.shape, &mut stage.arrivals) {
            (Shape::Rate(rate), Some(arrivals)) => {
                // No arrival waits for a reply, so the latency shifts the successes without thinning them.
                stage.seconds = length.max(last_ok - first_ok.unwrap_or_default()).as_secs_f64();
                arrivals.due = arrivals_within(length, rate);
                let allowed = (arrivals.due as f64 / rate).max(last_arrival.as_secs_f64());
                arrivals.per_second = arrivals.made as f64 / allowed.max(f64::EPSILON);
            }
            // A user who waits sends nothing, so a stall would leave a few slow requests among many quick ones.
            (Shape::Users(_), _) => {
                for (row, thinking) in stage.actions.iter_mut().zip(thinking) {
                    let Some(median) = row.from_schedule.percentile(50.0) else { continue };
                    let think = thinking.div_f64(row.count(Count::Sent) as f64);
                    row.from_schedule.fill_in(think + Duration::from_secs_f64(median / 1e3));
                }
            }
            _ => {}
        }
    }

    pub fn stage(&mut self) -> &mut StageResult {
        self.stages.last_mut().expect("nothing is recorded before a stage begins")
    }

    fn slice(&mut self, at: Instant) -> &mut Slice {
        self.timeline.slice(((at - self.started).as_secs_f64() / self.timeline.slice_seconds) as usize)
    }

    pub fn under_way(&self) -> u64 {
        self.current.under_way
    }

    /// A user has thought for so long before this action.
    pub fn thought(&mut self, action: usize, time: Duration) {
        self.current.thinking[action] += time;
    }

    pub fn sent(&mut self, action: usize, due: Instant, sent: Instant) {
        self.current.under_way += 1;
        self.slice(sent).sent += 1;
        self.stage().lag.record(sent - due);
        self.stage().actions[action].tally(Count::Sent, 1);
    }

    /// The provider has taken the first request of an arrival.
    pub fn arrived(&mut self, at: Instant) {
        self.current.last_arrival = self.current.last_arrival.max(at - self.current.started);
        self.arrivals(|arrivals| arrivals.made += 1);
    }

    /// Does nothing unless the stage is a rate.
    pub fn arrivals(&mut self, count: impl FnMut(&mut Arrivals)) {
        self.stage().arrivals.iter_mut().for_each(count);
    }

    pub fn ended(&mut self, action: usize, due: Instant, ended: &Ended) {
        let Ended { outcome, sent, at, .. } = *ended;
        self.current.under_way -= 1;
        if outcome == Count::Ok {
            self.current.last_ok = self.current.last_ok.max(at - self.current.started);
            self.current.first_ok.get_or_insert(at - self.current.started);
        }
        let slice = self.slice(at);
        *(if outcome == Count::Ok { &mut slice.ok } else { &mut slice.failed }) += 1;
        // What never went out has no latency.
        let is_timed = ended.accepted.is_some() || outcome == Count::TimedOut;
        if is_timed {
            slice.from_schedule.record(at - due);
        }
        let row = &mut self.stage().actions[action];
        row.tally(outcome, 1);
        if is_timed {
            row.from_schedule.record(at - due);
            row.from_send.record(at - sent);
        }
        match &ended.judgement {
            Ok(judgement) => note(row, outcome, judgement),
            Err(cause) => row.note(outcome, "", 1, || mask_text(cause)),
        }
    }

    /// It counts in the stage of its request, where that is known.
    pub fn strayed(&mut self, action: usize, stray: &Stray) {
        let (kind, number) = match *stray {
            Stray::Late(number) => (Count::Late, number),
            Stray::Duplicate(number) => (Count::Duplicate, number),
            Stray::Miscorrelated(_) => (Count::Miscorrelated, u64::MAX),
        };
        let stage = self.first_numbers.partition_point(|firsts| firsts[action] <= number);
        let Some(stage) = self.stages.get_mut(stage.saturating_sub(1)) else { return };
        stage.actions[action].tally(kind, 1);
        stage.actions[action].note(kind, "", 1, || stray.to_string());
    }

    pub fn progress(&self) -> Option<Progress> {
        let (stage, Timeline { slices, slice_seconds, .. }) = (self.stages.last()?, &self.timeline);
        let present = (self.started.elapsed().as_secs_f64() / slice_seconds) as usize;
        let (nothing, latest) = (Slice::default(), slices.get(present.saturating_sub(1)));
        let latest = latest.unwrap_or(&nothing);
        Some(Progress {
            stage: self.stages.len(),
            shape: stage.shape,
            elapsed: self.started.elapsed(),
            sent: slices.iter().map(|slice| slice.sent).sum(),
            failed: slices.iter().map(|slice| slice.failed).sum(),
            ok_per_second: latest.ok as f64 / slice_seconds,
            p99: latest.from_schedule.percentile(99.0),
        })
    }
}

/// The first is at the start, and none is at the end.
pub fn arrivals_within(length: Duration, rate: f64) -> u64 {
    (length.as_secs_f64() * rate - 1e-6).ceil() as u64
}

fn note(row: &mut Row, outcome: Count, judgement: &Judgement) {
    for finding in judgement.findings.iter().filter(|finding| finding.rule.level > Level::Note) {
        let kind = if finding.is_error() { Count::Violation } else { Count::Warned };
        row.note(kind, finding.rule.name, 1, || finding.message.clone());
    }
    row.tally(
        Count::Warned,
        judgement.findings.iter().any(|finding| finding.rule.level == Level::Warning).into(),
    );
    for broken in judgement.broken().filter(|_| outcome != Count::Violation) {
        let about = if outcome == Count::Fault { "" } else { &broken.of };
        row.note(outcome, about, 1, || judgement.shown(broken).to_string());
    }
}
