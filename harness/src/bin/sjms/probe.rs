//! `probe`.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use sjms::Suite;
use sjms::live::{Probe, Site};
use sjms::report::{counted, printable};
use sjmsmdl::Limits;

use crate::args::CaseArgs;
use crate::config::Config;
use crate::live_args::ProbeArgs;
use crate::progress::run_showing_progress;
use crate::results::Results;
use crate::{Error, Exit, corpus, live};

pub fn probe(args: &ProbeArgs, config: &Config, limits: Limits) -> Result<Exit, Error> {
    let cases = CaseArgs { directories: args.cases.clone(), filter: args.filter.clone() };
    let whole = corpus::whole(&cases)?;
    let (results, corpus) =
        (Results::prepare(&args.results, &whole)?, corpus::filtered(whole.clone(), &cases)?);
    let call = live::call(&args.site, &args.request, &limits)?;
    let site = live::site(&args.site.broker, args.request.timeout, config, limits)?;
    let probe = match site.probe(call, &corpus, &args.feature) {
        Ok(probe) => Arc::new(probe),
        Err(error) => return live::failed(error),
    };
    if probe.messages() > 0 {
        ask(&probe, &site, args.yes)?;
    }
    let archive = live::archive(&args.site, &site)?;
    let result = run_showing_progress(Suite::new().corpus(corpus).deployed(probe.clone()));
    let exit = results.conclude(
        result,
        crate::rerun::of_probe(args, config, &site.provider.name(), limits),
        &args.filter,
    );
    probe.exchanges().iter().try_for_each(|(id, exchange)| live::save(archive.as_ref(), id, exchange))?;
    exit
}

/// Shows what will be sent and where, on standard error, and fails unless the user agrees.
fn ask(probe: &Probe, site: &Site, has_agreed: bool) -> Result<(), Error> {
    let cases = String::from_iter(probe.cases().map(|case| format!("  {:48} {}\n", case.id, case.title)));
    let details = format!(
        "The cases:\n{cases}\nYour request:\n{}\n",
        sjms::report::message(&probe.request, &site.parser)
    );
    let summary = format!(
        "The probe sends {} for {} to {} at {}.\nMany are malformed on purpose, and any may really execute your operation.\n",
        counted(probe.messages(), "message"),
        counted(probe.cases().count(), "case"),
        probe.to,
        site.provider.name()
    );
    let shown =
        if has_agreed { summary } else { anstream::adapter::strip_str(&details).to_string() + &summary };
    write!(io::stderr(), "{}", printable(&sjmsmdl::mask_text(&shown)))?;
    if has_agreed {
        return Ok(());
    }
    if !io::stdin().is_terminal() {
        return Err("nothing was sent: there is no terminal to ask at, so give --yes".into());
    }
    write!(io::stderr(), "Send them? [y/N] ")?;
    let answer = io::stdin().lines().next().transpose()?.unwrap_or_default();
    match answer.trim().to_ascii_lowercase().as_str() {
        "y" | "yes" => Ok(()),
        _ => Err("nothing was sent".into()),
    }
}
