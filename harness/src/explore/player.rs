//! Plays one scenario, and checks each step against the model.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use jms::{Destination, DestinationKind, Message, Session};
use sjmsmdl::{Level, mask};
use tokio::time::{Instant, sleep, timeout_at};

use super::model::{Model, Role};
use super::services::Services;
use super::state::{Condition, Expect, State};
use super::step::{self, Act, Step};
use super::{Comparison, StepResult};
use crate::action::Values;
use crate::live::{LiveError, Replies, Site, unique_id};

pub struct Player<'a> {
    model: &'a Model,
    timeout: Duration,
    session: Arc<dyn Session>,
    pub services: Services<'a>,
    /// By action, for those that go to none of the model's services.
    elsewhere: Vec<Option<Destination>>,
    replies: Replies,
    /// What each correlation ID of ours starts with.
    prefix: String,
    pub requests: u64,
    /// The first finding of each SHOULD that a reply has broken.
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
    pub async fn new(model: &'a Model, site: &'a Site, session: Arc<dyn Session>) -> Result<Self, LiveError> {
        let mut elsewhere = Vec::new();
        for behaviour in &model.behaviours {
            elsewhere.push(match behaviour.at {
                Some(_) => None,
                None => Some(site.locate(&*session, &behaviour.action.prepared.to).await?),
            });
        }
        Ok(Self {
            model,
            timeout: site.timeout,
            services: Services::locate(model, site, session.clone()).await?,
            replies: Replies::private(&*session, DestinationKind::TemporaryQueue).await?,
            session,
            elsewhere,
            prefix: unique_id(),
            requests: 0,
            warnings: BTreeMap::new(),
        })
    }

    /// The start, and each step up to the first that fails. Its users are new ones, so no scenario meets what another
    /// has left. The error is why the run cannot go on.
    pub async fn play(&mut self, steps: &[Step]) -> Result<Vec<StepResult>, String> {
        let (model, users) = (self.model, step::users(steps));
        let mut cast = Cast {
            belongings: (0..users).map(|_| model.belongings(&unique_id())).collect(),
            present: users,
            sent: HashMap::new(),
        };
        self.services.heal().await?;
        let mut state = model.start();
        let mut checks = self.aside(Role::Setup, &state, &mut cast).await?;
        cast.present = 1;
        if all_hold(&checks) {
            checks.extend(
                self.observe(
                    &state,
                    &mut cast,
                    model.in_role(Role::Setup).any(|(_, it)| it.action.is_one_way),
                )
                .await?,
            );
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
                // They are of interest also when the step has failed, but not at the price of more time-outs.
                let observed = match own.iter().any(|check| check.actual.as_deref() == Some(SILENCE))
                    && !all_hold(&own)
                {
                    true => Vec::new(),
                    false => self.observe(&transition.next, &mut cast, is_one_way).await?,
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
            Step::Kill(service) => self.services.kill(*service).await.map(|()| Vec::new()),
            Step::Restore(service) => self.services.restore(*service).await.map(|()| Vec::new()),
            Step::Misbehave(service, mischief) => {
                self.services.gates[*service].set(Condition::Misbehaving(*mischief));
                Ok(Vec::new())
            }
            Step::Act(act) => {
                let checks = self.act(act, before, expect, after, cast).await;
                before.mischief().inspect(|(service, _)| self.services.gates[*service].set(Condition::Up));
                checks
            }
        }
    }

    /// After a one-way request, the state has until the time-out to become as the model says.
    async fn observe(
        &mut self,
        state: &State,
        cast: &mut Cast,
        is_patient: bool,
    ) -> Result<Vec<Comparison>, String> {
        let deadline = Instant::now() + self.timeout;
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
        let request = self.send(act.action, request).await.map_err(|error| error.to_string())?;
        if action.is_one_way {
            return Ok(Vec::new());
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
        let reply = match self.reply_to(&request).await? {
            Ok(reply) => reply,
            Err(None) => return Ok(vec![of_reply(Some(SILENCE.into()), expect == Expect::Garbled)]),
            Err(Some(id)) => {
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

    async fn send(&mut self, index: usize, mut request: Message) -> Result<Message, jms::Error> {
        let behaviour = &self.model.behaviours[index];
        self.requests += 1;
        request.headers.correlation_id = Some(format!("{}-{}", self.prefix, self.requests));
        request.headers.reply_to = (!behaviour.action.is_one_way).then(|| self.replies.at.clone());
        let options = behaviour.action.prepared.options;
        match (behaviour.at, &self.elsewhere[index]) {
            (Some(service), _) => {
                Ok(self.services.gates[service].pass(&*self.session, request, options).await?.0)
            }
            (None, Some(to)) => self.session.send(to, request, options).await,
            (None, None) => unreachable!("each action has been located"),
        }
    }

    /// At the time-out, the correlation ID of any reply that was to no request of ours.
    async fn reply_to(&mut self, request: &Message) -> Result<Result<Message, Option<String>>, String> {
        let (deadline, mut foreign) = (Instant::now() + self.timeout, None);
        loop {
            let reply = tokio::select! {
                reply = timeout_at(deadline, self.replies.any()) => reply,
                cause = self.services.breakdown() => return Err(cause),
            };
            let Ok(reply) = reply else { return Ok(Err(foreign)) };
            let reply = reply.map_err(|error| error.to_string())?;
            match &reply.headers.correlation_id {
                id if *id == request.headers.correlation_id => return Ok(Ok(reply)),
                Some(id) if id.starts_with(&self.prefix) => {}
                id => foreign = Some(format!("{:.80}", mask(id.as_deref().unwrap_or("null")))),
            }
        }
    }
}

const SILENCE: &str = "no reply";

fn all_hold(checks: &[Comparison]) -> bool {
    checks.iter().all(|check| check.holds)
}
