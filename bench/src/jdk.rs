//! The other side: a JVM that stays warm between rounds.

use std::error::Error;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

/// Long enough for the rate to stop climbing.
const WARM_UP_SECONDS: f64 = 5.0;

pub struct Jdk {
    child: Child,
    rates: Lines<BufReader<ChildStdout>>,
}

impl Jdk {
    pub fn start(class_path: &str, mode: &str, sent: &[u8], expected: &str) -> Result<Self, Box<dyn Error>> {
        let folder = tempfile::tempdir()?;
        let files = ["sent.xml", "expected.xml"].map(|name| folder.path().join(name));
        std::fs::write(&files[0], sent)?;
        std::fs::write(&files[1], expected)?;
        let mut command = Command::new("java");
        command.args(["-XX:+UseSerialGC", "-cp", class_path, "Baseline", mode]).args(files);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let rates = BufReader::new(child.stdout.take().ok_or("no output")?).lines();
        let mut jdk = Self { child, rates };
        jdk.rate(WARM_UP_SECONDS)?;
        Ok(jdk)
    }

    pub fn rate(&mut self, seconds: f64) -> Result<f64, Box<dyn Error>> {
        writeln!(self.child.stdin.as_ref().ok_or("no input")?, "{seconds}")?;
        Ok(self.rates.next().ok_or("the baseline stopped")??.parse()?)
    }
}

impl Drop for Jdk {
    fn drop(&mut self) {
        // This closes its input, which ends it.
        _ = self.child.wait();
    }
}
