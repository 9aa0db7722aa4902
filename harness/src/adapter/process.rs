//! An adapter's process, its pipes, and its certain end.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;
use sjmsmdl::Limits;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::log::{Log, MOST_MEBIBYTES};
use super::protocol::{Hello, Line};
use crate::Party;

/// How long a process gets to exit by itself.
const PARTING: Duration = Duration::from_secs(2);

/// A process group that ends when this is dropped, or when the harness dies in any way at all: its leader
/// waits for a pipe from us to close, and then kills the group.
struct Group(std::process::Child);

impl Group {
    fn new() -> io::Result<Self> {
        let mut leader = std::process::Command::new("sh");
        leader.args(["-c", "read -r _; kill -s KILL 0"]).process_group(0);
        leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // This closes the pipe first.
        _ = self.0.wait();
    }
}

/// A running adapter. Dropping it kills it, with every process that it started.
pub struct Process {
    _group: Group,
    child: Child,
    input: Input,
    lines: mpsc::Receiver<Result<Line, String>>,
    log: Log,
}

/// The way to its standard input, which ends when every clone is dropped. Writing never waits, so an adapter that
/// does not read while it writes cannot block us.
#[derive(Clone)]
pub struct Input(mpsc::UnboundedSender<String>);

impl Input {
    fn new(mut pipe: ChildStdin) -> Self {
        let (sender, mut lines) = mpsc::unbounded_channel::<String>();
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while lines.recv_many(&mut batch, 64).await > 0
                && pipe.write_all(batch.concat().as_bytes()).await.is_ok()
            {
                batch.clear();
            }
        });
        Self(sender)
    }

    /// If the adapter has gone, the next read says so, and better.
    pub fn write(&self, line: &Value) {
        _ = self.0.send(format!("{line}\n"));
    }
}

impl Process {
    /// Starts an adapter, and reads its hello.
    pub async fn greet(
        command: &str,
        role: Party,
        log: &Log,
        patience: Duration,
        limits: &Limits,
    ) -> Result<(Self, Hello), String> {
        let mut process = Self::start(command, log, limits.file()).map_err(|error| error.to_string())?;
        let silent = |_| format!("it wrote no line in {patience:?}; each line must be flushed");
        let hello = timeout(patience, process.read()).await.map_err(silent)??.hello(role)?;
        Ok((process, hello))
    }

    fn start(command: &str, log: &Log, longest_line: usize) -> io::Result<Self> {
        let group = Group::new()?;
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).process_group(group.0.id().cast_signed());
        let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (Some(input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::Error::other("it has no pipes"));
        };
        let (sender, lines) = mpsc::channel(16);
        tokio::spawn(read_lines(output, sender, longest_line));
        tokio::spawn(log.clone().drain(errors));
        Ok(Self { _group: group, child, input: Input::new(input), lines, log: log.clone() })
    }

    /// The next line, or why there will be none. Dropping the future loses nothing.
    pub async fn read(&mut self) -> Result<Line, String> {
        let line = tokio::select! {
            line = self.lines.recv() => line,
            () = self.log.flooded() => return Err(format!("it logged more than {MOST_MEBIBYTES} MiB")),
            // A child of its own may hold the pipe open. What it wrote last is read first.
            _ = self.child.wait() => timeout(PARTING / 10, self.lines.recv()).await.unwrap_or_default(),
        };
        match line {
            Some(line) => line,
            None => Err(match timeout(PARTING, self.child.wait()).await {
                Ok(Ok(status)) => format!("it ended ({status})"),
                _ => "it closed its standard output".into(),
            }),
        }
    }

    pub fn input(&self) -> Input {
        self.input.clone()
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// Ends its input, and gives it a moment to exit. Says whether it wrote anything after its last `done`.
    pub async fn finish(mut self) -> bool {
        drop(self.input);
        _ = timeout(PARTING, self.child.wait()).await;
        matches!(timeout(PARTING / 10, self.lines.recv()).await, Ok(Some(Ok(_))))
    }
}

async fn read_lines(output: ChildStdout, lines: mpsc::Sender<Result<Line, String>>, longest: usize) {
    let mut output = BufReader::with_capacity(1 << 16, output);
    loop {
        let mut bytes = Vec::new();
        let line = match read_line(&mut output, &mut bytes, longest).await {
            Ok(0) | Err(_) => return,
            Ok(length) if length > longest => {
                Err(format!("it wrote a line longer than the limit of {longest} bytes (max-body)"))
            }
            Ok(_) if bytes.trim_ascii().is_empty() => continue,
            Ok(_) => Line::parse(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)),
        };
        let is_last = line.is_err();
        if lines.send(line).await.is_err() || is_last {
            return;
        }
    }
}

/// As [`sjmsmdl::read_line`], without blocking.
async fn read_line(
    output: &mut BufReader<ChildStdout>,
    line: &mut Vec<u8>,
    longest: usize,
) -> io::Result<usize> {
    let most = longest.saturating_add(1);
    let usual = most.min(8 << 20);
    if output.take(usual as u64).read_until(b'\n', line).await? == usual && !line.ends_with(b"\n") {
        _ = line.try_reserve_exact(most - usual);
        output.take((most - usual) as u64).read_until(b'\n', line).await?;
    }
    Ok(line.len())
}
