//! Measures a program from outside.

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::process::{Child, Command, Stdio};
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

/// A program that is measured while it runs. It is killed when dropped.
pub struct Running(Child);

impl Running {
    pub fn start(mut command: Command) -> std::io::Result<Self> {
        command.stdin(Stdio::null()).stdout(Stdio::null()).spawn().map(Self)
    }

    /// Its processor seconds in all threads, the kernel's included, and its peak megabytes.
    pub fn used(&mut self) -> Result<(f64, f64), Box<dyn Error>> {
        const TICKS_A_SECOND: f64 = 100.0;
        if let Some(status) = self.0.try_wait()? {
            return Err(format!("a program ended early, with {status}").into());
        }
        let read = |name: &str| std::fs::read_to_string(format!("/proc/{}/{name}", self.0.id()));
        let (stat, status) = (read("stat")?, read("status")?);
        let ticks =
            stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2).map(str::parse::<f64>);
        let peak =
            status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next()).unwrap_or_default();
        Ok((ticks.sum::<Result<f64, _>>()? / TICKS_A_SECOND, peak.parse::<f64>()? * 1024.0 / 1e6))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
