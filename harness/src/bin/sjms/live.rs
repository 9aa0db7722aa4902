//! What the commands for live services make of the arguments that they share.

use std::path::Path;
use std::time::Duration;

use sjms::Call;
use sjms::files::read_body;
use sjms::live::{Address, Archive, Exchange, LiveError, Site};
use sjms::wsdl::Selection;
use sjmsmdl::{Limits, MessageParser, Payload};

use crate::config::Config;
use crate::live_args::{BrokerArgs, RequestArgs, SiteArgs};
use crate::output::complain;
use crate::{Error, Exit};

/// The site of a deployed service, which the null provider cannot have.
pub fn site(
    args: &BrokerArgs,
    timeout: Option<Duration>,
    config: &Config,
    limits: Limits,
) -> Result<Site, Error> {
    let site = any_site(args, timeout, config, limits)?;
    if site.provider.name() == "null" {
        return Err(
            "name the broker with --provider, or in sjms.toml; a jndiURL in an address is never connected to"
                .into(),
        );
    }
    Ok(site)
}

pub fn any_site(
    args: &BrokerArgs,
    timeout: Option<Duration>,
    config: &Config,
    limits: Limits,
) -> Result<Site, Error> {
    let choice = config.choice(args.provider.as_deref());
    Ok(Site {
        provider: config.provider(choice, limits)?,
        jndi: config.jndi(choice).into_iter().chain(args.jndi.clone()).collect(),
        timeout: config.timeout(timeout, Some(choice)),
        parser: MessageParser { limits },
    })
}

/// A broker that fails gives no verdict, and is no fault of the user's.
pub fn failed(error: LiveError) -> Result<Exit, Error> {
    match error {
        LiveError::Usage(cause) => Err(cause.into()),
        LiveError::Provider(cause) => {
            complain(&cause.to_string());
            Ok(Exit::NoVerdict)
        }
    }
}

pub fn address(args: &SiteArgs, request: Option<&RequestArgs>) -> Address {
    let operation = request.and_then(|request| request.operation.clone());
    Address {
        text: args.address.clone(),
        selection: Selection { service: args.service.clone(), port: args.port.clone(), operation },
        soap: args.soap,
        action: request.and_then(|request| request.action.clone()),
        lead: "--",
    }
}

pub fn call(site: &SiteArgs, args: &RequestArgs, limits: &Limits) -> Result<Call, Error> {
    let (mut call, version) = address(site, Some(args)).call(limits)?;
    let read = Payload::read(&read_body(&args.request, limits)?, version.unwrap_or_default(), limits);
    (call.payload, call.version) = read.map_err(|cause| format!("{}: {cause}", args.request.display()))?;
    match version.filter(|version| *version != call.version) {
        Some(other) => {
            Err(format!("the request is in SOAP {}, but the WSDL or --soap says {other}", call.version)
                .into())
        }
        None => Ok(call),
    }
}

pub fn archive(args: &SiteArgs, site: &Site) -> Result<Option<Archive>, Error> {
    let create = |path: &Path| {
        Archive::create(path, site.parser)
            .map_err(|error| format!("cannot write to {}: {error}", path.display()))
    };
    Ok(args.save.as_deref().map(create).transpose()?)
}

pub fn save(archive: Option<&Archive>, name: &str, exchange: &Exchange) -> Result<(), Error> {
    let saved = archive.map(|archive| archive.save(name, exchange)).transpose();
    saved.map(drop).map_err(|error| format!("cannot save the case {name}: {error}").into())
}
