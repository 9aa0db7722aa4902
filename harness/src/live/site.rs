use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use jms::{Destination, Provider, Session};
use sjmsmdl::{MessageParser, Target};

use crate::Suite;
use crate::run::block_on;

/// A broker on which real clients and services are at work.
#[derive(Clone)]
pub struct Site {
    /// The way to it.
    pub provider: Arc<dyn Provider>,
    /// Where JNDI names lead. Any other is left to the provider. An address's own `jndiURL` is never used.
    pub jndi: BTreeMap<String, Destination>,
    /// How long to wait for a response.
    pub timeout: Duration,
    /// What checks the messages.
    pub parser: MessageParser,
}

/// Why nothing could be established.
#[derive(Debug, thiserror::Error)]
pub enum LiveError {
    /// What was asked for cannot be done, so nothing was sent.
    #[error("{0}")]
    Usage(String),
    /// The broker failed.
    #[error(transparent)]
    Provider(#[from] jms::Error),
}

impl LiveError {
    /// For a run that has a result even if its broker fails: keeps that as the `error`, unless there is an earlier one.
    pub(crate) fn record(ending: Result<(), Self>, error: &mut Option<String>) -> Result<(), String> {
        match ending {
            Err(Self::Usage(cause)) => return Err(cause),
            Err(Self::Provider(cause)) => _ = error.get_or_insert(cause.to_string()),
            Ok(()) => {}
        }
        Ok(())
    }

    pub(super) fn usage(cause: impl ToString) -> Self {
        Self::Usage(cause.to_string())
    }
}

impl From<party::Failure> for LiveError {
    fn from(failure: party::Failure) -> Self {
        match failure {
            party::Failure::Refused { reason, .. } => Self::Usage(reason),
            other => Self::usage(other),
        }
    }
}

impl Site {
    /// The site of this provider, with no JNDI names of its own.
    pub fn new(provider: impl Provider + 'static) -> Self {
        let (jndi, parser) = Default::default();
        Self { provider: Arc::new(provider), jndi, timeout: Suite::DEFAULT_TIMEOUT, parser }
    }

    /// Does some work in a session, which is closed whatever comes of it.
    /// It blocks, and brings its own runtime.
    pub(super) fn with_session<T: Send>(
        &self,
        work: impl AsyncFnOnce(&dyn Session) -> Result<T, LiveError> + Send,
    ) -> Result<T, LiveError> {
        block_on(async || {
            let session = self.provider.open().await?;
            closing(work(&*session).await, &*session).await
        })
    }

    pub(crate) async fn locate(
        &self,
        session: &dyn Session,
        target: &Target,
    ) -> Result<Destination, LiveError> {
        let name = match target {
            Target::Direct(destination) => return Ok(destination.clone()),
            Target::Jndi(name) => name,
        };
        if let Some(destination) = self.jndi.get(name) {
            return Ok(destination.clone());
        }
        // The JNDI of ActiveMQ and of Qpid JMS has these names for every destination.
        let dynamic = (name.strip_prefix("dynamicQueues/").map(Destination::queue))
            .or(name.strip_prefix("dynamicTopics/").map(Destination::topic));
        match session.resolve(name, &Default::default()).await {
            Err(jms::Error::NoSuchDestination(_) | jms::Error::Invalid(_)) => dynamic.ok_or_else(|| {
                let unknown = sjmsmdl::near_miss(name, self.jndi.keys().map(String::as_str))
                    .map(|meant| format!(" (did you mean {meant:?}?)"));
                LiveError::Usage(format!(
                    "where the JNDI name {name:?} leads is not known{}; give --jndi '{name}=queue://NAME', or list it in sjms.toml",
                    unknown.unwrap_or_default()
                ))
            }),
            found => Ok(found?),
        }
    }
}

/// Closing also proves that the broker was still there, so that silence was not its doing.
pub(crate) async fn closing<T>(result: Result<T, LiveError>, session: &dyn Session) -> Result<T, LiveError> {
    let closed = session.close().await;
    result.and_then(|done| Ok(closed.map(|()| done)?))
}
