//! The scenarios that a user writes, or that a failure has left.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use sjmsmdl::Limits;
use toml::Spanned;

use super::datum::Datum;
use super::generate::Scenario;
use super::graph::Graph;
use super::model::Model;
use super::state::State;
use super::step::Step;
use crate::action::Values;
use crate::toml_file::{TomlFile, in_order};

pub type Written = BTreeMap<Spanned<String>, WrittenScenario>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a scenario")]
pub struct WrittenScenario {
    start: BTreeMap<Spanned<String>, Datum>,
    steps: Vec<Spanned<toml::Value>>,
    postcondition: Option<Spanned<String>>,
}

impl Model {
    /// The scenarios of a file that has nothing else.
    pub(super) fn replayed(&self, path: &Path, graph: &Graph) -> Result<Vec<Scenario>, String> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Saved {
            scenarios: Written,
        }
        let file = TomlFile::open(path, &Limits::DEFAULT)?;
        self.named(&file.read::<Saved>()?.scenarios, &file, graph)
    }

    pub(super) fn named(
        &self,
        written: &Written,
        file: &TomlFile,
        graph: &Graph,
    ) -> Result<Vec<Scenario>, String> {
        let scenario = |(name, written): (Spanned<String>, _)| {
            let steps = self.steps(&name, written, file, graph)?;
            Ok(Scenario { name: format!("named/{}", name.get_ref()), steps })
        };
        in_order(written.iter().map(|(name, scenario)| (name.clone(), scenario)))
            .into_iter()
            .map(scenario)
            .collect()
    }

    /// The shortest way to its start, and then its own steps, or else the shortest way to its postcondition.
    fn steps(
        &self,
        name: &Spanned<String>,
        written: &WrittenScenario,
        file: &TomlFile,
        graph: &Graph,
    ) -> Result<Vec<Step>, String> {
        let wanted =
            written.start.iter().map(|(variable, value)| Ok((self.variable(variable, file)?, value)));
        let wanted = wanted.collect::<Result<Vec<_>, String>>()?;
        let is_start = |state: usize| {
            wanted.iter().all(|(name, value)| {
                graph.states[state].variables(0).any(|variable| variable == (name.as_str(), value))
            })
        };
        let (mut steps, start) =
            graph.way_from(0, is_start).ok_or_else(|| file.at(name, "no steps lead to its start"))?;
        let postcondition = written.postcondition.as_ref();
        let postcondition = postcondition
            .map(|text| self.formula(text.get_ref(), file.at(text, "postcondition"), &[]))
            .transpose()?;
        let holds = |state: &State| {
            let values = self.values(Values::default(), state, 0, &Default::default());
            postcondition.as_ref().map_or(Ok(true), |formula| formula.holds(&values))
        };
        let mut state = graph.states[start].clone();
        for written in &written.steps {
            let step = self.read_step(written.get_ref()).map_err(|cause| file.at(written, cause))?;
            let impossible =
                || file.at(written, format!("\"{}\" cannot be done at this point", self.words(&step, 1)));
            state = self.apply(&state, &step)?.ok_or_else(impossible)?.next;
            steps.push(step);
        }
        if written.steps.is_empty() {
            // A mistake in the expression ends the search too, and is told of below.
            let way = graph.way_from(start, |state| holds(&graph.states[state]).unwrap_or(true));
            let (more, end) =
                way.ok_or_else(|| file.at(name, "no steps lead from its start to its postcondition"))?;
            steps.extend(more);
            state = graph.states[end].clone();
        }
        match holds(&state)? {
            false => Err(file.at(name, "by the model, its postcondition is false after its steps")),
            true => Ok(steps),
        }
    }

    /// A file for [`replayed`](Self::replayed), whose content can also go into the model.
    pub(super) fn saved(&self, name: &str, steps: &[Step]) -> String {
        let lines = String::from_iter(steps.iter().map(|step| format!("    {},\n", self.written(step))));
        format!("[scenarios.{}]\nsteps = [\n{lines}]\n", toml::Value::from(name))
    }
}
