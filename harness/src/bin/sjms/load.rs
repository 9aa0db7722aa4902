//! `load`.

use sjms::files::prepare_folder;
use sjms::load::{LoadResult, Options, Plan, Progress};
use sjmsmdl::Limits;

use crate::args::RenderingArgs;
use crate::config::Config;
use crate::live_args::LoadArgs;
use crate::outputs::{Outputs, unwritable};
use crate::progress::{interruption, progress_bar};
use crate::{Error, Exit, live};

pub fn load(args: &LoadArgs, config: &Config, limits: Limits) -> Result<Exit, Error> {
    let outputs =
        Outputs::check::<LoadResult>(RenderingArgs { format: args.format, verbose: false }, &args.output)?;
    let plan = Plan::read(&args.plan, limits)?;
    let site = if plan.stand_in.is_some() { live::any_site } else { live::site };
    let site = site(&args.broker, args.timeout.or(plan.timeout), config, limits)?;
    if plan.has_burst() {
        prepare_folder(&args.save).map_err(|error| unwritable(&args.save, &error))?;
    }

    let bar = progress_bar("s");
    bar.set_length(plan.length().as_secs());
    args.start_at.inspect(|time| bar.set_message(format!("waiting for {time}")));
    let watch = |Progress { stage, shape, elapsed, sent, failed, ok_per_second, p99 }| {
        let p99 = p99.map(|p99| format!(", p99 {p99:.1} ms")).unwrap_or_default();
        bar.set_position(elapsed.as_secs());
        bar.set_message(format!(
            "stage {stage}, {shape}: {ok_per_second:.0} ok/s{p99}; {sent} sent, {failed} failed"
        ));
    };
    let options = Options { start_at: args.start_at, save: args.save.clone(), strict: args.strict };
    let result = site.load(plan, &options, watch, interruption());
    bar.finish_and_clear();
    outputs.deliver(&result?)
}
