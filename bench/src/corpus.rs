//! Times the whole program on the corpus, and on ten copies of it.

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::Instant;

use testkit::RabbitMq;
use wait4::Wait4;

use crate::median;

const RUNS: usize = 5;

pub fn print_table(sjms: &str) -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    for copy in 0..10 {
        measure(Command::new(sjms).arg("export").arg(folder.path().join(copy.to_string())))?;
    }
    let cases = String::from_utf8(Command::new(sjms).arg("list").output()?.stdout)?.lines().count();
    let broker = RabbitMq::start();

    println!("`sjms run`, from start to exit\n");
    println!("| Provider | Cases | Seconds | Peak memory, MB |");
    println!("|---|--:|--:|--:|");
    for (name, provider) in [("null", "null".into()), ("RabbitMQ", broker.url())] {
        for (copies, directory) in [(1, None), (10, Some(folder.path()))] {
            let run = |_| measure(Command::new(sjms).args(["run", "--provider", &provider]).args(directory));
            let (seconds, megabytes) = (0..RUNS).map(run).collect::<Result<(Vec<_>, Vec<_>), _>>()?;
            println!("| {name} | {} | {:.2} | {:.0} |", cases * copies, median(seconds), median(megabytes));
        }
    }
    Ok(())
}

/// The seconds and peak megabytes of a command, which must succeed.
fn measure(command: &mut Command) -> Result<(f64, f64), Box<dyn Error>> {
    let started = Instant::now();
    let usage = command.stdout(Stdio::null()).spawn()?.wait4()?;
    if !usage.status.success() {
        return Err(format!("sjms ended with {}", usage.status).into());
    }
    Ok((started.elapsed().as_secs_f64(), usage.rusage.maxrss as f64 / 1e6))
}
