//! What the model says of each step. None of this sends anything.

use std::sync::Arc;

use minijinja::Value;

use super::datum::{Datum, Variables};
use super::model::{Behaviour, Formula, Model, Role};
use super::step::{Act, Mischief, Step};
use crate::action::Values;

/// The longest value of a variable, as JSON. One that grows without end would otherwise take all memory.
const LONGEST_VALUE: usize = 2_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub users: [Variables; 2],
    pub shared: Variables,
    pub services: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Condition {
    Up,
    Down,
    /// It is up again. It must behave as before, and whether it does is worth a search of its own.
    Restored,
    Misbehaving(Mischief),
}

/// What must come of a step. With all but the first, no variable changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    Done,
    /// A fault, since its precondition is false.
    Rejected,
    /// A fault, since a service that it uses gives no answer.
    Thwarted,
    /// A fault or silence, since its own request is garbled.
    Garbled,
}

pub struct Transition {
    pub expect: Expect,
    pub next: State,
}

impl State {
    pub fn is_all_up(&self) -> bool {
        self.services.iter().all(|condition| *condition == Condition::Up)
    }

    pub fn mischief(&self) -> Option<(usize, Mischief)> {
        (0..).zip(&self.services).find_map(|(service, condition)| match condition {
            Condition::Misbehaving(mischief) => Some((service, *mischief)),
            _ => None,
        })
    }

    /// The bytes of the values that it does not share with an earlier state.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        let pairs = self.variables(0).zip(earlier.variables(0));
        pairs
            .filter(|(new, old)| !Arc::ptr_eq(&new.1.json, &old.1.json))
            .map(|((_, new), _)| new.json.len())
            .sum()
    }

    fn set(&mut self, user: usize, name: &str, value: Datum) {
        let variables = if self.shared.contains_key(name) { &mut self.shared } else { &mut self.users[user] };
        Arc::make_mut(variables).insert(name.into(), value);
    }

    pub fn variables(&self, user: usize) -> impl Iterator<Item = (&str, &Datum)> {
        self.users[user].iter().chain(&*self.shared).map(|(name, value)| (&**name, value))
    }
}

impl Model {
    pub(super) fn start(&self) -> State {
        let (users, services) =
            ([(); 2].map(|()| self.variables.clone()), vec![Condition::Up; self.services.len()]);
        State { users, shared: self.shared.clone(), services }
    }

    /// Adds what an expression can name.
    pub(super) fn values(&self, mut values: Values, state: &State, user: usize, with: &Variables) -> Values {
        for (name, datum) in
            [&state.users[user], &state.shared, with].into_iter().flat_map(|variables| &**variables)
        {
            values.set(name.clone(), &datum.value);
        }
        let conditions = self.services.iter().zip(&state.services);
        values.set(
            "services",
            Value::from_pairs(conditions.map(|(service, it)| (&service.name, <&str>::from(it)))),
        );
        values
    }

    /// What a user has before any reply, with a stand-in for each value that is taken from one.
    pub(super) fn belongings(&self, id: &str, not_taken: &str) -> Values {
        let mut values = Values::default();
        values.set("user", id);
        self.behaviours
            .iter()
            .flat_map(|it| it.action.taken_names())
            .for_each(|name| values.set(name, not_taken));
        values
    }

    /// What the request of an action can name, and what its checks can.
    pub(super) fn surroundings(
        &self,
        belongings: &Values,
        act: &Act,
        before: &State,
        after: &State,
    ) -> [Values; 2] {
        let mut values = belongings.clone();
        values.set("unique", crate::live::unique_id());
        values.set(
            "before",
            Value::from_pairs(before.variables(act.user).map(|(name, datum)| (name, &datum.value))),
        );
        [before, after].map(|state| self.values(values.clone(), state, act.user, &act.with))
    }

    fn holds(&self, condition: &Option<Formula>, state: &State, act: &Act) -> Result<bool, String> {
        condition
            .as_ref()
            .map_or(Ok(true), |it| it.holds(&self.values(Values::default(), state, act.user, &act.with)))
    }

    /// `None` if the step cannot be taken in this state. The error is a mistake in the model.
    pub(super) fn apply(&self, state: &State, step: &Step) -> Result<Option<Transition>, String> {
        let (service, condition) = match (step, state.mischief()) {
            (Step::Act(act), _) => return self.act(state, act),
            (_, Some(_)) => return Ok(None),
            (&Step::Kill(service), _) if self.services[service].can_be_killed => (service, Condition::Down),
            (&Step::Restore(service), _) if state.services[service] == Condition::Down => {
                (service, Condition::Restored)
            }
            (&Step::Misbehave(service, mischief), _)
                if self.services[service].mischiefs.contains(&mischief) =>
            {
                (service, Condition::Misbehaving(mischief))
            }
            _ => return Ok(None),
        };
        if state.services[service] == Condition::Down && condition != Condition::Restored {
            return Ok(None);
        }
        let mut next = state.clone();
        next.services[service] = condition;
        let start = self.start();
        for (name, value) in start.variables(0).filter(|_| condition == Condition::Down) {
            (0..2)
                .filter(|_| self.services[service].forgets.iter().any(|it| it == name))
                .for_each(|user| next.set(user, name, value.clone()));
        }
        Ok(Some(Transition { expect: Expect::Done, next }))
    }

    fn act(&self, state: &State, act: &Act) -> Result<Option<Transition>, String> {
        let (behaviour, mischief, mut next) = (&self.behaviours[act.action], state.mischief(), state.clone());
        let is_down = |service: &usize| state.services[*service] == Condition::Down;
        let lacks_a_service = behaviour.uses.iter().any(is_down);
        let escapes = |(service, mischief)| !behaviour.suffers(mischief, service, &self.services[service]);
        if behaviour.at.iter().any(is_down)
            || mischief.is_some_and(escapes)
            || (lacks_a_service && behaviour.action.is_one_way)
            || !self.holds(&behaviour.bound, state, act)?
        {
            return Ok(None);
        }
        mischief.inspect(|(service, _)| next.services[*service] = Condition::Up);
        let expect = match (self.holds(&behaviour.when, state, act)?, mischief) {
            (false, None) => Expect::Rejected,
            (false, Some(_)) => return Ok(None),
            _ if act.is_stale => return Ok(None),
            (_, Some((service, Mischief::Garble))) if behaviour.at == Some(service) => Expect::Garbled,
            (_, Some((_, Mischief::Lose | Mischief::Garble))) => Expect::Thwarted,
            _ if lacks_a_service => Expect::Thwarted,
            _ => Expect::Done,
        };
        if expect == Expect::Done {
            let values = self.values(Values::default(), state, act.user, &act.with);
            for (name, formula) in &behaviour.effect {
                let value = Datum::from(formula.value(&values)?);
                if value.json.len() > LONGEST_VALUE {
                    return Err(format!(
                        "{}: it grows past {LONGEST_VALUE} bytes; give the action a bound",
                        formula.place
                    ));
                }
                next.set(act.user, name, value);
            }
        }
        Ok(Some(Transition { expect, next }))
    }

    /// The steps that are worth taking from a state.
    pub(super) fn moves(&self, state: &State, user: usize) -> Result<Vec<(Step, Transition)>, String> {
        let mut moves = self.actions_from(state, user)?;
        let troubled = state.services.iter().filter(|condition| **condition != Condition::Up).count();
        for (index, service) in self.services.iter().enumerate() {
            let faults = service
                .mischiefs
                .iter()
                .map(|mischief| Step::Misbehave(index, *mischief))
                .chain([Step::Kill(index)]);
            let faults =
                faults.filter(|_| state.services[index] == Condition::Up && troubled < self.most_faults);
            for step in faults.chain([Step::Restore(index)]) {
                let Some(transition) = self.apply(state, &step)? else { continue };
                if transition.next.mischief().is_none()
                    || !self.actions_from(&transition.next, user)?.is_empty()
                {
                    moves.push((step, transition));
                }
            }
        }
        Ok(moves)
    }

    fn actions_from(&self, state: &State, user: usize) -> Result<Vec<(Step, Transition)>, String> {
        let mut moves = Vec::new();
        for act in self.acts(Role::Step, user) {
            // With a service down, a fault would prove nothing.
            let is_telling =
                |it: &Transition| it.expect != Expect::Rejected || !state.services.contains(&Condition::Down);
            moves.extend(
                self.act(state, &act)?.filter(is_telling).map(|transition| (Step::Act(act), transition)),
            );
        }
        Ok(moves)
    }

    fn acts(&self, role: Role, user: usize) -> impl Iterator<Item = Act> {
        let each = move |(action, Behaviour { choices, .. }): (usize, &Behaviour)| {
            choices.clone().into_iter().map(move |with| Act { user, action, with, is_stale: false })
        };
        self.in_role(role).flat_map(each)
    }

    /// The observers, or the set-ups, that can be sent in a state.
    pub(super) fn aside(&self, role: Role, state: &State, users: usize) -> Result<Vec<Act>, String> {
        let mut acts = Vec::new();
        for act in (0..users).flat_map(|user| self.acts(role, user)).filter(|_| state.mischief().is_none()) {
            if self.act(state, &act)?.is_some_and(|transition| transition.expect == Expect::Done) {
                acts.push(act);
            }
        }
        Ok(acts)
    }

    /// The transition of each step from the start, up to the first that cannot be taken.
    pub(super) fn follow(&self, steps: &[Step]) -> Result<Vec<Transition>, String> {
        let (start, mut transitions) = (self.start(), Vec::<Transition>::new());
        for step in steps {
            let Some(next) = self.apply(transitions.last().map_or(&start, |last| &last.next), step)? else {
                break;
            };
            transitions.push(next);
        }
        Ok(transitions)
    }

    /// Fails where a request or a check of this action could not be filled.
    pub(super) fn rehearse(&self, act: &Act, before: &State, transition: &Transition) -> Result<(), String> {
        let [request, reply] =
            self.surroundings(&self.belongings("user", "1"), act, before, &transition.next);
        let Behaviour { action, name, .. } = &self.behaviours[act.action];
        let checks =
            if transition.expect == Expect::Done { action.expected(&reply).map(drop) } else { Ok(()) };
        action
            .request(&request)
            .and(checks)
            .map_err(|cause| self.file.at(name, format!("{}: {cause}", action.name)))
    }
}
