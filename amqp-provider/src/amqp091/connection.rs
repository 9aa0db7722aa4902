//! The shared connection: its channels, and the guarantee that no call on it hangs.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use jms::Error;
use lapin::options::ConfirmSelectOptions;
use lapin::protocol::{AMQPErrorKind, AMQPSoftError};
use lapin::tcp::{AsyncTcpStream, TLSConfig};
use lapin::uri::{AMQPScheme, AMQPUri};
use lapin::{Channel, ConnectionProperties, ErrorKind};
use tokio::sync::{Mutex, Semaphore, SemaphorePermit};
use tokio::time::timeout;

use super::liveness::{Liveness, cause};
use crate::conduct::{BACKGROUND, CALL_LIMIT, CLOSED, CONCURRENT_CALLS, HEARTBEAT, PATIENCE};
use crate::url::BrokerUrl;

pub(crate) struct Connection {
    url: BrokerUrl,
    inner: lapin::Connection,
    liveness: Liveness,
    idle: Mutex<Vec<Channel>>,
    calls: Semaphore,
}

impl Connection {
    /// Connects and logs in.
    pub async fn open(url: BrokerUrl, via: Option<SocketAddr>) -> Result<Arc<Self>, Error> {
        let mut uri = url.uri.clone();
        uri.query.heartbeat.get_or_insert(HEARTBEAT);
        // Taken from lapin, whose own timer would race ours and does not cover the login.
        let limit = uri.query.connection_timeout.take().map_or(PATIENCE, Duration::from_millis);
        let attempt = BACKGROUND.spawn(async move {
            let inner = timeout(limit, log_in(uri, via))
                .await
                .map_err(|_| format!("no answer within {limit:?}"))?
                .map_err(|error| cause(&error))?;
            Ok((Liveness::of(&inner), inner))
        });
        let (liveness, inner) = attempt
            .await
            .unwrap_or_else(|panic| Err(panic.to_string()))
            .map_err(|why| Error::Unavailable(format!("cannot connect to the broker at {url}: {why}")))?;
        // Each call has a channel, and subscriptions need some too.
        let calls =
            Semaphore::new((inner.configuration().channel_max() / 4).clamp(1, CONCURRENT_CALLS).into());
        Ok(Arc::new(Self { url, inner, liveness, idle: Mutex::default(), calls }))
    }

    /// The largest frame that the broker takes, in bytes.
    pub fn frame_max(&self) -> usize {
        self.inner.configuration().frame_max() as usize
    }

    /// Fails if the broker is known to be lost.
    pub fn check(&self) -> Result<(), Error> {
        self.liveness.loss().map_or(Ok(()), |why| Err(self.give_up(why)))
    }

    /// Makes a call on a channel that has publisher confirms on.
    ///
    /// The channel is the call's alone. So a returned message belongs to this call, and an error, with
    /// which the broker closes the channel, touches no other.
    pub async fn call<T>(&self, call: impl AsyncFnOnce(&Channel) -> lapin::Result<T>) -> Result<T, Error> {
        self.call_in(self.turn().await, call).await
    }

    /// Waits until a call may be made.
    pub async fn turn(&self) -> SemaphorePermit<'_> {
        self.calls.acquire().await.expect("it is never closed")
    }

    /// The rest of [`call`](Self::call).
    pub async fn call_in<T>(
        &self,
        _turn: SemaphorePermit<'_>,
        call: impl AsyncFnOnce(&Channel) -> lapin::Result<T>,
    ) -> Result<T, Error> {
        let idle = self.idle.lock().await.pop();
        let channel = match idle {
            Some(channel) => channel,
            None => Box::pin(self.confirming_channel()).await?,
        };
        // lapin's futures are large, and each layer that took one by value would copy it.
        let result = self.answer(pin!(call(&channel))).await?;
        self.idle.lock().await.push(channel);
        Ok(result)
    }

    async fn confirming_channel(&self) -> Result<Channel, Error> {
        let channel = self.channel().await?;
        self.answer(channel.confirm_select(ConfirmSelectOptions::default())).await.map(|()| channel)
    }

    /// Opens a channel, which closes when dropped.
    pub async fn channel(&self) -> Result<Channel, Error> {
        self.answer(self.inner.create_channel()).await
    }

    /// Waits for something that the broker owes us.
    pub async fn answer<T>(&self, answer: impl Future<Output = lapin::Result<T>>) -> Result<T, Error> {
        timeout(CALL_LIMIT, self.while_alive(answer))
            .await
            .map_err(|_| self.give_up(format!("no answer within {CALL_LIMIT:?}")))?
    }

    /// Waits for as long as the broker is there.
    pub async fn while_alive<T>(&self, work: impl Future<Output = lapin::Result<T>>) -> Result<T, Error> {
        let result = tokio::select! {
            biased;
            why = self.liveness.lost() => return Err(self.give_up(why)),
            result = work => result,
        };
        if self.inner.status().connected() {
            return result.map_err(|error| self.explain(&error));
        }
        // The watcher is about to learn the first cause, of which this result is only a consequence.
        let why = timeout(Duration::from_millis(500), self.liveness.lost()).await;
        Err(self.give_up(why.unwrap_or_else(|_| CLOSED.into())))
    }

    fn explain(&self, error: &lapin::Error) -> Error {
        let why = cause(error);
        match error.kind() {
            ErrorKind::ProtocolError(error) => match error.kind() {
                AMQPErrorKind::Soft(AMQPSoftError::NOTFOUND) => Error::NoSuchDestination(why),
                // The limit is not announced, and RabbitMQ has no code of its own for it.
                AMQPErrorKind::Soft(AMQPSoftError::PRECONDITIONFAILED) if why.contains("message size") => {
                    Error::CannotCarry(why)
                }
                AMQPErrorKind::Soft(AMQPSoftError::CONTENTTOOLARGE) => Error::CannotCarry(why),
                AMQPErrorKind::Soft(_) => Error::Refused(why),
                AMQPErrorKind::Hard(_) => self.give_up(why),
            },
            ErrorKind::ChannelsLimitReached => Error::Refused(why),
            _ => self.give_up(why),
        }
    }

    fn give_up(&self, why: String) -> Error {
        let why = self.liveness.give_up(why);
        Error::Unavailable(format!("lost the broker at {}: {why}", self.url))
    }
}

async fn log_in(uri: AMQPUri, via: Option<SocketAddr>) -> lapin::Result<lapin::Connection> {
    let properties = ConnectionProperties::default().with_connection_name("sjms".into());
    let Some(relay) = via else { return lapin::Connection::connect_uri(uri, properties).await };
    // The certificate is still that of the broker's own name.
    let connect = async move |uri: AMQPUri, runtime| {
        let stream = AsyncTcpStream::connect(&runtime, relay).await?;
        Ok(match uri.scheme {
            AMQPScheme::AMQP => stream,
            AMQPScheme::AMQPS => stream.into_tls(&uri.authority.host, TLSConfig::default()).await?,
        })
    };
    lapin::Connection::connector(uri, lapin::runtime::default_runtime()?, connect, properties).await
}
