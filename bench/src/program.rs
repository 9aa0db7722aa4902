//! Measures whole runs of a program.

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::median;

const RUNS: usize = 5;

/// The median seconds and peak megabytes of a command, which must succeed.
pub fn measure(command: &mut Command) -> Result<(f64, f64), Box<dyn Error>> {
    let (seconds, megabytes) = (0..RUNS).map(|_| once(command)).collect::<Result<(Vec<_>, Vec<_>), _>>()?;
    Ok((median(seconds), median(megabytes)))
}

pub fn once(command: &mut Command) -> Result<(f64, f64), Box<dyn Error>> {
    let started = Instant::now();
    let usage = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
    if !usage.status.success() {
        return Err(format!("{command:?} ended with {}", usage.status).into());
    }
    Ok((started.elapsed().as_secs_f64(), usage.rusage.maxrss as f64 / 1e6))
}
