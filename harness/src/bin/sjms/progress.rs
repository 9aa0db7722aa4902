//! What long commands share: a progress bar, and a way to be stopped.

use indicatif::{ProgressBar, ProgressStyle};
use sjms::{Event, RunResult, Suite, Verdict};
use tokio::signal::unix::{SignalKind, signal};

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
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} {prefix}  {elapsed}  {wide_msg}")
        .expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style).with_prefix(unit.to_owned());
    if !bar.is_hidden() {
        bar.enable_steady_tick(std::time::Duration::from_millis(200));
    }
    bar
}
