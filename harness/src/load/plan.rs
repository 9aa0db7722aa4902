//! The plan, and how it is read.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;
use sjmsmdl::Limits;
use toml::Spanned;

use super::stage::{self, Stage};
use super::table::{self, Table};
use super::{StandIn, Threshold, needs, threshold};
use crate::action::{self, Action};
use crate::toml_file::{Seconds, TomlFile, in_order, position};

/// What to send, how much of it, and what must hold.
pub struct Plan {
    pub(super) name: String,
    /// How long a reply may take, if the plan says.
    pub timeout: Option<Duration>,
    /// What answers in place of a real service, if anything does.
    pub stand_in: Option<StandIn>,
    pub(super) actions: Vec<Action>,
    pub(super) actors: Vec<Actor>,
    pub(super) tables: Vec<(String, Table)>,
    pub(super) stages: Vec<Stage>,
    pub(super) thresholds: Vec<Threshold>,
}

/// A kind of user. One pass is its actions in order.
pub struct Actor {
    pub weight: u32,
    pub think: Think,
    pub actions: Vec<usize>,
    /// Those from which each pass takes a row.
    pub tables: Vec<usize>,
}

/// The least and the most seconds before each action.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Think(f64, f64);

impl Think {
    pub fn draw(self) -> Duration {
        Duration::from_secs_f64(self.0 + fastrand::f64() * (self.1 - self.0))
    }

    pub fn mean(self) -> Duration {
        Duration::from_secs_f64(self.0.midpoint(self.1))
    }
}

impl TryFrom<toml::Value> for Think {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let range = value.clone().try_into().map(|fixed| vec![fixed; 2]).or_else(|_| value.try_into());
        match range.unwrap_or_default()[..] {
            [least, most] if 0.0 <= least && least <= most && most <= 86_400.0 => Ok(Self(least, most)),
            _ => Err("think is a number of seconds up to 86400, or [least, most]"),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
struct Written {
    timeout: Option<Seconds>,
    stand_in: Option<StandIn>,
    #[serde(rename = "namespaces")]
    _namespaces: IgnoredAny,
    tables: BTreeMap<Spanned<String>, table::Written>,
    #[serde(rename = "actions")]
    _actions: IgnoredAny,
    actors: BTreeMap<Spanned<String>, WrittenActor>,
    stages: Vec<Spanned<stage::Written>>,
    thresholds: Vec<Spanned<threshold::Written>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an actor")]
struct WrittenActor {
    actions: Vec<Spanned<String>>,
    weight: Option<u32>,
    #[serde(default)]
    think: Think,
}

impl Plan {
    /// Reads a plan with the files that it names, and checks all of it. The error has the file and line.
    pub fn read(path: &Path, limits: Limits) -> Result<Self, String> {
        let file = TomlFile::open(path, &limits)?;
        let written: Written = file.read()?;
        let (names, actions) = action::read_all(&file, &[], limits)?;
        if written.stages.is_empty() {
            return Err(file.about("it has no [[stages]]"));
        }
        let stages = written.stages.iter().map(|stage| stage::read(stage, &actions, &file));
        let stages = stages.collect::<Result<Vec<_>, _>>()?;
        let mut plan = Self {
            name: file.path().display().to_string(),
            timeout: written.timeout.map(|seconds| seconds.0),
            stand_in: written.stand_in,
            actors: actors(written.actors, &actions, &file)?,
            tables: Vec::new(),
            thresholds: Vec::new(),
            actions,
            stages,
        };
        if plan.stages.iter().all(|stage| matches!(stage, Stage::Burst(_))) {
            plan.actors.clear();
        }
        needs::meet(&mut plan, &names, &written.tables, &file, &limits)?;
        for threshold in &written.thresholds {
            let read = threshold.get_ref().read(&plan);
            plan.thresholds.extend(read.map_err(|cause| file.at(threshold, cause))?);
        }
        Ok(plan)
    }

    /// The time that its stages are meant to take.
    pub fn length(&self) -> Duration {
        self.stages.iter().map(Stage::length).sum()
    }

    /// Whether it has replies to save.
    pub fn has_burst(&self) -> bool {
        self.stages.iter().any(|stage| matches!(stage, Stage::Burst(_)))
    }

    /// Whether this stage sends that action.
    pub(super) fn sends(&self, stage: &Stage, action: usize) -> bool {
        match stage {
            Stage::Burst(burst) => burst.action == action,
            _ => self.actors.iter().any(|actor| actor.actions.contains(&action)),
        }
    }
}

/// With none written, there is one, who does every action that has a request.
fn actors(
    written: BTreeMap<Spanned<String>, WrittenActor>,
    actions: &[Action],
    file: &TomlFile,
) -> Result<Vec<Actor>, String> {
    if written.is_empty() {
        let any_has_request = actions.iter().any(Action::has_request);
        let all = (0..actions.len()).filter(|action| actions[*action].has_request() || !any_has_request);
        return Ok(vec![Actor {
            weight: 1,
            think: Think::default(),
            actions: all.collect(),
            tables: Vec::new(),
        }]);
    }
    let find = |name: &Spanned<String>| {
        position("action", name.get_ref(), actions.iter().map(|action| &action.name))
            .map_err(|cause| file.at(name, cause))
    };
    let actor = |(name, WrittenActor { actions, weight, think })| match (actions.is_empty(), weight) {
        (true, _) => Err(file.at(&name, "an actor needs at least one action")),
        (_, Some(0)) => Err(file.at(&name, "a weight is 1 or more")),
        _ => {
            let actions = actions.iter().map(find).collect::<Result<_, _>>()?;
            Ok(Actor { weight: weight.unwrap_or(1), think, actions, tables: Vec::new() })
        }
    };
    in_order(written).into_iter().map(actor).collect()
}
