//! A model as it is written, and all that can be wrong with it short of a search.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use sjmsmdl::{Limits, unknown_name};
use toml::Spanned;

use super::datum::{Datum, Variables};
use super::model::{Behaviour, Formula, Model, Role};
use super::named;
use super::read_service::WrittenService;
use crate::action::{self, Action, Expression};
use crate::toml_file::{Seconds, TomlFile, in_order, position};

const KEYS: [&str; 7] = ["parameters", "when", "bound", "effect", "uses", "observer", "setup"];
const BUILT_IN: [&str; 4] = ["services", "user", "unique", "before"];
const MOST_CHOICES: usize = 10_000;
const SETTLE: Duration = Duration::from_millis(500);

type Table<T> = BTreeMap<Spanned<String>, T>;
type Names = Vec<Spanned<String>>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
struct Written {
    timeout: Option<Seconds>,
    most_faults: Option<usize>,
    settle: Option<Seconds>,
    #[serde(rename = "namespaces")]
    _namespaces: IgnoredAny,
    variables: Table<Datum>,
    shared: Table<Datum>,
    services: Table<WrittenService>,
    actions: Table<Meaning>,
    scenarios: named::Written,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an action")]
struct Meaning {
    parameters: Table<Vec<Datum>>,
    when: Option<Spanned<String>>,
    bound: Option<Spanned<String>>,
    effect: Table<Spanned<Value>>,
    uses: Names,
    observer: bool,
    setup: bool,
}

impl Model {
    /// Reads a model with the files that it names. The error has the file and line.
    pub fn read(path: &Path, limits: Limits) -> Result<Self, String> {
        let file = TomlFile::open(path, &limits)?;
        let written: Written = file.read()?;
        let (names, actions) = action::read_all(&file, &KEYS, limits)?;
        let taken = Vec::from_iter(actions.iter().flat_map(Action::taken_names).map(String::from));
        let plain = |table: &Table<Datum>| {
            Variables::new(
                table.iter().map(|(name, value)| (name.get_ref().as_str().into(), value.clone())).collect(),
            )
        };
        let mut model = Self {
            timeout: written.timeout.map(|seconds| seconds.0),
            variables: plain(&written.variables),
            shared: plain(&written.shared),
            behaviours: Vec::new(),
            services: Vec::new(),
            most_faults: written.most_faults.unwrap_or(1),
            settle: written.settle.map_or(SETTLE, |seconds| seconds.0),
            scenarios: written.scenarios,
            file,
        };
        let parameters = written.actions.values().flat_map(|meaning| meaning.parameters.keys());
        for name in written.variables.keys().chain(written.shared.keys()).chain(parameters) {
            let has = |other: &str| other == name.get_ref();
            let is_a_parameter =
                !written.variables.keys().chain(written.shared.keys()).any(|it| it.span() == name.span());
            let others = model.variable_names().chain(taken.iter().map(String::as_str)).chain(BUILT_IN);
            if others.filter(|other| has(other)).count() + usize::from(is_a_parameter) > 1 {
                return Err(model
                    .file
                    .at(name, format!("{} is the name of something else too", name.get_ref())));
            }
        }
        let services = in_order(written.services);
        for (name, service) in &services {
            let service = model.service(name, service)?;
            model.services.push(service);
        }
        for (name, action) in names.into_iter().zip(actions) {
            let behaviour = model.behaviour(&written.actions[&name], name, action, &taken)?;
            model.behaviours.push(behaviour);
        }
        for (index, ((name, _), service)) in services.iter().zip(&model.services).enumerate() {
            let is_idle = |mischief: &&_| {
                !model.in_role(Role::Step).any(|(_, it)| it.suffers(**mischief, index, service))
            };
            if let Some(mischief) = service.mischiefs.iter().find(is_idle) {
                let cause = "no action uses this service, or it is deployed and has no `behind`";
                return Err(model.file.at(name, format!("{mischief} would strike no message: {cause}")));
            }
        }
        if let Some((_, unseen)) =
            model.in_role(Role::Step).find(|(_, behaviour)| behaviour.action.is_one_way)
            && model.in_role(Role::Observer).next().is_none()
        {
            return Err(model
                .file
                .at(&unseen.name, "a one-way action needs an observer, or it could not fail"));
        }
        match written.shared.keys().next() {
            _ if model.in_role(Role::Step).next().is_none() => {
                Err(model.file.about("it has no action that is a step"))
            }
            Some(name) if model.in_role(Role::Setup).next().is_none() => Err(model
                .file
                .at(name, "a shared variable needs an action with setup = true, which resets it")),
            _ => Ok(model),
        }
    }

    pub(super) fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.variables.keys().chain(self.shared.keys()).map(|name| &**name)
    }

    pub(super) fn variable(&self, name: &Spanned<String>, file: &TomlFile) -> Result<String, String> {
        let found = position("variable", name.get_ref(), self.variable_names());
        found.map(|_| name.get_ref().clone()).map_err(|cause| file.at(name, cause))
    }

    /// An expression over the variables, the services and these others.
    pub(super) fn formula(&self, text: &str, place: String, others: &[&str]) -> Result<Formula, String> {
        let expression = Expression::new(text).and_then(|it| self.knows(it.names(), others).map(|()| it));
        Ok(Formula { expression: expression.map_err(|cause| format!("{place}: {cause}"))?, place })
    }

    fn knows(&self, paths: impl IntoIterator<Item = String>, others: &[&str]) -> Result<(), String> {
        let known = [&Vec::from_iter(self.variable_names())[..], others, &BUILT_IN[..1]].concat();
        paths.into_iter().try_for_each(|path| match path.split('.').next().unwrap_or_default() {
            "services" => path.split('.').nth(1).map_or(Ok(()), |name| self.service_named(name).map(drop)),
            name if known.contains(&name) => Ok(()),
            name => Err(unknown_name("name", name, &known)),
        })
    }

    fn behaviour(
        &self,
        meaning: &Meaning,
        name: Spanned<String>,
        action: Action,
        taken: &[String],
    ) -> Result<Behaviour, String> {
        let (file, parameters) =
            (&self.file, Vec::from_iter(meaning.parameters.keys().map(|it| it.get_ref().as_str())));
        let known =
            [&parameters[..], &Vec::from_iter(taken.iter().map(String::as_str)), &BUILT_IN[1..]].concat();
        (self.knows(action.names(), &known))
            .map_err(|cause| file.at(&name, format!("{}: {cause}", name.get_ref())))?;
        let role = match (meaning.observer, meaning.setup) {
            (false, false) => Role::Step,
            (true, false) if meaning.effect.is_empty() && !action.is_one_way => Role::Observer,
            (false, true) if meaning.effect.is_empty() => Role::Setup,
            _ => {
                return Err(file.at(
                    &name,
                    "an observer or a setup is not both, and has no effect; an observer has a reply",
                ));
            }
        };
        let condition = |key, text: &Option<Spanned<String>>| {
            text.as_ref()
                .map(|text| self.formula(text.get_ref(), file.at(text, key), &parameters))
                .transpose()
        };
        let change = |(variable, value): (&Spanned<String>, &Spanned<Value>)| {
            let text = value.get_ref().as_str().map_or_else(|| value.get_ref().to_string(), String::from);
            let place = file.at(value, format!("the effect on {}", variable.get_ref()));
            Ok::<_, String>((self.variable(variable, file)?, self.formula(&text, place, &parameters)?))
        };
        let service =
            |name: &Spanned<String>| self.service_named(name.get_ref()).map_err(|cause| file.at(name, cause));
        Ok(Behaviour {
            role,
            choices: choices(&meaning.parameters, file)?,
            when: condition("when", &meaning.when)?,
            bound: condition("bound", &meaning.bound)?,
            effect: meaning.effect.iter().map(change).collect::<Result<_, _>>()?,
            at: self.services.iter().position(|service| service.target == action.prepared.to),
            uses: meaning.uses.iter().map(service).collect::<Result<_, _>>()?,
            action,
            name,
        })
    }
}

fn choices(parameters: &Table<Vec<Datum>>, file: &TomlFile) -> Result<Vec<Variables>, String> {
    let mut choices = vec![BTreeMap::new()];
    for (name, values) in parameters {
        if !(1..=MOST_CHOICES).contains(&(choices.len() * values.len())) {
            return Err(
                file.at(name, format!("an action has from 1 to {MOST_CHOICES} combinations of values"))
            );
        }
        let extended = |choice: &BTreeMap<_, _>, value: &Datum| {
            choice.clone().into_iter().chain([(name.get_ref().as_str().into(), value.clone())]).collect()
        };
        choices =
            choices.iter().flat_map(|choice| values.iter().map(|value| extended(choice, value))).collect();
    }
    Ok(choices.into_iter().map(Variables::new).collect())
}
