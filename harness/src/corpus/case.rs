use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;

use jms::{Destination, Message};
use party::{Call, Endpoint, Feature};
use sjmsmdl::{Expected, Payload, Role, Rule, SoapVersion, Subcode};

use super::Setup;
use crate::Party;

/// A case, loaded and checked.
#[derive(Debug)]
pub struct Case {
    /// Its path below the corpus.
    pub id: String,
    /// What it shows.
    pub title: String,
    /// The rules that it tests.
    pub rules: Vec<&'static Rule>,
    /// The number of the working group's test that it stands for.
    pub w3c_test: Option<String>,
    /// The optional features that the client must have.
    pub client_needs: BTreeSet<Feature>,
    /// The optional features that the service must have.
    pub service_needs: BTreeSet<Feature>,
    /// The role of the first message.
    pub(crate) role: Role,
    pub(crate) jndi: BTreeMap<String, Destination>,
    pub(crate) requester: Requester,
    pub(crate) responder: Responder,
    /// Never empty.
    pub(crate) outcomes: Vec<Outcome>,
}

impl Case {
    /// Whether the party has a part to play. The harness stands in for one that has none.
    pub fn involves(&self, party: Party) -> bool {
        match party {
            Party::Client => matches!(self.requester, Requester::Client { .. }),
            Party::Provider | Party::ServiceOrProvider => true,
            Party::Service => matches!(self.responder, Responder::Service { .. }),
        }
    }

    /// What its service speaks, if it has one.
    pub(crate) fn version(&self) -> Option<SoapVersion> {
        if let Responder::Service { endpoint, .. } = &self.responder { Some(endpoint.version) } else { None }
    }

    /// Each description that the case has for a message in this role.
    pub fn expected(&self, role: Role) -> Vec<&Expected> {
        let first = match &self.requester {
            Requester::Client { expected, .. } => expected.as_deref(),
            Requester::Injected { described, .. } => described.as_deref(),
        };
        let injected =
            if let Responder::Injected { replies, .. } = &self.responder { &replies[..] } else { &[] };
        let allowed = self.outcomes.iter().filter_map(|outcome| match &outcome.response {
            Some(Response::Like(described)) => Some(&**described),
            _ => None,
        });
        first
            .into_iter()
            .chain(injected)
            .chain(allowed)
            .map(|described| &described.expected)
            .filter(|expected| expected.role == role)
            .collect()
    }
}

/// Who sends the first message.
#[derive(Debug)]
pub(crate) enum Requester {
    /// The client under test. It has no expected message when it must refuse.
    Client { call: Box<Call>, setup: Box<Setup>, expected: Option<Box<Described>> },
    Injected {
        message: Box<Message>,
        to: Destination,
        /// `None` once it is fitted to a deployed service.
        described: Option<Box<Described>>,
        /// Bad messages that go first, and whose fate is not judged.
        before: Vec<Message>,
    },
}

/// Who receives it.
#[derive(Debug)]
pub(crate) enum Responder {
    /// The service under test. With no answer, its application echoes.
    Service {
        endpoint: Box<Endpoint>,
        setup: Box<Setup>,
        answer: Option<Payload>,
        at: Destination,
    },
    Injected {
        replies: Vec<Described>,
        at: Destination,
    },
    /// The client must refuse its address, which leads nowhere.
    Nobody,
}

impl Responder {
    pub fn destination(&self) -> Option<&Destination> {
        match self {
            Self::Service { at, .. } | Self::Injected { at, .. } => Some(at),
            Self::Nobody => None,
        }
    }
}

/// An expected description and the file that it came from.
#[derive(Debug)]
pub(crate) struct Described {
    pub file: PathBuf,
    pub expected: Expected,
}

impl Described {
    pub fn error(&self, line: usize, cause: impl ToString) -> CaseError {
        CaseError { file: self.file.clone(), line, cause: cause.to_string() }
    }

    pub fn check_matchable(&self) -> Result<(), CaseError> {
        self.expected.check_matchable().map_err(|found| self.error(found.line, found.cause))
    }
}

/// One way for a case to end well. What it leaves open, the rules decide.
#[derive(Debug)]
pub(crate) struct Outcome {
    pub name: Option<String>,
    pub client: Option<ClientOutcome>,
    pub subcode: Option<Subcode>,
    pub service: Option<ServiceOutcome>,
    pub response: Option<Response>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum ClientOutcome {
    Succeeds,
    /// It sends nothing.
    Refuses,
    /// It sends, and does not accept the response.
    Rejects,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum ServiceOutcome {
    Delivers,
    Refuses,
}

#[derive(Debug)]
pub(crate) enum Response {
    Silence,
    Like(Box<Described>),
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clauses = [
            self.client.map(|client| format!("the client {client}")),
            self.service.map(|service| format!("the service {service}")),
            self.response.as_ref().map(|response| match response {
                Response::Silence => "there is no response".into(),
                Response::Like(described) => format!("the response matches {}", described.file.display()),
            }),
        ];
        let name = self.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        write!(f, "{name}{}", clauses.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// Why a case cannot be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}:{line}: {}", file.display(), sjmsmdl::mask_text(cause))]
pub struct CaseError {
    /// The file at fault.
    pub file: PathBuf,
    /// From 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}
