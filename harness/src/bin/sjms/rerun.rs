//! The command that repeats a run. It has no filter, output or consent, and no password.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use sjmsmdl::{Limits, mask, mask_text};

use crate::args::RunArgs;
use crate::config::Config;
use crate::live_args::{BrokerArgs, ExploreArgs, ProbeArgs};

/// `provider` is the masked name.
pub fn of_run(args: &RunArgs, config: &Config, provider: &str, limits: Limits) -> Vec<String> {
    Words::new("run", args.cases.directories.iter().map(|directory| directory.display()))
        .flag("--client", args.client.as_deref().map(mask_text))
        .flag("--service", args.service.as_deref().map(mask_text))
        .flag("--config", &config.given_as)
        .flag("--provider", args.provider.name.as_deref().map(|name| config.shown(name, provider)))
        .flag("--destination", &args.provider.destinations)
        .finish(args.timeout, limits, args.results.strict)
}

pub fn of_probe(args: &ProbeArgs, config: &Config, provider: &str, limits: Limits) -> Vec<String> {
    let (site, request) = (&args.site, &args.request);
    Words::new("probe", [mask(&site.address), request.request.to_string_lossy()])
        .flag("--service", &site.service)
        .flag("--port", &site.port)
        .flag("--operation", &request.operation)
        .flag("--action", &request.action)
        .flag("--soap", site.soap)
        .flag("--feature", &args.feature)
        .flag("--cases", args.cases.iter().map(AsRef::as_ref).map(Path::display))
        .broker(&site.broker, config, provider)
        .finish(request.timeout, limits, args.results.strict)
}

pub fn of_explore(args: &ExploreArgs, config: &Config, provider: &str, limits: Limits) -> Vec<String> {
    Words::new("explore", [args.model.display()]).broker(&args.broker, config, provider).finish(
        args.timeout,
        limits,
        args.strict,
    )
}

struct Words(Vec<String>);

impl Words {
    fn new(command: &str, arguments: impl IntoIterator<Item: Display>) -> Self {
        let arguments = arguments.into_iter().map(|argument| argument.to_string());
        Self(["sjms".into(), command.into()].into_iter().chain(arguments).collect())
    }

    /// Adds it once for each value.
    fn flag(mut self, name: &str, values: impl IntoIterator<Item: Display>) -> Self {
        self.0.extend(values.into_iter().flat_map(|value| [name.into(), value.to_string()]));
        self
    }

    fn broker(self, args: &BrokerArgs, config: &Config, provider: &str) -> Self {
        self.flag("--jndi", args.jndi.iter().map(|(name, destination)| format!("{name}={destination}")))
            .flag("--config", &config.given_as)
            .flag("--provider", args.provider.as_deref().map(|name| config.shown(name, provider)))
    }

    fn finish(self, timeout: Option<Duration>, limits: Limits, strict: bool) -> Vec<String> {
        let changed =
            |pick: fn(Limits) -> usize| Some(pick(limits)).filter(|limit| *limit != pick(Limits::DEFAULT));
        let Self(mut words) = self
            .flag("--timeout", timeout.map(|timeout| timeout.as_secs_f64()))
            .flag("--max-body", changed(|limits| limits.body))
            .flag("--max-depth", changed(|limits| limits.depth))
            .flag("--max-attributes", changed(|limits| limits.attributes))
            .flag("--max-parts", changed(|limits| limits.parts))
            .flag("--max-uri", changed(|limits| limits.uri));
        words.extend(strict.then(|| "--strict".into()));
        words
    }
}
