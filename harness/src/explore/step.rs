//! One step of a scenario, and the ways in which it is written.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};
use sjmsmdl::unknown_name;

use super::datum::{Datum, Variables};
use super::model::Model;
use crate::toml_file::position;

/// Services and actions are given by their place in the model.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Act(Act),
    Kill(usize),
    Restore(usize),
    /// It lasts for the next action.
    Misbehave(usize, Mischief),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Act {
    /// 0 or 1.
    pub user: usize,
    pub action: usize,
    pub with: Variables,
    /// Whether the request is the one that was sent before, as from a page left open.
    pub is_stale: bool,
}

/// What is done to each request on its way to a service.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Mischief {
    Lose,
    Delay,
    Double,
    Garble,
}

impl Step {
    pub fn act(&self) -> Option<&Act> {
        if let Self::Act(act) = self { Some(act) } else { None }
    }

    /// With no values, whoever takes it.
    pub fn in_general(&self) -> Self {
        let bare =
            |act: &Act| Act { user: 0, action: act.action, with: Variables::default(), is_stale: false };
        self.act().map_or_else(|| self.clone(), |act| Self::Act(bare(act)))
    }

    pub fn by(&self, user: usize) -> Self {
        self.act().map_or_else(|| self.clone(), |act| Self::Act(Act { user, ..act.clone() }))
    }
}

/// How many users these steps have.
pub fn users(steps: &[Step]) -> usize {
    1 + steps.iter().filter_map(Step::act).map(|act| act.user).max().unwrap_or(0)
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenAct {
    action: String,
    with: Option<BTreeMap<String, Datum>>,
    choice: Option<usize>,
    user: Option<usize>,
    #[serde(default)]
    stale: bool,
}

impl Model {
    /// For people. The user is named only if there are two.
    pub(super) fn words(&self, step: &Step, users: usize) -> String {
        let (verb, service) = match step {
            Step::Act(Act { user, action, with, is_stale }) => {
                let who = if users > 1 { format!("user {}: ", user + 1) } else { String::new() };
                let with = with.iter().map(|(name, value)| format!(" {name}={}", value.masked(name)));
                let stale = if *is_stale { " (stale)" } else { "" };
                return format!(
                    "{who}{}{}{stale}",
                    self.behaviours[*action].action.name,
                    String::from_iter(with)
                );
            }
            Step::Kill(service) => ("kill".into(), service),
            Step::Restore(service) => ("restore".into(), service),
            Step::Misbehave(service, mischief) => (format!("{mischief} requests to"), service),
        };
        format!("{verb} {}", self.services[*service].name)
    }

    /// As a model has it. Values with a secret in them are given by their number.
    pub(super) fn written(&self, step: &Step) -> toml::Value {
        let fault = |verb: &str, service: &usize| json!({ verb: self.services[*service].name });
        let data = match step {
            Step::Act(Act { user, action, with, is_stale }) => {
                let behaviour = &self.behaviours[*action];
                let has_secret = with.iter().any(|(name, value)| value.masked(name) != value.data());
                let choice =
                    behaviour.choices.iter().position(|choice| choice == with).filter(|_| has_secret);
                let values = Value::from_iter(with.iter().map(|(name, value)| (&**name, value.masked(name))));
                let keys = [
                    ("action", Some(json!(behaviour.action.name))),
                    ("choice", choice.map(|index| json!(index + 1))),
                    ("with", (choice.is_none() && !with.is_empty()).then_some(values)),
                    ("user", (*user > 0).then_some(json!(2))),
                    ("stale", is_stale.then_some(json!(true))),
                ];
                keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
            }
            Step::Kill(service) => fault("kill", service),
            Step::Restore(service) => fault("restore", service),
            Step::Misbehave(service, mischief) => fault(&mischief.to_string(), service),
        };
        toml::Value::try_from(data).expect("its values came from TOML")
    }

    pub(super) fn read_step(&self, written: &toml::Value) -> Result<Step, String> {
        let only_entry =
            written.as_table().filter(|table| table.len() == 1).and_then(|table| table.iter().next());
        let act = match (written, only_entry) {
            (toml::Value::String(action), _) => {
                WrittenAct { action: action.clone(), ..WrittenAct::default() }
            }
            (_, Some((verb, toml::Value::String(service)))) if verb != "action" => {
                let service = self.service_named(service)?;
                return match (verb.as_str(), verb.parse()) {
                    ("kill", _) => Ok(Step::Kill(service)),
                    ("restore", _) => Ok(Step::Restore(service)),
                    (_, Ok(mischief)) => Ok(Step::Misbehave(service, mischief)),
                    _ => Err(unknown_name(
                        "step",
                        verb,
                        &["action", "kill", "restore", "lose", "delay", "double", "garble"],
                    )),
                };
            }
            _ => written.clone().try_into().map_err(|error| error.message().to_owned())?,
        };
        let action = position("action", &act.action, self.behaviours.iter().map(|it| &it.action.name))?;
        let choices = &self.behaviours[action].choices;
        let choice = choices.get(act.choice.unwrap_or(1).wrapping_sub(1));
        let mut with = (**choice.ok_or(format!("the choices are 1 to {}", choices.len()))?).clone();
        for (name, value) in act.with.unwrap_or_default() {
            position("parameter", &name, with.keys())?;
            with.insert(name.into(), value);
        }
        match act.user.unwrap_or(1) {
            user @ 1..=2 => {
                Ok(Step::Act(Act { user: user - 1, action, with: with.into(), is_stale: act.stale }))
            }
            _ => Err("the user is 1 or 2".into()),
        }
    }
}
