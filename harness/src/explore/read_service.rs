//! A service as a model writes it.

use std::time::Duration;

use serde::Deserialize;
use sjmsmdl::{JmsUri, Target, unknown_name};
use strum::VariantNames;
use toml::Spanned;

use super::model::{Home, Model, Service};
use super::step::Mischief;
use crate::toml_file::{Seconds, TomlFile, position};

const DELAY: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a service")]
pub struct WrittenService {
    address: Spanned<String>,
    adapter: Option<String>,
    kill: Option<String>,
    restore: Option<String>,
    behind: Option<Spanned<String>>,
    faults: Option<Vec<Spanned<String>>>,
    delay: Option<Seconds>,
    #[serde(default)]
    forgets: Vec<Spanned<String>>,
}

impl Model {
    pub(super) fn service_named(&self, name: &str) -> Result<usize, String> {
        position("service", name, self.services.iter().map(|service| &service.name))
    }

    pub(super) fn service(
        &self,
        name: &Spanned<String>,
        written: &WrittenService,
    ) -> Result<Service, String> {
        let file = &self.file;
        let folder =
            shlex::try_quote(&file.beside(".").to_string_lossy()).map(String::from).unwrap_or_default();
        let command = |text: &String| format!("cd -- {folder} || exit\n{text}");
        let behind = written.behind.as_ref().map(|address| target(address, file)).transpose()?;
        let target = target(&written.address, file)?;
        if self.services.iter().map(|other| &other.target).chain(&behind).any(|other| *other == target) {
            return Err(file.at(&written.address, "another service, or `behind`, has this address too"));
        }
        let home = match (&written.adapter, &written.kill, &written.restore, behind) {
            (Some(adapter), None, None, None) => Home::Hosted(command(adapter)),
            (None, Some(kill), Some(restore), behind) => {
                Home::Deployed { commands: Some((command(kill), command(restore))), behind }
            }
            (None, None, None, behind) => Home::Deployed { commands: None, behind },
            _ => {
                return Err(file.at(
                    name,
                    "a service has an adapter; or else it may have kill with restore, and behind",
                ));
            }
        };
        let has_a_switch = !matches!(home, Home::Deployed { commands: None, .. });
        let (mut can_be_killed, mut mischiefs) = (written.faults.is_none() && has_a_switch, Vec::new());
        for fault in written.faults.iter().flatten() {
            match (fault.get_ref().as_str(), fault.get_ref().parse()) {
                ("kill", _) if has_a_switch => can_be_killed = true,
                ("kill", _) => return Err(file.at(fault, "give the service commands in kill and restore")),
                (_, Ok(mischief)) => mischiefs.extend(Some(mischief).filter(|it| !mischiefs.contains(it))),
                (other, Err(_)) => {
                    let known = [&["kill"], Mischief::VARIANTS].concat();
                    return Err(file.at(fault, unknown_name("fault", other, &known)));
                }
            }
        }
        Ok(Service {
            name: name.get_ref().clone(),
            address: written.address.get_ref().clone(),
            target,
            home,
            can_be_killed,
            mischiefs,
            delay: written.delay.map_or(DELAY, |seconds| seconds.0),
            forgets: written
                .forgets
                .iter()
                .map(|name| self.variable(name, file))
                .collect::<Result<_, _>>()?,
        })
    }
}

fn target(address: &Spanned<String>, file: &TomlFile) -> Result<Target, String> {
    let uri: JmsUri = address
        .get_ref()
        .parse()
        .map_err(|cause| file.at(address, format!("this is no jms: URI: {cause}")))?;
    uri.target().ok_or_else(|| file.at(address, "the address has none of the variants jndi, queue and topic"))
}
