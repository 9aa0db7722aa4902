//! What a model holds, once it is read.

use std::time::Duration;

use serde_json::Value;
use sjmsmdl::Target;
use toml::Spanned;

use super::datum::Variables;
use super::named;
use super::step::Mischief;
use crate::action::{Action, Expression, Values};
use crate::toml_file::TomlFile;

/// Variables, actions on them, and the services that do the actions.
pub struct Model {
    pub(super) file: TomlFile,
    /// How long a reply may take, if the model says.
    pub timeout: Option<Duration>,
    /// Those that each user has, as they are at the start.
    pub(super) variables: Variables,
    pub(super) shared: Variables,
    pub(super) behaviours: Vec<Behaviour>,
    pub(super) services: Vec<Service>,
    /// How many services may be other than up.
    pub(super) most_faults: usize,
    /// How long a one-way request gets to do what it must not.
    pub(super) settle: Duration,
    pub(super) scenarios: named::Written,
}

/// An action, with its meaning.
pub struct Behaviour {
    pub action: Action,
    pub name: Spanned<String>,
    pub role: Role,
    /// Each combination of its parameters' values.
    pub choices: Vec<Variables>,
    pub when: Option<Formula>,
    pub bound: Option<Formula>,
    pub effect: Vec<(String, Formula)>,
    /// The service at its address.
    pub at: Option<usize>,
    /// Those which that one calls for it.
    pub uses: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Step,
    /// Sent after each step, to see the state.
    Observer,
    /// Sent for each user before the first step.
    Setup,
}

pub struct Service {
    pub name: String,
    pub address: String,
    pub target: Target,
    pub home: Home,
    pub can_be_killed: bool,
    pub mischiefs: Vec<Mischief>,
    pub delay: Duration,
    /// The variables that go back to their first values when it is killed.
    pub forgets: Vec<String>,
}

/// Who runs a service. The commands begin in the model's folder.
pub enum Home {
    /// We do, as an adapter with this command.
    Hosted(String),
    Deployed {
        /// The commands to kill and restore it.
        commands: Option<(String, String)>,
        /// Where it listens, if we stand at its address and pass each request on.
        behind: Option<Target>,
    },
}

/// An expression, with the start of any complaint about it.
pub struct Formula {
    pub expression: Expression,
    pub place: String,
}

impl Formula {
    pub fn value(&self, values: &Values) -> Result<Value, String> {
        self.expression.evaluate(values).map_err(|cause| format!("{}: {cause}", self.place))
    }

    pub fn holds(&self, values: &Values) -> Result<bool, String> {
        self.value(values)?.as_bool().ok_or_else(|| format!("{}: it must give true or false", self.place))
    }
}

impl Behaviour {
    /// Whether this mischief at that service would strike a message of the action.
    pub fn suffers(&self, mischief: Mischief, index: usize, service: &Service) -> bool {
        let is_in_our_hands = !matches!(service.home, Home::Deployed { behind: None, .. });
        // To lose our own request would test nothing. And with no reply, we cannot tell when an action is over.
        (self.at == Some(index) && mischief != Mischief::Lose)
            || (self.uses.contains(&index) && is_in_our_hands && !self.action.is_one_way)
    }
}

impl Model {
    /// What is not run by sjms, and so rules the null provider out, if anything is.
    pub fn first_deployed(&self) -> Option<String> {
        let unlisted = self.behaviours.iter().find(|behaviour| behaviour.at.is_none());
        let deployed = self.services.iter().find(|service| !matches!(service.home, Home::Hosted(_)));
        (unlisted.map(|it| {
            self.file.at(&it.name, format!("no service of the model has the address of {}", it.action.name))
        }))
        .or(deployed.map(|service| self.file.about(format!("the service {} has no adapter", service.name))))
    }

    pub(super) fn in_role(&self, role: Role) -> impl Iterator<Item = (usize, &Behaviour)> {
        self.behaviours.iter().enumerate().filter(move |(_, behaviour)| behaviour.role == role)
    }
}
