//! A connection, its links, and the guarantee that no call on it hangs.

use std::fmt::Display;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use fe2o3_amqp::connection::{ConnectionHandle, ConnectionStopReason, OpenError};
use fe2o3_amqp::link::{LinkStateError, SessionStopReason};
use fe2o3_amqp::sasl_profile::SaslProfile;
use fe2o3_amqp::session::SessionHandle;
use fe2o3_amqp::types::definitions::{self, AmqpError, ErrorCondition, LinkError};
use jms::Error;
use tokio::sync::{Mutex, OnceCell};
use tokio::time::timeout;

use super::addresses::Addresses;
use super::transport::{self, Greeting};
use crate::conduct::{BACKGROUND, CALL_LIMIT, CLOSED, HEARTBEAT, PATIENCE, unique_name};
use crate::url::BrokerUrl;

/// How long the news of an end may take to spread inside fe2o3-amqp.
const MOMENT: Duration = Duration::from_millis(200);

pub struct Connection {
    url: BrokerUrl,
    handle: Mutex<ConnectionHandle<()>>,
    /// Why it is lost, once that is known.
    loss: OnceCell<String>,
    socket: Greeting,
    pub addresses: Addresses,
}

/// A link on an AMQP session of its own, since RabbitMQ answers some errors by ending the session.
pub struct Linked<T> {
    pub link: T,
    pub session: SessionHandle<()>,
}

/// What went wrong on a link.
pub enum Trouble {
    /// The broker said why.
    Told(definitions::Error),
    Other(String),
}

impl Trouble {
    pub fn other(error: impl Display) -> Self {
        Self::Other(error.to_string())
    }
}

impl From<SessionStopReason> for Trouble {
    fn from(reason: SessionStopReason) -> Self {
        match reason {
            SessionStopReason::RemoteEndedWithError(error)
            | SessionStopReason::ConnectionStopped(ConnectionStopReason::RemoteClosedWithError(error)) => {
                Self::Told(error)
            }
            _ => Self::other("the session has ended"),
        }
    }
}

impl From<LinkStateError> for Trouble {
    fn from(error: LinkStateError) -> Self {
        match error {
            LinkStateError::RemoteClosedWithError(error) | LinkStateError::RemoteDetachedWithError(error) => {
                Self::Told(error)
            }
            LinkStateError::SessionStopped(reason) => reason.into(),
            other => Self::other(other),
        }
    }
}

fn words(error: &definitions::Error) -> String {
    error.description.clone().unwrap_or_else(|| format!("{:?}", error.condition))
}

impl Connection {
    /// Connects and logs in.
    pub async fn open(url: BrokerUrl, via: Option<SocketAddr>) -> Result<Arc<Self>, Error> {
        let limit = url.uri.query.connection_timeout().unwrap_or(PATIENCE);
        let attempt = BACKGROUND.spawn(timeout(limit, log_in(url.clone(), via)));
        let (handle, socket, addresses) = match attempt.await {
            Ok(Ok(result)) => result,
            _ => Err(format!("no answer within {limit:?}")),
        }
        .map_err(|why| Error::Unavailable(format!("cannot connect to the broker at {url}: {why}")))?;
        Ok(Arc::new(Self { url, handle: handle.into(), loss: OnceCell::new(), socket, addresses }))
    }

    /// Begins a session, and attaches a link to it. `node` is what to call a missing destination.
    pub async fn attach<T>(
        &self,
        node: &(dyn Display + Sync),
        attach: impl AsyncFnOnce(&mut SessionHandle<()>) -> Result<T, Trouble>,
    ) -> Result<Linked<T>, Error> {
        let linked = async {
            let mut session =
                fe2o3_amqp::Session::begin(&mut *self.handle.lock().await).await.map_err(Trouble::other)?;
            Ok(Linked { link: attach(&mut session).await?, session })
        };
        self.answer(node, linked).await
    }

    /// Waits for something that the broker owes us.
    pub async fn answer<T>(
        &self,
        node: &(dyn Display + Sync),
        answer: impl Future<Output = Result<T, Trouble>>,
    ) -> Result<T, Error> {
        match timeout(CALL_LIMIT, self.while_alive(answer)).await {
            Ok(Ok(answer)) => Ok(answer),
            Ok(Err(trouble)) => Err(self.explain(node, trouble).await),
            Err(_) => Err(self.give_up(format!("no answer within {CALL_LIMIT:?}")).await),
        }
    }

    /// fe2o3-amqp leaves some calls waiting for ever when the connection ends under them.
    pub async fn while_alive<T>(&self, work: impl Future<Output = Result<T, Trouble>>) -> Result<T, Trouble> {
        let ended = async {
            let mut socket = self.socket.clone();
            while socket.changed().await.is_ok() {}
            // The call's own account of the end is the better one.
            tokio::time::sleep(MOMENT).await;
        };
        tokio::select! {
            biased;
            result = work => result,
            () = ended => Err(Trouble::other(CLOSED)),
        }
    }

    pub async fn explain(&self, node: &(dyn Display + Sync), trouble: Trouble) -> Error {
        let why = match trouble {
            Trouble::Told(error) => match error.condition {
                ErrorCondition::AmqpError(AmqpError::NotFound | AmqpError::ResourceDeleted) => {
                    return Error::NoSuchDestination(node.to_string());
                }
                ErrorCondition::LinkError(LinkError::MessageSizeExceeded) => {
                    return Error::CannotCarry(words(&error));
                }
                _ => words(&error),
            },
            Trouble::Other(why) => why,
        };
        // A link hears of the end of the connection a moment before its handle does.
        let closed = async { self.handle.lock().await.on_close().await };
        match (self.loss.get(), timeout(MOMENT, closed).await) {
            (None, Err(_)) if self.socket.has_changed().is_ok() => Error::Refused(why),
            (_, Ok(Err(fe2o3_amqp::connection::Error::RemoteClosedWithError(error)))) => {
                self.give_up(words(&error)).await
            }
            (
                _,
                Ok(Err(fe2o3_amqp::connection::Error::TransportError(
                    fe2o3_amqp::transport::Error::IdleTimeoutElapsed,
                ))),
            ) => self.give_up("it has stopped answering".into()).await,
            _ => self.give_up("it dropped the connection".into()).await,
        }
    }

    /// Fails if the broker is known to be lost.
    pub async fn check(&self) -> Result<(), Error> {
        match self.loss.initialized() || self.handle.lock().await.is_closed() {
            true => Err(self.explain(&"", Trouble::other(CLOSED)).await),
            false => Ok(()),
        }
    }

    /// Succeeds only if the broker was still there.
    pub async fn close(&self) -> Result<(), Error> {
        self.check().await?;
        let close = async {
            let mut handle = self.handle.lock().await;
            // Its end is not awaited: Artemis may answer that only with its next heartbeat, and fe2o3-amqp spins meanwhile.
            let _session = fe2o3_amqp::Session::begin(&mut handle).await.map_err(Trouble::other)?;
            // fe2o3-amqp takes the late end of a dropped session for an error here, so the round trip above is the proof.
            _ = handle.close().await;
            Ok(())
        };
        self.answer(&"", close).await
    }

    async fn give_up(&self, why: String) -> Error {
        Error::Unavailable(format!(
            "lost the broker at {}: {}",
            self.url,
            self.loss.get_or_init(async || why).await
        ))
    }
}

async fn log_in(
    url: BrokerUrl,
    via: Option<SocketAddr>,
) -> Result<(ConnectionHandle<()>, Greeting, Addresses), String> {
    let (stream, greeting) = transport::connect(&url, via).await.map_err(|error| error.to_string())?;
    let login = url.uri.authority.userinfo.clone();
    let sasl = match url.has_login {
        true => SaslProfile::Plain { username: login.username, password: login.password },
        false => SaslProfile::Anonymous,
    };
    let host = if url.uri.vhost == "/" { url.host_and_port().0 } else { format!("vhost:{}", url.uri.vhost) };
    let mut builder =
        fe2o3_amqp::Connection::builder().container_id(unique_name()).hostname(&*host).sasl_profile(sasl);
    // The broker is asked to be heard twice in this time.
    if let seconds @ 1.. = url.uri.query.heartbeat.unwrap_or(HEARTBEAT) {
        builder = builder.idle_time_out(u32::from(seconds) * 2_000);
    }
    let handle = builder.open_with_stream(stream).await.map_err(|error| match error {
        OpenError::SaslError { .. } => "the login was refused".into(),
        OpenError::ProtocolHeaderMismatch(_) => "it does not speak AMQP 1.0 with SASL".into(),
        OpenError::RemoteClosedWithError(error) => words(&error),
        OpenError::Io(error) => error.to_string(),
        other => other.to_string(),
    })?;
    let properties = greeting.borrow().as_ref().and_then(|open| open.properties.clone()).unwrap_or_default();
    Ok((handle, greeting, Addresses::of(&properties)?))
}
