//! A consumer, on a channel of its own.

use std::pin::pin;
use std::sync::Arc;

use futures_util::{FutureExt, StreamExt};
use jms::{Destination, Error, Message, Subscription, async_trait};
use lapin::options::{BasicAckOptions, BasicConsumeOptions, BasicQosOptions};
use lapin::protocol::constants::REPLY_SUCCESS;
use lapin::types::{FieldTable, ShortString};
use lapin::{Channel, Consumer};
use tokio::sync::{oneshot, watch};
use tokio::task::JoinHandle;

use super::connection::Connection;
use super::decode::decode;
use crate::conduct::{BACKGROUND, prefetch, until_unused};

pub(crate) struct AmqpSubscription {
    /// `None` once the broker has ended it.
    consumer: Option<Consumer>,
    channel: Channel,
    connection: Arc<Connection>,
    from: Destination,
    session_closed: watch::Receiver<bool>,
    _in_use: oneshot::Sender<()>,
}

impl AmqpSubscription {
    /// Consumes from `queue`, which holds the messages of `from`. Also gives the task that ends it.
    pub async fn start(
        connection: Arc<Connection>,
        from: &Destination,
        queue: ShortString,
        session_closed: watch::Receiver<bool>,
    ) -> Result<(Self, JoinHandle<()>), Error> {
        let channel = connection.channel().await?;
        let consume = async {
            channel.basic_qos(prefetch(from), BasicQosOptions::default()).await?;
            let options = BasicConsumeOptions::default();
            channel.basic_consume(queue, "".into(), options, FieldTable::default()).await
        };
        let consumer = connection.answer(consume).await.map_err(|error| match error {
            Error::NoSuchDestination(_) => Error::NoSuchDestination(from.to_string()),
            other => other,
        })?;
        let (_in_use, dropped) = oneshot::channel();
        let ended = BACKGROUND.spawn(end(channel.clone(), consumer.clone(), dropped, session_closed.clone()));
        let (consumer, from) = (Some(consumer), from.clone());
        Ok((Self { consumer, channel, connection, from, session_closed, _in_use }, ended))
    }
}

/// Closes the channel once the subscription is dropped or its session closed. The broker then takes back
/// what was delivered and not received.
///
/// The consumer is kept until then. Dropping it earlier would start a cancel, and if that met the closing
/// channel, lapin would fail the whole connection.
async fn end(
    channel: Channel,
    _consumer: Consumer,
    dropped: oneshot::Receiver<()>,
    session_closed: watch::Receiver<bool>,
) {
    until_unused(dropped, session_closed).await;
    // This fails only if the channel is gone already.
    let _ = channel.close(REPLY_SUCCESS, "OK".into()).await;
}

#[async_trait]
impl Subscription for AmqpSubscription {
    async fn receive(&mut self) -> Result<Option<Message>, Error> {
        self.next(true).await
    }

    async fn receive_unacknowledged(&mut self) -> Result<Option<Message>, Error> {
        self.next(false).await
    }
}

impl AmqpSubscription {
    async fn next(&mut self, acknowledge: bool) -> Result<Option<Message>, Error> {
        let Self { consumer, channel, connection, from, session_closed, .. } = self;
        let next = async {
            while let Some(deliveries) = consumer {
                let Some(delivery) = deliveries.next().await.transpose()? else { break };
                // The borrow holds `close` back, so that no acknowledgement follows the end of the channel.
                let closed = session_closed.borrow();
                // One poll queues it. To wait until it is written would let a caller who gives up lose the
                // message.
                let ack = channel.basic_ack(delivery.delivery_tag, BasicAckOptions::default());
                if !*closed && (!acknowledge || !matches!(ack.now_or_never(), Some(Err(_)))) {
                    return Ok(Some(delivery));
                }
            }
            *consumer = None;
            Ok(None)
        };
        let next = pin!(next);
        let mut closing = session_closed.clone();
        let delivery = tokio::select! {
            biased;
            Ok(_) = closing.wait_for(|&closed| closed) => None,
            delivery = connection.while_alive(next) => delivery?,
        };
        Ok(delivery.map(|delivery| decode(delivery, from)))
    }
}
