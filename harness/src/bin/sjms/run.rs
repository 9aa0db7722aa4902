//! `run`.

use indicatif::{ProgressBar, ProgressStyle};
use sjms::{Event, RunResult, Suite, Verdict};
use sjmsmdl::Limits;
use tokio::signal::unix::{SignalKind, signal};

use crate::args::RunArgs;
use crate::config::Config;
use crate::results::Results;
use crate::{Error, Exit, complain, input};

pub fn run(args: &RunArgs, config: &Config, limits: Limits) -> Result<Exit, Error> {
    let corpus = input::whole_corpus(&args.cases)?;
    let results = Results::prepare(&args.results, &corpus)?;
    let provider = config.listed_provider(&args.provider, limits)?;
    let mut suite = Suite::new().provider(provider).corpus(input::filtered(corpus.clone(), &args.cases)?);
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
    let command = command(args, config, &result.provider, limits);
    results.conclude(result, command, &args.cases.filter)
}

/// Ctrl-C, or the signal with which CI systems cancel a job.
pub async fn interruption() {
    let received = async |kind| match signal(kind) {
        Ok(mut stream) => _ = stream.recv().await,
        Err(_) => std::future::pending().await,
    };
    tokio::select! {
        () = received(SignalKind::interrupt()) => {}
        () = received(SignalKind::terminate()) => {}
    }
}

pub fn run_showing_progress(suite: Suite) -> RunResult {
    let (progress, mut failed) = (progress_bar("cases"), 0);
    let result = suite.stop_when(interruption()).run_with(|event| match event {
        Event::Started(cases) => progress.set_length(cases as u64),
        Event::Finished(case) if case.verdict == Verdict::Failed => {
            failed += 1;
            progress.set_message(format!("{failed} failed"));
            progress.inc(1);
        }
        _ => progress.inc(1),
    });
    progress.finish_and_clear();
    result
}

/// It draws on standard error, and only if that is a terminal.
pub fn progress_bar(unit: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix}  {elapsed}  {msg}")
        .expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style).with_prefix(unit.to_owned());
    if !bar.is_hidden() {
        bar.enable_steady_tick(std::time::Duration::from_millis(200));
    }
    bar
}

/// This run's command without its filters. `provider` is the masked name.
fn command(args: &RunArgs, config: &Config, provider: &str, limits: Limits) -> Vec<String> {
    let mut words = vec!["sjms".to_owned(), "run".to_owned()];
    words.extend(args.cases.directories.iter().map(|directory| directory.display().to_string()));
    let changed = |pick: fn(Limits) -> usize| {
        Some(pick(limits)).filter(|limit| *limit != pick(Limits::DEFAULT)).map(|limit| limit.to_string())
    };
    let flags = [
        ("--client", args.client.as_deref().map(sjmsmdl::mask_text)),
        ("--service", args.service.as_deref().map(sjmsmdl::mask_text)),
        ("--config", config.given_as.clone()),
        ("--provider", args.provider.name.as_deref().map(|name| config.shown(name, provider))),
        ("--timeout", args.timeout.map(|timeout| timeout.as_secs_f64().to_string())),
        ("--max-body", changed(|limits| limits.body)),
        ("--max-depth", changed(|limits| limits.depth)),
        ("--max-attributes", changed(|limits| limits.attributes)),
        ("--max-parts", changed(|limits| limits.parts)),
        ("--max-uri", changed(|limits| limits.uri)),
    ];
    words.extend(flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten());
    words.extend(
        args.provider.destinations.iter().flat_map(|name| ["--destination".to_owned(), name.clone()]),
    );
    words
}
