//! The states that one user can reach, nearest first.

use indexmap::IndexSet;
use pathfinding::prelude::{bfs, bfs_reach};

use super::model::Model;
use super::state::{Expect, State};
use super::step::Step;

/// No state may be further from the start, since each scenario that reaches it would be as long.
const DEEPEST: usize = 200;

/// For each transition that the limit allows: how many actions may be tried, and how many bytes of values kept.
const TRIES_EACH: usize = 20;
const BYTES_EACH: usize = 100;

/// The start is state 0.
pub struct Graph {
    pub states: IndexSet<State>,
    /// By the state that they leave. The last states lack theirs if the search was given up.
    pub edges: Vec<Vec<Edge>>,
    /// For each state but the start, the state and the edge by which it was found.
    found_by: Vec<(usize, usize)>,
    depths: Vec<usize>,
    bytes: usize,
    /// The limit at which the search was given up.
    pub excess: Option<String>,
}

pub struct Edge {
    pub step: Step,
    pub is_rejection: bool,
    pub to: usize,
}

impl Graph {
    pub fn search(model: &Model, most_edges: usize) -> Result<Self, String> {
        let states = IndexSet::from([model.start()]);
        let mut graph = Self {
            states,
            edges: Vec::new(),
            found_by: vec![(0, 0)],
            depths: vec![0],
            bytes: 0,
            excess: None,
        };
        let (mut count, mut mistake) = (0, None);
        let tries: usize = model.behaviours.iter().map(|behaviour| behaviour.choices.len()).sum();
        let successors = |&from: &usize| {
            if graph.excess.is_some() || mistake.is_some() {
                return Vec::new();
            }
            let found = graph.expand(model, from).unwrap_or_else(|cause| {
                mistake = Some(cause);
                Vec::new()
            });
            count += found.len();
            if count > most_edges {
                graph.excess =
                    Some(format!("it has more transitions than the limit of {most_edges} (max-transitions)"));
            } else if from * tries / TRIES_EACH > most_edges || graph.bytes / BYTES_EACH > most_edges {
                let what = "its parameters have too many combinations, or its values are too large";
                graph.excess = Some(format!("{what}, for the limit of {most_edges} (max-transitions)"));
            } else if graph.depths[from] > DEEPEST {
                graph.excess =
                    Some(format!("it has states that are more than {DEEPEST} steps from the start"));
            }
            found
        };
        bfs_reach(0, successors).for_each(drop);
        graph.edges.resize_with(graph.states.len(), Vec::new);
        mistake.map_or(Ok(graph), Err)
    }

    /// States are numbered as they are found, and so are expanded in that order.
    fn expand(&mut self, model: &Model, from: usize) -> Result<Vec<usize>, String> {
        let mut edges = Vec::new();
        for (step, transition) in model.moves(&self.states[from], 0)? {
            let (to, is_new) = self.states.insert_full(transition.next);
            if is_new {
                self.bytes += self.states[to].bytes_beyond(&self.states[from]);
                self.found_by.push((from, edges.len()));
                self.depths.push(self.depths[from] + 1);
            }
            edges.push(Edge { step, is_rejection: transition.expect == Expect::Rejected, to });
        }
        let successors = edges.iter().map(|edge| edge.to).collect();
        self.edges.push(edges);
        Ok(successors)
    }

    /// A shortest way from the start.
    pub fn way_to(&self, mut state: usize) -> Vec<Step> {
        let mut steps = Vec::new();
        while state != 0 {
            let edge;
            (state, edge) = self.found_by[state];
            steps.push(self.edges[state][edge].step.clone());
        }
        steps.reverse();
        steps
    }

    /// A shortest way, with no fault on it, to a state that passes the test.
    pub fn way_from(&self, from: usize, is_goal: impl Fn(usize) -> bool) -> Option<(Vec<Step>, usize)> {
        let actions = |state: usize| self.edges[state].iter().filter(|edge| edge.step.act().is_some());
        let states = bfs(&from, |state| actions(*state).map(|edge| edge.to), |state| is_goal(*state))?;
        let steps = states.windows(2).flat_map(|pair| actions(pair[0]).find(|edge| edge.to == pair[1]));
        Some((steps.map(|edge| edge.step.clone()).collect(), *states.last()?))
    }

    /// Each edge with the state that it leaves, nearest first.
    pub fn all_edges(&self) -> impl Iterator<Item = (usize, &Edge)> {
        self.edges.iter().enumerate().flat_map(|(from, edges)| edges.iter().map(move |edge| (from, edge)))
    }
}
