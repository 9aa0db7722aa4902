//! The stages in which actors do their passes: a number of users, or a rate of arrivals.

use std::rc::Rc;
use std::time::Duration;

use tokio::task::{JoinSet, yield_now};
use tokio::time::{Instant, sleep_until, timeout_at};

use super::generator::Generator;
use super::needs::BUILT_IN;
use super::plan::Actor;
use super::recorder::arrivals_within;
use super::{Count, Plan};
use crate::action::Values;

/// How long after its end a stage may still make the arrivals that it owes.
const GRACE: Duration = Duration::from_secs(1);

/// When a user's next action is due, and the pause that came before.
#[derive(Clone, Copy)]
struct Turn {
    due: Instant,
    thought: Duration,
}

impl Generator {
    pub(super) async fn users(self: &Rc<Self>, users: usize, start: Instant, end: Instant) {
        let mut all = JoinSet::new();
        for (user, actor) in (1..=users as u64).zip(casting(&self.plan)) {
            let this = self.clone();
            all.spawn_local(async move {
                let actor = &this.plan.actors[actor];
                // As if they had all been there before, and not all at once.
                let thought = actor.think.mean();
                let mut turn =
                    Some(Turn { due: start + thought.mul_f64((user - 1) as f64 / users as f64), thought });
                while let Some(now) = turn {
                    turn = this.pass(actor, user, now, end).await;
                }
            });
        }
        all.join_all().await;
        sleep_until(end).await;
    }

    pub(super) async fn arrivals(
        self: &Rc<Self>,
        rate: f64,
        most_users: usize,
        start: Instant,
        end: Instant,
    ) {
        let mut under_way = JoinSet::new();
        let all = arrivals_within(end - start, rate);
        for (number, actor) in (0..all).zip(casting(&self.plan)) {
            let due = start + Duration::from_secs_f64(number as f64 / rate);
            while let Some(ended) = under_way.try_join_next() {
                ended.expect("a user does not panic");
            }
            if under_way.len() >= most_users {
                self.recorder.borrow_mut().arrivals(|arrivals| arrivals.held += 1);
                _ = timeout_at(end + GRACE, under_way.join_next()).await;
            }
            let now = Instant::now();
            if self.stopped.get().is_some() {
                break;
            } else if now >= end + GRACE {
                self.recorder.borrow_mut().arrivals(|arrivals| arrivals.dropped = all - number);
                break;
            } else if now < due {
                sleep_until(due).await;
            } else if number.is_multiple_of(16) {
                yield_now().await;
            }
            let this = self.clone();
            under_way.spawn_local(async move {
                this.pass(&this.plan.actors[actor], number + 1, Turn { due, thought: Duration::ZERO }, end)
                    .await;
            });
        }
        under_way.join_all().await;
        sleep_until(end).await;
    }

    /// Does the actor's actions until one fails. Gives the turn that follows, unless the stage is over.
    async fn pass(&self, actor: &Actor, user: u64, mut turn: Turn, end: Instant) -> Option<Turn> {
        let mut values = None;
        for (step, &action) in actor.actions.iter().enumerate() {
            if turn.due >= end {
                self.recorder.borrow_mut().arrivals(|arrivals| arrivals.unfinished += 1);
                return None;
            } else if turn.due > Instant::now() {
                sleep_until(turn.due).await;
            }
            let values = values.get_or_insert_with(|| self.values(actor, user));
            let ended =
                self.exchange(action, self.plan.actions[action].request(values), values, turn.due).await?;
            self.recorder.borrow_mut().thought(action, turn.thought);
            if let Some(accepted) = ended.accepted.filter(|_| step == 0) {
                self.recorder.borrow_mut().arrived(accepted);
            }
            let thought = actor.think.draw();
            turn = Turn { due: ended.at.max(ended.accepted.unwrap_or(ended.at)) + thought, thought };
            // It may not have waited for anything, and the others must have their turn.
            if ended.reply.is_none() && thought.is_zero() {
                yield_now().await;
            }
            if ended.outcome != Count::Ok {
                break;
            }
        }
        Some(turn)
    }

    fn values(&self, actor: &Actor, user: u64) -> Values {
        let (mut values, number) = (Values::default(), self.passes.get() + 1);
        self.passes.set(number);
        let [user_name, pass, unique] = BUILT_IN;
        values.set(user_name, user);
        values.set(pass, number);
        values.set(unique, format!("{}-{number}", self.id));
        for &index in &actor.tables {
            let (name, table) = &self.plan.tables[index];
            values.set(&**name, table.next_row(&self.rows_taken[index]));
        }
        values
    }
}

/// The actor of each user in turn. Any number of them from the start is in proportion to the weights.
fn casting(plan: &Plan) -> impl Iterator<Item = usize> {
    let weights = Vec::from_iter(plan.actors.iter().map(|actor| i64::from(actor.weight)));
    let (total, mut credits) = (weights.iter().sum::<i64>(), vec![0; weights.len()]);
    std::iter::from_fn(move || {
        credits.iter_mut().zip(&weights).for_each(|(credit, weight)| *credit += weight);
        let (actor, credit) = credits.iter_mut().enumerate().rev().max_by_key(|(_, credit)| **credit)?;
        *credit -= total;
        Some(actor)
    })
}
