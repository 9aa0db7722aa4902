//! Measures whole runs of a program.

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::median;

const RUNS: usize = 5;

/// The median seconds and peak megabytes of a command, which must succeed.
pub fn measure(command: &Command) -> Result<(f64, f64), Box<dyn Error>> {
    measure_reading(command, Path::new("/dev/null"))
}

pub fn measure_reading(command: &Command, input: &Path) -> Result<(f64, f64), Box<dyn Error>> {
    let (seconds, megabytes) =
        (0..RUNS).map(|_| run(command, input)).collect::<Result<(Vec<_>, Vec<_>), _>>()?;
    Ok((median(seconds), median(megabytes)))
}

pub fn once(command: &Command) -> Result<(f64, f64), Box<dyn Error>> {
    run(command, Path::new("/dev/null"))
}

/// GNU time stands in between, since a child of ours would inherit our own peak of memory.
fn run(command: &Command, input: &Path) -> Result<(f64, f64), Box<dyn Error>> {
    let mut timed = Command::new("time");
    timed.args(["--format", "\n%M"]).arg(command.get_program()).args(command.get_args());
    let started = Instant::now();
    let output = timed.stdin(File::open(input)?).stdout(Stdio::null()).output()?;
    let (seconds, said) = (started.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    if !output.status.success() {
        return Err(format!("{command:?} failed: {said}").into());
    }
    Ok((seconds, said.lines().next_back().unwrap_or_default().parse::<f64>()? * 1024.0 / 1e6))
}
