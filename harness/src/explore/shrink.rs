//! Finds the shortest scenario that fails in the same way.

use std::collections::HashSet;

use pathfinding::prelude::bfs_reach;

use super::StepResult;
use super::generate::Scenarios;
use super::model::Model;
use super::player::Player;
use super::step::{self, Step};

/// The most scenarios that are played for one failure.
const TRIES: usize = 600;

/// The most of those that are shots in the dark, of each of two kinds.
const GUESSES: usize = 150;

pub struct Shrinker<'a, 'b> {
    scenarios: &'a Scenarios,
    player: &'a mut Player<'b>,
    tried: HashSet<Vec<Step>>,
    /// The best so far. They end with the step that fails.
    pub steps: Vec<Step>,
    pub results: Vec<StepResult>,
    /// Whether it has been seen a second time.
    pub recurs: bool,
}

/// The check that failed, with the action that made it.
fn broken_check(model: &Model, steps: &[Step], results: &[StepResult]) -> Option<String> {
    let last = results.last()?;
    let action = steps.get(results.len().wrapping_sub(2)).and_then(Step::act);
    let own = last.checks.iter().find(|check| !check.holds).zip(action).map(|(check, act)| {
        let expected =
            if check.of == "the reply" { format!(" should be {}", check.expected) } else { String::new() };
        format!("{}: {}{expected}", model.behaviours[act.action].action.name, check.of)
    });
    let observed = || last.observations.iter().find(|check| !check.holds);
    own.or_else(|| {
        observed().map(|check| check.of.trim_start_matches("user 1: ").trim_start_matches("user 2: ").into())
    })
}

/// What tells one failure from another. One observer can see many errors, so the step before it counts too.
pub fn symptom(model: &Model, steps: &[Step], results: &[StepResult]) -> Option<String> {
    let check = broken_check(model, steps, results)?;
    Some(match steps.get(results.len().wrapping_sub(2)) {
        _ if results.last()?.checks.iter().any(|check| !check.holds) => check,
        Some(step) => format!("{check}, after {}", model.words(&step.in_general(), 1)),
        None => format!("{check}, at the start"),
    })
}

impl<'a, 'b> Shrinker<'a, 'b> {
    pub fn new(
        scenarios: &'a Scenarios,
        player: &'a mut Player<'b>,
        steps: &[Step],
        results: Vec<StepResult>,
    ) -> Self {
        let steps = steps[..results.len() - 1].to_vec();
        Self { scenarios, player, tried: HashSet::new(), steps, results, recurs: false }
    }

    /// Until no candidate fails in the same way.
    pub async fn shrink(&mut self) -> Result<(), String> {
        if !self.improves(self.steps.clone()).await? {
            return Ok(());
        }
        loop {
            let mut has_improved = false;
            for candidate in self.candidates()? {
                has_improved = self.tried.len() < TRIES && self.improves(candidate).await?;
                if has_improved {
                    break;
                }
            }
            if !has_improved {
                return Ok(());
            }
        }
    }

    /// All are shorter. The likeliest to cut much come first.
    fn candidates(&self) -> Result<Vec<Vec<Step>>, String> {
        let (Scenarios { model, graph, .. }, steps) = (self.scenarios, &self.steps);
        let mut candidates = Vec::new();
        for (done, transition) in
            (1..).zip(model.follow(steps)?).collect::<Vec<_>>().into_iter().rev().skip(1)
        {
            let way = graph.states.get_index_of(&transition.next).map(|state| graph.way_to(state));
            candidates.extend(way.map(|way| [&way, &steps[done..]].concat()));
        }
        let alone = |user| {
            Vec::from_iter(
                steps.iter().filter(|it| it.act().is_none_or(|act| act.user == user)).map(|it| it.by(0)),
            )
        };
        candidates.extend([alone(0), alone(1)]);
        let without = |gone: &dyn Fn(usize) -> bool| {
            Vec::from_iter((0..steps.len()).filter(|at| !gone(*at)).map(|at| steps[at].clone()))
        };
        for length in std::iter::successors(Some(steps.len() / 2), |length| Some(length / 2))
            .take_while(|length| *length > 0)
        {
            candidates.extend(
                (0..steps.len())
                    .step_by(length)
                    .map(|start| without(&|at| (start..start + length).contains(&at))),
            );
        }
        for second in 1..steps.len() {
            candidates.extend((0..second).map(|first| without(&|at| at == first || at == second)));
        }
        // The last step, after the shortest way to each state that is near enough.
        let has_faults = steps.iter().any(|step| step.act().is_none());
        let states = (0..graph.states.len()).filter(|state| has_faults || graph.states[*state].is_all_up());
        let ways =
            states.map(|state| Vec::from_iter(graph.way_to(state).into_iter().chain(steps.last().cloned())));
        candidates.extend(ways.take_while(|way| way.len() < steps.len()).take(GUESSES));
        candidates.extend(self.rearrangements());
        candidates.retain(|candidate| candidate.len() < steps.len());
        Ok(candidates)
    }

    /// The shortest of all scenarios that have only these actions and faults, with any values and users.
    fn rearrangements(&self) -> impl Iterator<Item = Vec<Step>> {
        let (model, kinds) =
            (&self.scenarios.model, HashSet::<Step>::from_iter(self.steps.iter().map(Step::in_general)));
        let longer = move |steps: &Vec<Step>| {
            let state = model
                .follow(steps)
                .ok()
                .and_then(|mut all| all.pop())
                .map_or_else(|| model.start(), |last| last.next);
            let users = if steps.is_empty() { 1 } else { step::users(&self.steps) };
            let moves = (0..users).flat_map(|user| model.moves(&state, user).unwrap_or_default());
            let moves = moves.filter(|(step, it)| kinds.contains(&step.in_general()) && it.next != state);
            Vec::from_iter(moves.map(|(step, _)| [&steps[..], &[step]].concat()))
        };
        bfs_reach(Vec::new(), longer).take_while(|steps| steps.len() < self.steps.len()).take(GUESSES)
    }

    async fn improves(&mut self, mut steps: Vec<Step>) -> Result<bool, String> {
        // Steps that the search did not take may lead where an expression has no value.
        let is_possible =
            self.scenarios.model.follow(&steps).is_ok_and(|transitions| transitions.len() == steps.len());
        if !is_possible || !self.tried.insert(steps.clone()) {
            return Ok(false);
        }
        let results = self.player.play(&steps).await?;
        let model = &self.scenarios.model;
        // A failure at the start comes of an earlier scenario, and says nothing of these steps.
        let is_alike = (results.len() > 1 || self.steps.is_empty())
            && broken_check(model, &steps, &results) == broken_check(model, &self.steps, &self.results);
        if is_alike {
            steps.truncate(results.len() - 1);
            (self.steps, self.results, self.recurs) = (steps, results, true);
        }
        Ok(is_alike)
    }
}
