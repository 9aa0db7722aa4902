//! `sjms.toml`, and what it makes of the flags that override it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use sjms::jms::{Destination, Provider};
use sjms::toml_file::{Seconds, TomlFile};
use sjms::{Listed, Suite, provider_named};
use sjmsmdl::{Limits, unknown_name};

use crate::Error;
use crate::args::ProviderArgs;

const FILE: &str = "sjms.toml";
const KEYS: [&str; 5] = ["provider", "timeout", "providers", "adapters", "jndi"];
const PROVIDER_KEYS: [&str; 5] = ["url", "password-env", "destinations", "timeout", "jndi"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Config {
    /// The value of `--config`.
    #[serde(skip)]
    pub given_as: Option<String>,
    provider: Option<String>,
    timeout: Option<Seconds>,
    providers: BTreeMap<String, Named>,
    adapters: BTreeMap<String, String>,
    jndi: BTreeMap<String, Destination>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", expecting = "a table with a url")]
struct Named {
    url: String,
    password_env: Option<String>,
    #[serde(default)]
    destinations: Vec<String>,
    timeout: Option<Seconds>,
    #[serde(default)]
    jndi: BTreeMap<String, Destination>,
}

impl Config {
    /// With no file given or found, it is empty.
    pub fn load(given: Option<&Path>) -> Result<Self, Error> {
        let Some(path) = given.or(Some(Path::new(FILE)).filter(|path| path.exists())) else {
            return Ok(Self::default());
        };
        let bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
        let file = TomlFile::new(path, &bytes)?;
        Self::check_keys(&file.read()?).map_err(|cause| file.about(cause))?;
        Ok(Self { given_as: given.map(|path| path.display().to_string()), ..file.read()? })
    }

    fn check_keys(table: &toml::Table) -> Result<(), String> {
        let providers =
            table.get("providers").and_then(toml::Value::as_table).into_iter().flat_map(toml::Table::values);
        for (table, known) in [(table, KEYS)]
            .into_iter()
            .chain(providers.filter_map(|named| Some((named.as_table()?, PROVIDER_KEYS))))
        {
            match table.keys().find(|key| !known.contains(&key.as_str())) {
                Some(key) if key == "password" => {
                    return Err("a password does not belong here; name its variable in password-env".into());
                }
                Some(key) => return Err(unknown_name("key", key, &known)),
                None => {}
            }
        }
        // A line that is added at the end of the file falls into its last table.
        let free =
            ["adapters", "jndi"].into_iter().filter_map(|name| Some((name, table.get(name)?.as_table()?)));
        for (name, table) in free {
            if let Some(key) = ["provider", "timeout"].into_iter().find(|key| table.contains_key(*key)) {
                return Err(format!("{key} stands in [{name}]; move it above the first table"));
            }
        }
        Ok(())
    }

    /// The one that is asked for, or else the file's own choice.
    pub fn choice<'a>(&'a self, flag: Option<&'a str>) -> &'a str {
        flag.or(self.provider.as_deref()).unwrap_or("null")
    }

    pub fn provider(&self, choice: &str, limits: Limits) -> Result<Arc<dyn Provider>, Error> {
        let named = self.providers.get(choice);
        if named.is_none()
            && !self.providers.is_empty()
            && !choice.contains(':')
            && !choice.eq_ignore_ascii_case("null")
        {
            return Err(unknown_name(
                "provider",
                choice,
                &Vec::from_iter(self.providers.keys().map(String::as_str)),
            )
            .into());
        }
        let url = named.map_or(choice, |named| &named.url);
        let password =
            match named.and_then(|named| named.password_env.as_ref()) {
                Some(_) if url.starts_with("exec:") => {
                    return Err("password-env is for a URL; an adapter reads its own environment".into());
                }
                Some(name) => Some(std::env::var(name).map_err(|_| {
                    format!("the provider {choice} needs the variable {name}, which is not set")
                })?),
                None => std::env::var("SJMS_PASSWORD").ok(),
            };
        Ok(provider_named(url, password, limits)?)
    }

    /// The same, held to its list of destinations if it has one.
    pub fn listed_provider(&self, args: &ProviderArgs, limits: Limits) -> Result<Arc<dyn Provider>, Error> {
        let choice = self.choice(args.name.as_deref());
        let provider = self.provider(choice, limits)?;
        let lists = [Some(&args.destinations), self.providers.get(choice).map(|named| &named.destinations)];
        Ok(match lists.into_iter().flatten().find(|list| !list.is_empty()) {
            Some(list) => Arc::new(Listed::new(provider, list.clone())),
            None => provider,
        })
    }

    /// How to write a provider in a command, given its `masked` name.
    pub fn shown(&self, choice: &str, masked: &str) -> String {
        if self.providers.contains_key(choice) { choice } else { masked }.into()
    }

    pub fn adapter<'a>(&'a self, name_or_command: &'a str) -> &'a str {
        self.adapters.get(name_or_command).map_or(name_or_command, String::as_str)
    }

    pub fn timeout(&self, flag: Option<Duration>, provider: Option<&str>) -> Duration {
        let own = self.providers.get(self.choice(provider)).and_then(|named| named.timeout);
        flag.or(own.or(self.timeout).map(|seconds| seconds.0)).unwrap_or(Suite::DEFAULT_TIMEOUT)
    }

    /// The provider's own names win.
    pub fn jndi(&self, choice: &str) -> BTreeMap<String, Destination> {
        self.jndi
            .clone()
            .into_iter()
            .chain(self.providers.get(choice).into_iter().flat_map(|named| named.jndi.clone()))
            .collect()
    }
}
