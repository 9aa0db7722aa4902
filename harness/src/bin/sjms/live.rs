//! What `call`, `probe` and `serve` make of the arguments that they share.

use std::path::Path;
use std::time::Duration;

use sjms::Call;
use sjms::files::read_body;
use sjms::live::{Archive, Exchange, LiveError, Site};
use sjms::wsdl::{Operation, Port, Selection};
use sjmsmdl::binding::setting;
use sjmsmdl::{Dialect, Limits, MessageParser, Origin, Payload};

use crate::config::Config;
use crate::live_args::{RequestArgs, SiteArgs};
use crate::output::complain;
use crate::{Error, Exit};

pub fn site(
    args: &SiteArgs,
    timeout: Option<Duration>,
    config: &Config,
    limits: Limits,
) -> Result<Site, Error> {
    let choice = config.choice(args.provider.as_deref());
    let provider = config.provider(choice, limits)?;
    if provider.name() == "null" {
        return Err(
            "name the broker with --provider, or in sjms.toml; a jndiURL in an address is never connected to"
                .into(),
        );
    }
    let jndi = config.jndi(choice).into_iter().chain(args.jndi.clone()).collect();
    Ok(Site {
        provider,
        jndi,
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

/// The operations of the one port that is meant. `None` if the address is a URI.
pub fn operations(
    args: &SiteArgs,
    operation: Option<&String>,
    limits: &Limits,
) -> Result<Option<Vec<Operation>>, Error> {
    let selection =
        Selection { service: args.service.clone(), port: args.port.clone(), operation: operation.cloned() };
    if args.address.get(..4).is_some_and(|scheme| scheme.eq_ignore_ascii_case("jms:")) {
        return match Dialect::of_uri(&args.address) {
            Some(dialect) => {
                Err(format!("the address is in a dialect, {dialect}; `sjms check uri` says more").into())
            }
            None if selection != Selection::default() => {
                Err("--service, --port and --operation go with a WSDL, not with a URI".into())
            }
            None => Ok(None),
        };
    }
    let (wsdl, report) = crate::wsdl::read(Path::new(&args.address), limits)?;
    if let Some(error) = report.first_error() {
        return Err(format!("the WSDL is wrong, as `sjms check wsdl` shows: {}", error.message).into());
    }
    let found = wsdl.operations(&selection)?;
    let mut ports =
        Vec::from_iter(found.iter().map(|Operation { port: Port { service, name, .. }, .. }| {
            format!("--service {service} --port {name}")
        }));
    ports.dedup();
    match &ports[..] {
        [] => Err(
            "the WSDL has no such operation at a SOAP/JMS port; `sjms describe wsdl` shows those that it has"
                .into(),
        ),
        [_] => Ok(Some(found)),
        _ => Err(format!("the WSDL has several SOAP/JMS ports; give one of: {}", ports.join(", ")).into()),
    }
}

pub fn call(site: &SiteArgs, args: &RequestArgs, limits: &Limits) -> Result<Call, Error> {
    let (mut call, mut version) = (Call::default(), site.soap);
    call.address.clone_from(&site.address);
    match operations(site, args.operation.as_ref(), limits)?.as_deref() {
        None => {}
        Some([Operation { port, one_way }]) => {
            (call.address, call.one_way, version) =
                (port.address.clone().unwrap_or_default(), *one_way, Some(port.version));
            for given in port.settings.iter().filter(|given| given.from != Origin::Uri) {
                call.settings.set(&given.name, &given.value)?;
            }
        }
        Some(several) => {
            return Err(
                format!("the port has {} operations; name one with --operation", several.len()).into()
            );
        }
    }
    if let Some(action) = &args.action {
        call.settings.set(setting::SOAP_ACTION, action)?;
    }
    let read = Payload::read(&read_body(&args.request, limits)?, version.unwrap_or_default(), limits);
    (call.payload, call.version) = read.map_err(|cause| format!("{}: {cause}", args.request.display()))?;
    match version.into_iter().chain(site.soap).find(|version| *version != call.version) {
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
