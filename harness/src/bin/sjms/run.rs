//! `run`.

use indicatif::{ProgressBar, ProgressStyle};
use sjms::report::Terminal;
use sjms::{AmqpProvider, Event, Suite, Verdict};
use sjmsmdl::Limits;

use crate::args::{Format, RunArgs};
use crate::{Error, Exit, complain, input, print, print_json};

pub fn run(args: &RunArgs, limits: Limits) -> Result<Exit, Error> {
    let suite =
        with_provider(Suite::new(), &args.provider)?.corpus(input::corpus(&args.cases)?).limits(limits);
    let progress = progress_bar();
    let mut failed = 0;
    let result =
        suite.timeout(args.timeout.unwrap_or(Suite::DEFAULT_TIMEOUT)).run_with(|event| match event {
            Event::Started(cases) => progress.set_length(cases as u64),
            Event::Finished(case) => {
                if case.verdict == Verdict::Failed {
                    failed += 1;
                    progress.set_message(format!("{failed} failed"));
                }
                progress.inc(1);
            }
            _ => {}
        });
    progress.finish_and_clear();

    match args.options.format {
        Format::Json => print_json(&result)?,
        Format::Text => print(
            &Terminal { command: command(args, &result.provider, limits), verbose: args.verbose }
                .render(&result),
        )?,
    }
    if let Some(error) = &result.provider_error {
        complain(error);
    }
    Ok(result.conforms(args.options.strict).into())
}

fn with_provider(suite: Suite, name: &str) -> Result<Suite, Error> {
    match name.split_once(':').map_or(name, |(scheme, _)| scheme).to_ascii_lowercase().as_str() {
        "null" if !name.contains(':') => Ok(suite),
        "amqp" | "amqps" => {
            let provider = AmqpProvider::new(name)?;
            Ok(suite.provider(match std::env::var("SJMS_PASSWORD") {
                Ok(password) => provider.with_password(password),
                Err(_) => provider,
            }))
        }
        scheme => Err(format!("unknown provider {scheme:?}; give null, amqp://... or amqps://...").into()),
    }
}

/// It draws on standard error, and only if that is a terminal.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} cases  {elapsed}  {msg}")
        .expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style);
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
        ("--provider", Some(provider.to_owned()).filter(|name| name != "null")),
        ("--timeout", args.timeout.map(|timeout| timeout.as_secs_f64().to_string())),
        ("--max-body", changed(|limits| limits.body)),
        ("--max-depth", changed(|limits| limits.depth)),
        ("--max-attributes", changed(|limits| limits.attributes)),
        ("--max-parts", changed(|limits| limits.parts)),
        ("--max-uri", changed(|limits| limits.uri)),
    ];
    words.extend(flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten());
    words
}
