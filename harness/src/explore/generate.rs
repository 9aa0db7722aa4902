//! Plans the scenarios. The same model and seed give the same ones.

use std::collections::HashSet;
use std::path::PathBuf;

use fastrand::Rng;

use super::graph::{Edge, Graph};
use super::model::{Model, Role};
use super::state::{Expect, Transition};
use super::step::{self, Act, Step};

/// How many steps a scenario takes beyond its way from the start. Longer ones cost less, and are harder to read.
const LENGTH: usize = 30;

const MOST_OVERLAPS: usize = 200;

/// Which scenarios to plan.
#[derive(Clone, Debug)]
pub struct Generation {
    /// What decides each choice.
    pub seed: u64,
    /// A model with more is refused, unless it is sampled.
    pub most_transitions: usize,
    /// So many random walks, in place of the scenarios that cover the model.
    pub sample: Option<usize>,
    /// A file with scenarios, in place of all others.
    pub replay: Option<PathBuf>,
}

impl Default for Generation {
    fn default() -> Self {
        Self { seed: 1, most_transitions: 100_000, sample: None, replay: None }
    }
}

pub struct Scenario {
    /// Its kind, a slash, and a name or number.
    pub name: String,
    pub steps: Vec<Step>,
}

/// A model, with the scenarios to play.
pub struct Scenarios {
    /// What they come from.
    pub model: Model,
    pub(super) graph: Graph,
    pub(super) all: Vec<Scenario>,
    pub(super) seed: u64,
    pub(super) is_replay: bool,
}

impl Scenarios {
    /// The name of each, with its steps in words.
    pub fn list(&self) -> impl ExactSizeIterator<Item = (&str, Vec<String>)> {
        let words =
            |steps: &[Step]| steps.iter().map(|step| self.model.words(step, step::users(steps))).collect();
        self.all.iter().map(move |scenario| (scenario.name.as_str(), words(&scenario.steps)))
    }
}

impl Model {
    /// Searches the model, and tries out each step. The error has the file, and for a mistake the line.
    pub fn generate(self, generation: &Generation) -> Result<Scenarios, String> {
        let (graph, random) =
            (Graph::search(&self, generation.most_transitions)?, &mut Rng::with_seed(generation.seed));
        let mut all = match &generation.replay {
            Some(path) => self.replayed(path, &graph)?,
            None => self.named(&self.scenarios, &self.file, &graph)?,
        };
        let kinds = match (generation.sample, &graph.excess) {
            _ if generation.replay.is_some() => Vec::new(),
            (Some(walks), _) => vec![(
                "walk",
                (0..walks).map(|walk| self.walk(1 + walk % 2, random)).collect::<Result<_, _>>()?,
            )],
            (None, Some(excess)) => {
                return Err(self.file.about(format!("{excess}; give its actions a bound, or use --sample")));
            }
            (None, None) => {
                let firsts = firsts(&graph);
                vec![
                    (
                        "repeat",
                        firsts
                            .iter()
                            .map(|(way, step, _)| [&way[..], &[step.clone(), step.clone()]].concat())
                            .collect(),
                    ),
                    ("stale", firsts.iter().flat_map(|first| stale(&graph, first)).collect()),
                    ("rejection", rejections(&graph)),
                    ("overlap", overlaps(&firsts, random)),
                    ("tour", tours(&graph, random)),
                ]
            }
        };
        for (kind, mut scenarios) in kinds {
            // A repeat or an overlap may go past a bound.
            Vec::retain(&mut scenarios, |steps: &Vec<_>| {
                self.follow(steps).map_or(true, |all| all.len() == steps.len())
            });
            all.extend(
                (1..)
                    .zip(scenarios)
                    .map(|(number, steps)| Scenario { name: format!("{kind}/{number}"), steps }),
            );
        }
        let done = self.rehearse_all(&all)?;
        // The model would pass without testing it.
        let dead = (0..).zip(&self.behaviours).find(|(action, _)| !done.contains(action));
        if let Some((_, dead)) = dead.filter(|_| generation.replay.is_none() && generation.sample.is_none()) {
            let cause = format!(
                "in no state that one user can reach can {} be done, nor in a named scenario",
                dead.action.name
            );
            return Err(self.file.at(&dead.name, cause));
        }
        Ok(Scenarios {
            model: self,
            graph,
            all,
            seed: generation.seed,
            is_replay: generation.replay.is_some(),
        })
    }

    /// Gives the actions that are done, and not only refused.
    fn rehearse_all(&self, scenarios: &[Scenario]) -> Result<HashSet<usize>, String> {
        let (mut done, mut seen) = (HashSet::new(), HashSet::new());
        for Scenario { steps, .. } in scenarios {
            let (mut state, users) = (self.start(), step::users(steps));
            let transitions = steps.iter().map(Step::act).zip(self.follow(steps)?);
            let start = (None, Transition { expect: Expect::Done, next: state.clone() });
            for (index, (act, transition)) in std::iter::once(start).chain(transitions).enumerate() {
                if seen.insert((state.clone(), index.checked_sub(1).map(|index| &steps[index]), users)) {
                    act.map(|act| self.rehearse(act, &state, &transition)).transpose()?;
                    done.extend(act.filter(|_| transition.expect == Expect::Done).map(|act| act.action));
                    let after = Transition { expect: Expect::Done, next: transition.next.clone() };
                    let setups =
                        if index == 0 { self.aside(Role::Setup, &after.next, users)? } else { Vec::new() };
                    for act in setups.into_iter().chain(self.aside(Role::Observer, &after.next, users)?) {
                        self.rehearse(&act, &after.next, &after)?;
                        done.insert(act.action);
                    }
                }
                state = transition.next;
            }
        }
        Ok(done)
    }

    fn walk(&self, users: usize, random: &mut Rng) -> Result<Vec<Step>, String> {
        let (mut state, mut steps, mut user) = (self.start(), Vec::new(), 0);
        for _ in 0..LENGTH {
            if state.mischief().is_none() {
                user = random.usize(..users);
            }
            // Otherwise an early fault, or a run of rejections, would keep most walks near the start.
            let (progress, others): (Vec<_>, Vec<_>) = self
                .moves(&state, user)?
                .into_iter()
                .partition(|(step, it)| step.act().is_some() && it.next != state);
            let moves = if others.is_empty() || (!progress.is_empty() && random.usize(..3) > 0) {
                progress
            } else {
                others
            };
            let Some((step, transition)) = random.choice(moves) else { break };
            steps.push(step);
            state = transition.next;
        }
        Ok(steps)
    }
}

/// The way to an action, the action, and the state that it leads to.
type First = (Vec<Step>, Step, usize);

/// The nearest place at which each action, with each of its choices, changes something, or else can be done.
fn firsts(graph: &Graph) -> Vec<First> {
    let mut seen = HashSet::new();
    let done =
        || graph.all_edges().filter(|(from, edge)| !edge.is_rejection && graph.states[*from].is_all_up());
    let candidates = done().filter(|(from, edge)| edge.to != *from).chain(done());
    let firsts = candidates.filter(|(_, edge)| edge.step.act().is_some() && seen.insert(&edge.step));
    firsts.map(|(from, edge)| (graph.way_to(from), edge.step.clone(), edge.to)).collect()
}

/// Does an action, goes on until it is no longer allowed, and sends the old request again.
fn stale(graph: &Graph, (way, step, after): &First) -> Option<Vec<Step>> {
    let rejects =
        |state: usize| graph.edges[state].iter().any(|edge| edge.is_rejection && edge.step == *step);
    let (onwards, _) = graph.way_from(*after, |state| state != *after && rejects(state))?;
    let again = Step::Act(Act { is_stale: true, ..step.act()?.clone() });
    Some([way, &[step.clone()][..], &onwards, &[again]].concat())
}

/// For each state with all services up, all that must be refused there.
fn rejections(graph: &Graph) -> Vec<Vec<Step>> {
    let scenario = |(state, edges): (usize, &Vec<Edge>)| {
        let refused =
            Vec::from_iter(edges.iter().filter(|edge| edge.is_rejection).map(|edge| edge.step.clone()));
        (!refused.is_empty() && graph.states[state].is_all_up())
            .then(|| [graph.way_to(state), refused].concat())
    };
    graph.edges.iter().enumerate().filter_map(scenario).collect()
}

/// For each pair of actions, two users make their ways to them in random turns, and then do them.
fn overlaps(firsts: &[First], random: &mut Rng) -> Vec<Vec<Step>> {
    let mut seen = HashSet::new();
    let each =
        Vec::from_iter(firsts.iter().filter(|(_, step, _)| seen.insert(step.act().map(|act| act.action))));
    let mut pairs = Vec::from_iter(each.iter().flat_map(|one| each.iter().map(move |other| [*one, *other])));
    random.shuffle(&mut pairs);
    let scenario = |pair: [&First; 2]| {
        let mut turns = [vec![0; pair[0].0.len()], vec![1; pair[1].0.len()]].concat();
        random.shuffle(&mut turns);
        let mut ways = pair.map(|(way, step, _)| way.iter().chain([step]));
        let steps = turns.into_iter().chain([0, 1]).filter_map(|user| Some(ways[user].next()?.by(user)));
        steps.filter(|step| step.act().is_some()).collect()
    };
    pairs.into_iter().take(MOST_OVERLAPS).map(scenario).collect()
}

/// Together they take every transition, and the rejections after a restore. Each goes to the nearest one that is left,
/// and on for as long as it finds more.
fn tours(graph: &Graph, random: &mut Rng) -> Vec<Vec<Step>> {
    let mut left = Vec::from_iter(graph.edges.iter().enumerate().map(|(from, edges)| {
        let mut left =
            Vec::from_iter(edges.iter().filter(|edge| !edge.is_rejection || !graph.states[from].is_all_up()));
        random.shuffle(&mut left);
        // They are taken from the end, so those that stay in the state come first.
        left.sort_by_key(|edge| edge.to == from);
        left
    }));
    let mut tours = Vec::new();
    for first in 0..left.len() {
        while !left[first].is_empty() {
            let (mut steps, mut state) = (graph.way_to(first), first);
            let end = steps.len() + LENGTH;
            while steps.len() < end || graph.states[state].mischief().is_some() {
                let towards_more = || graph.edges[state].iter().find(|edge| !left[edge.to].is_empty());
                let way_out =
                    || graph.edges[state].first().filter(|_| graph.states[state].mischief().is_some());
                let Some(edge) = left[state].last().copied().or_else(towards_more).or_else(way_out) else {
                    break;
                };
                left[state].pop();
                steps.push(edge.step.clone());
                state = edge.to;
            }
            tours.push(steps);
        }
    }
    tours
}
