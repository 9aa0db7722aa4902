use serde::de::{Deserialize, Deserializer, Error};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::{Subcode, mask_text};

/// One requirement.
#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    /// The name, which never changes.
    pub name: &'static str,
    /// How serious it is to break it.
    pub level: Level,
    /// Who must keep it.
    pub party: Subject,
    /// What it demands, in one sentence.
    pub summary: &'static str,
    /// A section of the Recommendation, or of another document that it names.
    pub section: &'static str,
    /// The W3C's assertion ID, where a source ties one to the rule.
    pub assertion: Option<&'static str>,
    /// How sure we are of the text behind it.
    pub basis: Basis,
    /// The subcode of the fault that breaking it earns, or may earn.
    pub subcode: Option<Subcode>,
    /// What a service must do with a message that breaks it.
    pub duty: Duty,
    pub(super) testable: bool,
}

/// How serious a finding is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::IntoStaticStr, serde::Serialize,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Worth knowing, and no fault.
    Note,
    /// A SHOULD is broken, or a rule whose text we could not verify.
    Warning,
    /// A MUST is broken.
    Error,
}

/// Whom a rule binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Subject {
    /// The client.
    Client,
    /// The service.
    Service,
    /// Whichever of the two sent the message.
    Sender,
    /// Whichever of the two received it.
    Receiver,
    /// The JMS provider.
    Provider,
    /// Whoever wrote the address, the WSDL or the case.
    Author,
}

/// What a rule rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Basis {
    /// Read in the standard, the working group's records, RFC 6167 or JMS.
    Verified,
    /// Recalled, and expected by the working group's tests too.
    RecalledAndTested,
    /// Recalled alone, so never an error.
    Recalled,
}

/// What a service owes a defective message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Duty {
    /// The standard does not say: it may process the message or refuse it.
    Free,
    /// It must not process the message.
    Refuse,
    /// It must not process the message, and must answer a request with the rule's subcode.
    Fault,
}

/// A rule that something breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The rule.
    pub rule: &'static Rule,
    /// What is wrong here. It holds no password.
    pub message: String,
}

impl Rule {
    /// Whether a party can break it in a case. The others are notes, or concern only what `sjms check` is given, or
    /// a priority that no provider sends.
    pub fn is_testable(&self) -> bool {
        self.testable
    }

    /// What usually mends a breach of it.
    pub fn fix(&self) -> &'static str {
        let mut fixes = include_str!("fixes.txt").lines().filter_map(|line| line.split_once(' '));
        fixes.find(|(name, _)| *name == self.name).map_or("", |(_, fix)| fix.trim())
    }

    /// A finding of this rule.
    pub fn broken(&'static self, message: impl Into<String>) -> Finding {
        Finding { rule: self, message: mask_text(&message.into()) }
    }
}

impl Finding {
    /// Whether a MUST is broken.
    pub fn is_error(&self) -> bool {
        self.rule.level == Level::Error
    }

    /// Whether it says that the body is in a coding or charset that sjms lacks.
    pub fn is_unread_body(&self) -> bool {
        [&super::CONTENT_ENCODING_SUPPORTED, &super::CHARSET_SUPPORTED].contains(&self.rule)
    }
}

/// Whether findings allow a pass. `None` when there is no error, but what matters was not there to be read.
pub fn verdict(findings: &[Finding]) -> Option<bool> {
    if findings.iter().any(Finding::is_error) {
        return Some(false);
    }
    let leaves_open = |finding: &Finding| {
        finding.is_unread_body()
            || [
                &super::WSDL_JMS_PORT,
                &super::WSDL_ADDRESS_SCHEME,
                &super::WSDL_REFERENCE_UNREAD,
                &super::DUMP_BODY,
            ]
            .contains(&finding.rule)
    };
    (!findings.iter().any(leaves_open)).then_some(true)
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut finding = out.serialize_struct("Finding", 4)?;
        finding.serialize_field("rule", self.rule.name)?;
        finding.serialize_field("level", &self.rule.level)?;
        finding.serialize_field("subcode", &self.rule.subcode.map(<&str>::from))?;
        finding.serialize_field("message", &self.message)?;
        finding.end()
    }
}

/// The rule is found by its name; its level and subcode come from the table.
impl<'de> Deserialize<'de> for Finding {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Named {
            rule: String,
            message: String,
        }
        let Named { rule, message } = Named::deserialize(input)?;
        Ok(Self { rule: super::find(&rule).map_err(D::Error::custom)?, message })
    }
}

/// Collects findings while a message is checked.
#[derive(Default)]
pub(crate) struct Findings(pub Vec<Finding>);

impl Findings {
    pub fn add(&mut self, rule: &'static Rule, message: impl Into<String>) {
        self.0.push(rule.broken(message));
    }
}
