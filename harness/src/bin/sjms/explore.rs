//! `explore`.

use sjms::explore::{ExploreResult, Generation, Model, Options};
use sjms::report::printable;
use sjmsmdl::Limits;

use crate::config::Config;
use crate::live_args::ExploreArgs;
use crate::output::print;
use crate::outputs::Outputs;
use crate::progress::{interruption, progress_bar};
use crate::{Error, Exit, live, rerun};

pub fn explore(args: &ExploreArgs, config: &Config, limits: Limits) -> Result<Exit, Error> {
    let outputs = Outputs::check::<ExploreResult>(args.rendering, &args.output)?;
    let scenarios = Model::read(&args.model, limits)?.generate(&Generation {
        seed: args.seed,
        most_transitions: args.max_transitions,
        sample: args.sample.map(|walks| walks as usize),
        replay: args.replay.clone(),
    })?;
    if args.list {
        let lines = scenarios.list().map(|(name, steps)| format!("{name}: {}\n", steps.join(", ")));
        return print(&printable(&String::from_iter(lines))).map(|()| Exit::Conforms);
    }
    let timeout = args.timeout.or(scenarios.model.timeout);
    let site = match scenarios.model.first_deployed() {
        Some(reason) => live::site(&args.broker, timeout, config, limits)
            .map_err(|error| format!("{error} ({reason})"))?,
        None => live::any_site(&args.broker, timeout, config, limits)?,
    };
    let options = Options {
        most_failures: args.max_failures as usize,
        save: args.save.clone(),
        command: rerun::of_explore(args, config, &site.provider.name(), limits),
        strict: args.strict,
    };

    let bar = progress_bar("scenarios");
    bar.set_length(scenarios.list().len() as u64);
    let watch = |so_far: &ExploreResult| {
        bar.inc(1);
        if !so_far.failures.is_empty() {
            bar.set_message(format!("{} failed", so_far.failed()));
        }
    };
    let result = site.explore(&scenarios, &options, watch, interruption());
    bar.finish_and_clear();
    outputs.deliver(&result?)
}
