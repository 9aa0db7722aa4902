//! `run`.

use sjms::Suite;
use sjmsmdl::Limits;

use crate::args::RunArgs;
use crate::config::Config;
use crate::output::complain;
use crate::progress::run_showing_progress;
use crate::results::Results;
use crate::{Error, Exit, corpus};

pub fn run(args: &RunArgs, config: &Config, limits: Limits) -> Result<Exit, Error> {
    let corpus = corpus::whole(&args.cases)?;
    let results = Results::prepare(&args.results, &corpus)?;
    let provider = config.listed_provider(&args.provider, limits)?;
    let mut suite = Suite::new().provider(provider).corpus(corpus::filtered(corpus.clone(), &args.cases)?);
    if let Some(name) = &args.client {
        suite = suite.client_adapter(config.adapter(name));
    }
    if let Some(name) = &args.service {
        suite = suite.service_adapter(config.adapter(name));
    }
    let result = run_showing_progress(
        suite.limits(limits).timeout(config.timeout(args.timeout, args.provider.name.as_deref())),
    );
    if result.cases.is_empty() && !result.interrupted && (args.client.is_some() || args.service.is_some()) {
        complain("no case that was chosen has a part for the party under test");
    }
    let command = crate::rerun::of_run(args, config, &result.provider, limits);
    results.conclude(result, command, &args.cases.filter)
}
