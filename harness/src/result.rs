//! What a run found. Every report is rendered from this.

use std::path::PathBuf;

use serde::{Deserialize, Deserializer, Serialize};
use sjmsmdl::{Difference, Finding, Level};

use crate::corpus::Case;

/// One of the three parties to an exchange.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Party {
    /// It sends the first message.
    Client,
    /// It carries the messages.
    Provider,
    /// It receives the first message.
    Service,
    /// One of the two, where nothing between them was seen.
    #[strum(serialize = "service or provider")]
    #[serde(rename = "service or provider")]
    ServiceOrProvider,
}

/// A point at which a message is looked at, in the order of an exchange.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Checkpoint {
    #[strum(serialize = "request sent")]
    #[serde(rename = "request sent")]
    RequestSent,
    #[strum(serialize = "request received")]
    #[serde(rename = "request received")]
    RequestReceived,
    #[strum(serialize = "response sent")]
    #[serde(rename = "response sent")]
    ResponseSent,
    #[strum(serialize = "response received")]
    #[serde(rename = "response received")]
    ResponseReceived,
}

/// What was seen at a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sighting {
    /// The sender did right.
    #[strum(serialize = "conforms")]
    Conforms,
    /// The sender did not.
    #[strum(serialize = "differs")]
    Differs,
    /// The harness sent it.
    #[strum(serialize = "injected by the harness")]
    Injected,
    /// The provider did right.
    #[strum(serialize = "same as sent")]
    SameAsSent,
    /// The provider did not.
    #[strum(serialize = "changed on the way")]
    Changed,
    /// No message came by.
    #[strum(serialize = "nothing")]
    Nothing,
}

/// How a case ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Everything conforms.
    Passed,
    /// Everything conforms, and a SHOULD is broken.
    Warned,
    /// A party does not conform.
    Failed,
    /// There is no verdict: the case is broken, a party crashed, or the provider is gone.
    Errored,
    /// A party lacks an optional feature, or the wire cannot carry the message.
    Skipped,
}

/// All that one party did wrong at one checkpoint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Defect {
    /// Who is at fault.
    pub party: Party,
    /// Where it first shows.
    pub checkpoint: Checkpoint,
    /// The rules that are broken.
    pub findings: Vec<Finding>,
    /// How the message differs from the expected one, or from the one that was sent.
    pub differences: Vec<Difference>,
    /// The expected description that the lines of the differences refer to.
    pub expected: Option<PathBuf>,
    /// The message in question, as SJMSMDL.
    pub description: Option<String>,
}

impl Defect {
    /// A difference is always an error.
    pub fn level(&self) -> Level {
        let by_difference = self.differences.first().map(|_| Level::Error);
        self.findings
            .iter()
            .map(|finding| finding.rule.level)
            .chain(by_difference)
            .max()
            .unwrap_or(Level::Note)
    }
}

/// The result of one case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CaseResult {
    /// The case's path below the corpus.
    pub id: String,
    /// How it ended.
    pub verdict: Verdict,
    /// The first party at fault, if it failed or warned.
    pub blame: Option<Party>,
    /// What the case shows.
    pub title: String,
    /// The names of the rules that it tests.
    #[serde(deserialize_with = "rule_names")]
    pub rules: Vec<&'static str>,
    /// Why it errored or was skipped. In a failed case, what went wrong besides, such as a crash.
    pub reason: Option<String>,
    /// Which of several allowed outcomes was taken, or came nearest.
    pub outcome: Option<String>,
    /// Every allowed outcome, where there are several.
    pub allowed: Vec<String>,
    /// What was seen at each checkpoint.
    pub checkpoints: Vec<(Checkpoint, Sighting)>,
    /// If it failed, the messages that passed the checkpoints, in their order.
    pub messages: Vec<Snapshot>,
    /// What went wrong, in the order of the exchange.
    pub defects: Vec<Defect>,
    /// What the adapters that are under suspicion logged last.
    pub logs: Vec<Log>,
    /// The reason given for it, if it is listed as a known failure.
    pub known_failure: Option<String>,
}

fn rule_names<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<&'static str>, D::Error> {
    Vec::<String>::deserialize(input)?
        .iter()
        .map(|name| sjmsmdl::rules::find(name).map(|rule| rule.name).map_err(serde::de::Error::custom))
        .collect()
}

/// A message as it passed a checkpoint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Where it was seen.
    pub checkpoint: Checkpoint,
    /// Its SJMSMDL, without the context.
    pub description: String,
}

/// The tail of an adapter's standard error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Log {
    /// Whose it is.
    pub party: Party,
    /// With passwords masked.
    pub lines: Vec<String>,
}

impl CaseResult {
    /// The defect that the verdict and the blame rest on.
    pub fn blamed_defect(&self) -> Option<&Defect> {
        self.defects.iter().find(|defect| {
            Some(defect.party) == self.blame
                && (self.verdict != Verdict::Failed || defect.level() == Level::Error)
        })
    }

    /// The same, with the case's title and rules.
    pub(crate) fn about(self, case: &Case) -> Self {
        Self { title: case.title.clone(), rules: case.rules.iter().map(|rule| rule.name).collect(), ..self }
    }

    /// The result of a case that gave no verdict on any party.
    pub(crate) fn unjudged(id: &str, verdict: Verdict, reason: impl ToString) -> Self {
        Self {
            id: id.into(),
            verdict,
            blame: None,
            title: String::new(),
            rules: Vec::new(),
            reason: Some(sjmsmdl::mask_text(&reason.to_string())),
            outcome: None,
            allowed: Vec::new(),
            checkpoints: Vec::new(),
            messages: Vec::new(),
            defects: Vec::new(),
            logs: Vec::new(),
            known_failure: None,
        }
    }
}

/// How many cases ended in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is documented on `Verdict`")]
pub struct Summary {
    pub passed: usize,
    pub warned: usize,
    pub failed: usize,
    pub errored: usize,
    pub skipped: usize,
    /// Of those that failed, how many are listed as known failures.
    pub known: usize,
    /// How many are listed as known failures, and passed.
    pub fixed: usize,
}

impl<'a> FromIterator<&'a CaseResult> for Summary {
    fn from_iter<I: IntoIterator<Item = &'a CaseResult>>(cases: I) -> Self {
        let mut summary = Self::default();
        for case in cases {
            *match case.verdict {
                Verdict::Passed => &mut summary.passed,
                Verdict::Warned => &mut summary.warned,
                Verdict::Failed => &mut summary.failed,
                Verdict::Errored => &mut summary.errored,
                Verdict::Skipped => &mut summary.skipped,
            } += 1;
            match case.verdict {
                _ if case.known_failure.is_none() => {}
                Verdict::Failed => summary.known += 1,
                Verdict::Passed | Verdict::Warned => summary.fixed += 1,
                Verdict::Errored | Verdict::Skipped => {}
            }
        }
        summary
    }
}

/// The result of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    /// The counts.
    pub summary: Summary,
    /// The name of the client under test; `None` for the reference.
    pub client: Option<String>,
    /// The provider's name, with no password.
    pub provider: String,
    /// The name of the service under test; `None` for the reference.
    pub service: Option<String>,
    /// Why the run stopped, if the provider or a probed service could not be reached or was lost.
    pub provider_error: Option<String>,
    /// Whether it was stopped before every case had run.
    pub interrupted: bool,
    /// How long it took.
    pub seconds: f64,
    /// Every case, by id.
    pub cases: Vec<CaseResult>,
}

impl RunResult {
    /// Whether everything conforms, known failures aside. `None` is no verdict: the run was cut short, no case
    /// ran, or some errored and none failed. With `strict`, a warning is a failure.
    pub fn conforms(&self, strict: bool) -> Option<bool> {
        let Summary { passed, warned, failed, errored, known, fixed, .. } = self.summary;
        if self.provider_error.is_some() || self.interrupted {
            None
        } else if failed > known || fixed > 0 || (strict && warned > 0) {
            Some(false)
        } else {
            (errored == 0 && passed + warned + known > 0).then_some(true)
        }
    }

    /// For tests: prints the report, and panics unless everything conforms.
    #[track_caller]
    pub fn assert_conforms(&self) {
        let report = crate::report::Terminal::default().render(&self.clone().into());
        let report = anstream::adapter::strip_str(&report);
        assert!(self.conforms(false) == Some(true), "the suite did not pass\n\n{report}");
        println!("{report}");
    }
}
