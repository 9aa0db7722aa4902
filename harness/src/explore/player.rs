//! Plays one scenario, and checks each step against the model.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use jms::Message;
use sjmsmdl::Level;
use tokio::time::{Instant, sleep};

use super::caller::{Answer, Caller};
use super::model::{Model, Role};
use super::state::{Condition, Expect, State};
use super::step::{self, Act, Step};
use super::{Comparison, StepResult};
use crate::action::Values;
use crate::live::unique_id;
use crate::switch::RECOVERY;

const SILENCE: &str = "no reply";

/// What a value that is taken from a reply is until then. It serves as text and as a number.
const NOT_TAKEN: &str = "0";

pub struct Player<'a> {
    model: &'a Model,
    pub caller: Caller<'a>,
    /// The services whose kill command has been seen to work.
    mortal: HashSet<usize>,
    pub warnings: BTreeMap<String, String>,
}

/// What the users of one scenario have come by.
struct Cast {
    belongings: Vec<Values>,
    /// How many take part so far. A failure thus shows without the steps that would have followed it.
    present: usize,
    /// The last request of each action that was done.
    sent: HashMap<Act, Message>,
}

impl<'a> Player<'a> {
    pub fn new(model: &'a Model, caller: Caller<'a>) -> Self {
        Self { model, caller, mortal: HashSet::new(), warnings: BTreeMap::new() }
    }

    /// The start, and each step up to the first that fails. Its users are new ones, so no scenario meets what another
    /// has left. The error is why the run cannot go on.
    pub async fn play(&mut self, steps: &[Step]) -> Result<Vec<StepResult>, String> {
        let (model, users) = (self.model, step::users(steps));
        let mut cast = Cast {
            belongings: (0..users).map(|_| model.belongings(&unique_id(), NOT_TAKEN)).collect(),
            present: users,
            sent: HashMap::new(),
        };
        self.caller.services.heal().await?;
        let mut state = model.start();
        let mut checks = self.aside(Role::Setup, &state, &mut cast).await?;
        cast.present = 1;
        if all_hold(&checks) {
            let is_one_way = model.in_role(Role::Setup).any(|(_, it)| it.action.is_one_way);
            checks.extend(self.observe(&state, &mut cast, is_one_way).await?);
        }
        let mut results = vec![StepResult::new("start".into(), Vec::new(), checks)];
        for (step, transition) in steps.iter().zip(model.follow(steps)?) {
            if !results.iter().all(StepResult::holds) {
                break;
            }
            cast.present = cast.present.max(step::users(std::slice::from_ref(step)));
            let words = model.words(step, users);
            let taken = async {
                let own = self.take(step, &state, transition.expect, &transition.next, &mut cast).await?;
                let is_one_way = step.act().is_some_and(|act| model.behaviours[act.action].action.is_one_way);
                // The observers would agree at once, before it could do what it must not.
                if is_one_way && (state.mischief().is_some() || transition.next == state) {
                    sleep(model.settle).await;
                }
                // They are of interest also when the step has failed, but not at the price of more time-outs.
                let observed = match own.iter().any(|check| check.actual.as_deref() == Some(SILENCE))
                    && !all_hold(&own)
                {
                    true => Vec::new(),
                    false => {
                        self.observe(&transition.next, &mut cast, is_one_way && transition.next != state)
                            .await?
                    }
                };
                Ok::<_, String>(StepResult::new(words.clone(), own, observed))
            };
            let so_far = || String::from_iter(results.iter().map(|result| result.step.clone() + ", "));
            let result = taken.await.map_err(|cause| format!("after {}{words}: {cause}", so_far()))?;
            results.push(result);
            state = transition.next;
        }
        Ok(results)
    }

    async fn take(
        &mut self,
        step: &Step,
        before: &State,
        expect: Expect,
        after: &State,
        cast: &mut Cast,
    ) -> Result<Vec<Comparison>, String> {
        match step {
            Step::Kill(service) => {
                if !self.caller.services.kill(*service).await? && !self.mortal.contains(service) {
                    self.confirm_kill(*service, before, cast).await?;
                }
                Ok(Vec::new())
            }
            Step::Restore(service) => self.caller.services.restore(*service).await.map(|()| Vec::new()),
            Step::Misbehave(service, mischief) => {
                self.caller.services.gates[*service].set(Condition::Misbehaving(*mischief));
                Ok(Vec::new())
            }
            Step::Act(act) => {
                let checks = self.act(act, before, expect, after, cast).await;
                before
                    .mischief()
                    .inspect(|(service, _)| self.caller.services.gates[*service].set(Condition::Up));
                checks
            }
        }
    }

    /// Where the provider shows no consumers, an observer must go unanswered. That takes a time-out, so it is done once.
    async fn confirm_kill(&mut self, service: usize, before: &State, cast: &Cast) -> Result<(), String> {
        let (model, name) = (self.model, &self.model.services[service].name);
        let mut observers = model.aside(Role::Observer, before, 1)?.into_iter();
        let Some(act) = observers.find(|act| model.behaviours[act.action].at == Some(service)) else {
            let cause = "the provider shows no consumers, and the service has no observer to confirm it";
            self.warnings.insert(format!("kill {name}"), cause.into());
            return Ok(());
        };
        let [values, _] = model.surroundings(&cast.belongings[0], &act, before, before);
        let request = model.behaviours[act.action].action.request(&values)?;
        for _ in 0..RECOVERY {
            if let Answer::Silence = self.caller.call(act.action, request.clone(), true).await? {
                self.mortal.insert(service);
                self.warnings.remove(&format!("kill {name}"));
                return Ok(());
            }
            sleep(self.caller.timeout).await;
        }
        Err(format!("the kill command did not stop the service {name}, which still answers"))
    }

    /// After a one-way request, the state has until the time-out to become as the model says.
    async fn observe(
        &mut self,
        state: &State,
        cast: &mut Cast,
        is_patient: bool,
    ) -> Result<Vec<Comparison>, String> {
        let deadline = Instant::now() + self.caller.timeout;
        loop {
            let checks = self.aside(Role::Observer, state, cast).await?;
            if all_hold(&checks) || !is_patient || Instant::now() > deadline {
                return Ok(checks);
            }
            sleep(Duration::from_millis(20)).await;
        }
    }

    /// Up to the first that fails.
    async fn aside(&mut self, role: Role, state: &State, cast: &mut Cast) -> Result<Vec<Comparison>, String> {
        let (users, mut all) = (cast.belongings.len(), Vec::new());
        for act in self.model.aside(role, state, cast.present)? {
            let checks = self.act(&act, state, Expect::Done, state, cast).await?;
            let by = self.model.words(&Step::Act(act), users);
            all.extend(
                checks.into_iter().map(|check| Comparison { of: format!("{by}: {}", check.of), ..check }),
            );
            if !all_hold(&all) {
                break;
            }
        }
        Ok(all)
    }

    async fn act(
        &mut self,
        act: &Act,
        before: &State,
        expect: Expect,
        after: &State,
        cast: &mut Cast,
    ) -> Result<Vec<Comparison>, String> {
        let action = &self.model.behaviours[act.action].action;
        let [for_request, mut for_reply] =
            self.model.surroundings(&cast.belongings[act.user], act, before, after);
        let fresh = Act { is_stale: false, ..act.clone() };
        let request = match cast.sent.get(&fresh).filter(|_| act.is_stale) {
            Some(old) => old.clone(),
            None => action.request(&for_request).map_err(|cause| format!("{}: {cause}", action.name))?,
        };
        if expect == Expect::Done {
            cast.sent.insert(fresh, request.clone());
        }
        let expected = match expect {
            Expect::Done if !action.expects_fault => "no fault",
            Expect::Done => "a fault",
            Expect::Rejected => "a fault: it is not allowed now",
            Expect::Thwarted => "a fault: a service that it uses fails",
            Expect::Garbled => "a fault, or no reply",
        };
        let of_reply =
            |actual, holds| Comparison { of: "the reply".into(), expected: expected.into(), actual, holds };
        let [request, reply] = match self.caller.call(act.action, request, false).await? {
            Answer::Reply(exchange) => *exchange,
            Answer::OneWay => return Ok(Vec::new()),
            Answer::Silence => return Ok(vec![of_reply(Some(SILENCE.into()), expect == Expect::Garbled)]),
            Answer::Miscorrelated(id) => {
                return Ok(vec![of_reply(Some(format!("one with the JMSCorrelationID {id}")), false)]);
            }
        };
        let judgement = action.judge(request, &reply, &mut for_reply, expect != Expect::Done)?;
        for name in action.taken_names().filter(|_| expect == Expect::Done) {
            cast.belongings[act.user].set(name, for_reply.text(name)?);
        }
        let mut checks =
            Vec::from_iter(judgement.kind.iter().map(|kind| of_reply(kind.actual.clone(), kind.holds)));
        checks.extend_from_slice(&judgement.comparisons);
        // The rules cannot tell what a garbled request earns.
        for finding in judgement.findings.iter().filter(|_| expect != Expect::Garbled) {
            let (of, actual) = (format!("rule {}", finding.rule.name), finding.message.clone());
            match finding.rule.level {
                Level::Error => checks.push(Comparison {
                    of,
                    expected: "kept".into(),
                    actual: Some(actual),
                    holds: false,
                }),
                Level::Warning => _ = self.warnings.entry(finding.rule.name.into()).or_insert(actual),
                Level::Note => {}
            }
        }
        Ok(checks.iter().map(|check| judgement.shown(check)).collect())
    }
}

fn all_hold(checks: &[Comparison]) -> bool {
    checks.iter().all(|check| check.holds)
}
