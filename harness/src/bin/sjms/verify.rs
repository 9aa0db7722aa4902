//! `verify`.

use sjms::verify::{Fault, Switch, Verification};
use sjmsmdl::Limits;

use crate::args::{Format, Part, VerifyArgs};
use crate::config::Config;
use crate::output::{print, print_json};
use crate::progress::{interruption, progress_bar};
use crate::{Error, Exit};

pub fn verify(args: &VerifyArgs, config: &Config, limits: Limits) -> Result<Exit, Error> {
    if args.only == Some(Part::Fidelity)
        && (args.kill.is_some() || args.faults.iter().flatten().any(Option::is_some))
    {
        return Err("faults are injected only in the part delivery, which --only fidelity leaves out".into());
    }
    let timeout = config.timeout(args.timeout, args.provider.name.as_deref());
    let messages = if args.only == Some(Part::Fidelity) { 0 } else { args.messages };
    let mut verification = Verification::new(config.listed_provider(&args.provider, limits)?)
        .seed(args.seed)
        .fidelity(args.only != Some(Part::Delivery))
        .messages(messages)
        .timeout(timeout)
        .stop_when(interruption());
    if let Some(faults) = &args.faults {
        if faults.contains(&Some(Fault::Kill)) != args.kill.is_some() {
            return Err("the fault kill goes with --kill and --restore".into());
        }
        verification = verification.faults(Vec::from_iter(faults.iter().flatten().copied()));
    }
    if let (Some(kill), Some(restore)) = (&args.kill, &args.restore) {
        verification = verification.switch(Switch::commands(kill.clone(), restore.clone(), timeout));
    }

    let progress = progress_bar("messages");
    let mut result = verification.run_with(|part, done| {
        progress.set_length(if part == "delivery" { messages } else { done });
        progress.set_position(done);
        progress.set_message(part.to_owned());
    });
    progress.finish_and_clear();

    // The report must not be lost to a folder that cannot be written.
    let saved = result.save_cases(&args.save);
    match args.format {
        Format::Json => print_json(&result)?,
        Format::Text => print(&sjms::report::verified(&result))?,
    }
    saved.map_err(|error| format!("cannot save a case in {}: {error}", args.save.display()))?;
    Ok(result.conforms().into())
}
