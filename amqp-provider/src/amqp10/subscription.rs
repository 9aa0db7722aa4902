//! A consumer, on a link of its own.

use std::pin::pin;
use std::sync::Arc;

use fe2o3_amqp::Receiver;
use fe2o3_amqp::link::delivery::DeliveryInfo;
use fe2o3_amqp::link::receiver::CreditMode;
use fe2o3_amqp::link::{LinkStateError, ReceiverAttachError, RecvError};
use fe2o3_amqp::types::definitions::SenderSettleMode;
use fe2o3_amqp::types::messaging::{Body, DistributionMode, Modified, Outcome, Source, TerminusExpiryPolicy};
use fe2o3_amqp::types::primitives::{Symbol, Value};
use futures_util::FutureExt;
use jms::{Destination, Error, Message, Subscription, async_trait};
use serde_amqp::described::Described;
use serde_amqp::descriptor::Descriptor;
use tokio::sync::{Mutex, oneshot, watch};
use tokio::task::{JoinHandle, unconstrained};

use super::connection::{Connection, Linked, Trouble};
use super::decode::decode;
use super::layout::{SELECTOR_FILTER, capability};
use crate::conduct::{BACKGROUND, prefetch, unique_name, until_unused};

/// `None` once it has ended.
type SharedReceiver = Arc<Mutex<Option<Consumer>>>;

struct Consumer {
    linked: Linked<Receiver>,
    /// What was handed over and never acknowledged.
    seen: Vec<DeliveryInfo>,
}

/// The outcome for a message that may have been seen, so that the broker counts its delivery.
const FAILED: Modified =
    Modified { delivery_failed: Some(true), undeliverable_here: None, message_annotations: None };

/// Which messages a link is given.
pub enum Taking<'a> {
    All,
    /// By a JMS selector. The link is refused unless the broker says that it applies it.
    Selected(&'a str),
    /// The messages stay in their queue.
    Copies,
}

pub struct Amqp10Subscription {
    receiver: SharedReceiver,
    connection: Arc<Connection>,
    from: Destination,
    session_closed: watch::Receiver<bool>,
    _in_use: oneshot::Sender<()>,
}

impl Amqp10Subscription {
    /// Consumes from `node`, which holds the messages of `from`. Also gives the task that ends it.
    pub async fn start(
        connection: Arc<Connection>,
        from: &Destination,
        node: &Destination,
        taking: Taking<'_>,
        session_closed: watch::Receiver<bool>,
    ) -> Result<(Self, JoinHandle<()>), Error> {
        let source = Source::builder()
            .address(connection.addresses.address(node))
            .expiry_policy(TerminusExpiryPolicy::LinkDetach)
            .default_outcome(Outcome::Modified(FAILED))
            .capabilities(vec![Symbol::from(capability(node.kind))]);
        let source = match taking {
            Taking::All => source,
            Taking::Selected(selector) => {
                let filter =
                    Described { descriptor: Descriptor::Code(SELECTOR_FILTER), value: selector.into() };
                source.add_to_filter("jms-selector", filter)
            }
            Taking::Copies => source.distribution_mode(DistributionMode::Copy),
        };
        let receiver = Receiver::builder()
            .name(unique_name())
            .source(source.build())
            .sender_settle_mode(SenderSettleMode::Unsettled)
            .credit_mode(CreditMode::Auto(prefetch(from).into()));
        let attach = async |session: &mut _| {
            receiver.attach(session).await.map_err(|error| match error {
                ReceiverAttachError::RemoteClosedWithError(error) => Trouble::Told(error),
                ReceiverAttachError::SessionStopped(reason) => reason.into(),
                other => Trouble::other(other),
            })
        };
        let receiver = Arc::new(Mutex::new(Some(Consumer {
            linked: connection.attach(from, attach).await?,
            seen: Vec::new(),
        })));
        let (_in_use, dropped) = oneshot::channel();
        let ended =
            BACKGROUND.spawn(end(connection.clone(), receiver.clone(), dropped, session_closed.clone()));
        Ok((Self { receiver, connection, from: from.clone(), session_closed, _in_use }, ended))
    }

    async fn next(&mut self, acknowledge: bool) -> Result<Option<Message>, Error> {
        let next = async {
            let mut receiver = self.receiver.lock().await;
            let Some(Consumer { linked: Linked { link, .. }, seen }) = &mut *receiver else {
                return Ok(None);
            };
            let received = self.connection.while_alive(pin!(link.recv::<Body<Value>>().map(Ok))).await;
            let trouble = match received
                .unwrap_or(Err(RecvError::LinkStateError(LinkStateError::IllegalState)))
            {
                Ok(delivery) => {
                    // This only queues the acknowledgement. If it yielded, a caller who gives up would lose the message.
                    if acknowledge {
                        _ = unconstrained(link.accept(&delivery)).await;
                    } else {
                        seen.push((&delivery).into());
                    }
                    return Ok(Some(decode(delivery.into_message(), &self.from, &self.connection.addresses)));
                }
                Err(RecvError::MessageDecode(error)) => {
                    return Err(Error::Refused(format!("a message cannot be read: {}", error.source)));
                }
                Err(RecvError::LinkStateError(
                    LinkStateError::RemoteClosed | LinkStateError::RemoteDetached,
                )) => None,
                Err(RecvError::LinkStateError(error)) => Some(error.into()),
                Err(other) => Some(Trouble::other(other)),
            };
            if let Some(trouble) = trouble {
                match self.connection.explain(&self.from, trouble).await {
                    Error::NoSuchDestination(_) => {}
                    error => return Err(error),
                }
            }
            *receiver = None;
            Ok(None)
        };
        let mut closing = self.session_closed.clone();
        tokio::select! {
            biased;
            Ok(()) = closing.wait_for(|&closed| closed).map(|result| result.map(drop)) => Ok(None),
            message = next => message,
        }
    }
}

/// Closes the link once the subscription is dropped or its session closed. The connection is kept until then.
async fn end(
    connection: Arc<Connection>,
    receiver: SharedReceiver,
    dropped: oneshot::Receiver<()>,
    session_closed: watch::Receiver<bool>,
) {
    until_unused(dropped, session_closed).await;
    let Some(Consumer { linked: Linked { mut link, session: _session }, seen }) =
        receiver.lock().await.take()
    else {
        return;
    };
    let close = async {
        // Artemis does not apply the default outcome when a link closes in good order.
        _ = link.modify_all(seen, FAILED).await;
        // Nobody saw these, so they go back without being counted.
        link.set_credit_mode(CreditMode::Manual);
        while let Some(Ok(unseen)) = unconstrained(link.recv::<Body<Value>>()).now_or_never() {
            _ = link.release(&unseen).await;
        }
        link.close().await.map_err(Trouble::other)
    };
    _ = connection.while_alive(close).await;
}

#[async_trait]
impl Subscription for Amqp10Subscription {
    async fn receive(&mut self) -> Result<Option<Message>, Error> {
        self.next(true).await
    }

    async fn receive_unacknowledged(&mut self) -> Result<Option<Message>, Error> {
        self.next(false).await
    }
}
