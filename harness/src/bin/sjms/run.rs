//! `run`.

use indicatif::{ProgressBar, ProgressStyle};
use sjms::corpus::Corpus;
use sjms::{Event, KnownFailures, RunResult, SavedResult, Suite, Verdict};
use sjmsmdl::Limits;
use tokio::signal::unix::{SignalKind, signal};

use crate::args::RunArgs;
use crate::report::{self, Output};
use crate::{Error, Exit, complain, input};

pub fn run(args: &RunArgs, limits: Limits) -> Result<Exit, Error> {
    let corpus = input::whole_corpus(&args.cases)?;
    let mut known = known_failures(args, &corpus)?;
    let suite = suite(args, corpus.clone(), limits)?;
    let outputs = args.output.iter().map(|path| Output::check(path)).collect::<Result<Vec<_>, _>>()?;
    let mut result = run_showing_progress(suite);
    let written = args.write_known_failures.as_ref().map(|path| {
        known.update(&result, &corpus);
        std::fs::write(path, known.to_string())
            .map_err(|error| format!("cannot write {}: {error}", path.display()))
    });
    known.apply(&mut result);

    let saved = SavedResult {
        command: command(args, &result.provider, limits),
        filters: args.cases.filter.clone(),
        strict: args.strict,
        ..result.into()
    };
    // One that cannot be written must not cost the others.
    let outputs: Vec<_> = outputs.iter().map(|output| output.write(&saved)).collect();
    report::show(std::slice::from_ref(&saved), args.rendering)?;
    let result = &saved.run;
    if let Some(error) = &result.provider_error {
        complain(error);
    }
    if result.cases.is_empty() && !result.interrupted && (args.client.is_some() || args.service.is_some()) {
        complain("no case that was chosen has a part for the party under test");
    }
    written.transpose()?;
    outputs.into_iter().collect::<Result<(), _>>()?;
    Ok(saved.conforms().into())
}

fn known_failures(args: &RunArgs, corpus: &Corpus) -> Result<KnownFailures, Error> {
    let to_update = args.write_known_failures.as_ref().filter(|path| path.exists());
    let Some(path) = args.known_failures.as_ref().or(to_update) else { return Ok(KnownFailures::default()) };
    let located = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
    let known = KnownFailures::read(&std::fs::read(path).map_err(|error| located(&error))?)
        .map_err(|cause| located(&cause))?;
    known.check(corpus).map_err(|cause| located(&cause))?;
    Ok(known)
}

fn suite(args: &RunArgs, corpus: Corpus, limits: Limits) -> Result<Suite, Error> {
    let mut suite = Suite::new()
        .provider(input::provider(&args.provider, limits)?)
        .corpus(input::filtered(corpus, &args.cases)?);
    if let Some(command) = &args.client {
        suite = suite.client_adapter(command);
    }
    if let Some(command) = &args.service {
        suite = suite.service_adapter(command);
    }
    Ok(suite.limits(limits).timeout(args.timeout.unwrap_or(Suite::DEFAULT_TIMEOUT)).stop_when(interruption()))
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

fn run_showing_progress(suite: Suite) -> RunResult {
    let (progress, mut failed) = (progress_bar("cases"), 0);
    let result = suite.run_with(|event| match event {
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
fn command(args: &RunArgs, provider: &str, limits: Limits) -> Vec<String> {
    let mut words = vec!["sjms".to_owned(), "run".to_owned()];
    words.extend(args.cases.directories.iter().map(|directory| directory.display().to_string()));
    let changed = |pick: fn(Limits) -> usize| {
        Some(pick(limits)).filter(|limit| *limit != pick(Limits::DEFAULT)).map(|limit| limit.to_string())
    };
    let flags = [
        ("--client", args.client.as_deref().map(sjmsmdl::mask_text)),
        ("--service", args.service.as_deref().map(sjmsmdl::mask_text)),
        ("--provider", Some(provider.to_owned()).filter(|name| name != "null")),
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
