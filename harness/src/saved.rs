//! The result of a run as a file, which outlives the release that wrote it.

use std::time::Duration;

use chrono::{DateTime, SubsecRound, Utc};
use serde::{Deserialize, Serialize};

use crate::explore::ExploreResult;
use crate::load::LoadResult;
use crate::{CaseResult, RunResult};

/// A run's result and its circumstances: all that a [report](crate::report) is rendered from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedResult {
    /// The version of the file's format.
    pub format: u64,
    /// The version of sjms that ran the cases.
    pub sjms: String,
    /// When the run began.
    pub started: DateTime<Utc>,
    /// The command without its filters, word by word. With none, reports have no rerun lines.
    pub command: Vec<String>,
    /// The globs that chose the cases, if not all were run.
    pub filters: Vec<String>,
    /// Whether a warning counts as a failure.
    pub strict: bool,
    /// What was found.
    #[serde(flatten)]
    pub run: RunResult,
}

/// For a run that has just ended.
impl From<RunResult> for SavedResult {
    fn from(run: RunResult) -> Self {
        let took = Duration::try_from_secs_f64(run.seconds).unwrap_or_default();
        Self {
            format: Self::FORMAT,
            sjms: env!("CARGO_PKG_VERSION").into(),
            started: (Utc::now() - took).trunc_subsecs(0),
            command: Vec::new(),
            filters: Vec::new(),
            strict: false,
            run,
        }
    }
}

impl SavedResult {
    /// The format that this release writes. A new key with a default does not raise it.
    pub const FORMAT: u64 = 1;

    /// Reads a file's bytes, or says what is wrong with them.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        match AnyResult::read(bytes)? {
            AnyResult::Run(saved) => Ok(*saved),
            _ => Err("the file is not the result of `sjms run` or `sjms probe`".into()),
        }
    }

    /// The run's verdict, as [`RunResult::conforms`] gives it.
    pub fn conforms(&self) -> Option<bool> {
        self.run.conforms(self.strict)
    }

    /// The shell command that runs one case again.
    pub fn rerun(&self, case: &CaseResult) -> Option<String> {
        rerun_line(&self.command, ["--filter", &globset::escape(&case.id)])
    }
}

/// A command with one more option, for a shell. `None` if there is no command.
pub(crate) fn rerun_line(command: &[String], option: [&str; 2]) -> Option<String> {
    shlex::try_join(command.iter().map(String::as_str).chain(option)).ok().filter(|_| !command.is_empty())
}

/// A saved result of any command.
pub enum AnyResult {
    /// Of `run` or `probe`.
    Run(Box<SavedResult>),
    /// Of `load`.
    Load(Box<LoadResult>),
    /// Of `explore`.
    Explore(Box<ExploreResult>),
}

/// What every saved result starts with. That of a run has no kind.
#[derive(Deserialize)]
struct Label {
    format: u64,
    kind: Option<String>,
}

impl AnyResult {
    /// Reads a file's bytes, or says what is wrong with them.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let text = sjmsmdl::source::text(bytes)?;
        let kind = match serde_json::from_str(&text) {
            Ok(Label { format: SavedResult::FORMAT, kind }) => kind,
            Ok(Label { format, .. }) if format > SavedResult::FORMAT => {
                return Err(format!(
                    "the result has format {format}, and this sjms reads up to format {}; use a newer sjms",
                    SavedResult::FORMAT
                ));
            }
            Err(error) if !error.is_data() => {
                return Err(format!("the file is not JSON: {}", sjmsmdl::source::json_error(&text, &error)));
            }
            _ => return Err("the file is not a result; `sjms run --output FILE.json` saves one".into()),
        };
        let read = match kind.as_deref() {
            None => serde_json::from_str(&text).map(Self::Run),
            Some("load") => serde_json::from_str(&text).map(Self::Load),
            Some("explore") => serde_json::from_str(&text).map(Self::Explore),
            Some(other) => return Err(format!("this sjms knows no result of the kind {other:?}")),
        };
        match read.map_err(|error| format!("the result cannot be read: {error}"))? {
            // The verdict rests on the summary, so it must not tell another story than the cases.
            Self::Run(saved) if saved.run.summary != saved.run.cases.iter().collect() => {
                Err("the result's summary does not agree with its cases".into())
            }
            result => Ok(result),
        }
    }
}

/// A result as JSON, with its label.
pub(crate) fn labelled(kind: &str, result: &impl Serialize) -> serde_json::Value {
    let mut json = serde_json::json!(result);
    (json["format"], json["kind"]) = (SavedResult::FORMAT.into(), kind.into());
    json
}
