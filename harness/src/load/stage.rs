//! The three shapes of load.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::burst::Burst;
use crate::action::Action;
use crate::toml_file::{Seconds, TomlFile, position};

const MOST_USERS: usize = 1_000_000;

/// How many arrivals may be under way, unless the stage says. It bounds the memory while a service stalls.
const ARRIVALS_AT_ONCE: usize = 10_000;

/// How a stage loads the service.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// So many users, each of whom waits for a reply before going on.
    Users(usize),
    /// So many new users a second, whether or not the others have been answered.
    Rate(f64),
    /// So many requests at one instant.
    Burst(usize),
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Users(1) => write!(f, "1 user"),
            Self::Users(users) => write!(f, "{users} users"),
            Self::Rate(rate) => write!(f, "{rate} a second"),
            Self::Burst(requests) => write!(f, "burst of {requests}"),
        }
    }
}

pub enum Stage {
    Users { users: usize, length: Duration },
    Rate { rate: f64, most_users: usize, length: Duration },
    Burst(Burst),
}

impl Stage {
    pub fn shape(&self) -> Shape {
        match self {
            Self::Users { users, .. } => Shape::Users(*users),
            Self::Rate { rate, .. } => Shape::Rate(*rate),
            Self::Burst(burst) => Shape::Burst(burst.requests.len()),
        }
    }

    pub fn length(&self) -> Duration {
        match self {
            Self::Users { length, .. } | Self::Rate { length, .. } => *length,
            Self::Burst(_) => Duration::ZERO,
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, expecting = "a stage")]
pub struct Written {
    users: Option<usize>,
    rate: Option<f64>,
    most_users: Option<usize>,
    seconds: Option<Seconds>,
    burst: Option<PathBuf>,
    action: Option<String>,
}

pub fn read(written: &Spanned<Written>, actions: &[Action], file: &TomlFile) -> Result<Stage, String> {
    let people = |number: usize| match number {
        1..=MOST_USERS => Ok(number),
        _ => Err(format!("give from 1 to {MOST_USERS} users")),
    };
    let stage = match *written.get_ref() {
        Written { users: Some(users), seconds: Some(Seconds(length)), rate: None, most_users: None, burst: None, action: None } => {
            people(users).map(|users| Stage::Users { users, length })
        }
        Written { rate: Some(rate), seconds: Some(Seconds(length)), most_users, users: None, burst: None, action: None } => {
            match (0.001..=1e7).contains(&rate) {
                true => people(most_users.unwrap_or(ARRIVALS_AT_ONCE)).map(|most_users| Stage::Rate { rate, most_users, length }),
                false => Err("give a rate from 0.001 to 10000000 a second".into()),
            }
        }
        Written { burst: Some(ref folder), ref action, users: None, rate: None, most_users: None, seconds: None } => {
            let action = match (action, actions) {
                (Some(name), _) => position("action", name, actions.iter().map(|action| &action.name)),
                (None, [_]) => Ok(0),
                (None, _) => Err("the plan has several actions, so the burst must name its action".into()),
            };
            action.and_then(|action| Burst::read(&file.beside(folder), action, actions)).map(Stage::Burst)
        }
        _ => Err("a stage has users and seconds; or rate, seconds and perhaps most-users; or burst and perhaps action".into()),
    };
    stage.map_err(|cause| file.at(written, cause))
}
