//! The layout, as a plain AMQP client sees and writes it.

use std::sync::Arc;

use futures_util::StreamExt;
use jms::{
    Body, DeliveryMode, Destination, DestinationKind, Error, Headers, Message, Provider, SendOptions,
    Session, Value,
};
use lapin::message::Delivery;
use lapin::options::{BasicConsumeOptions, QueueDeclareOptions};
use lapin::types::{AMQPValue, FieldTable};
use lapin::{BasicProperties, Channel, Connection, ConnectionProperties, Consumer};
use testkit::contract::run;

use crate::support::{SHARED, provider};

/// A session of ours, and a plain AMQP client with a queue of its own.
struct Peers {
    session: Arc<dyn Session>,
    channel: Channel,
    queue: Destination,
    consumer: Consumer,
}

fn with_peers(test: impl AsyncFnOnce(Peers) -> Result<(), Error>) {
    let provider = provider();
    run(async {
        let connection = Connection::connect(&SHARED.url(), ConnectionProperties::default()).await.unwrap();
        let channel = connection.create_channel().await.unwrap();
        let exclusive = QueueDeclareOptions { exclusive: true, ..Default::default() };
        let queue = channel.queue_declare("".into(), exclusive, FieldTable::default()).await.unwrap();
        let queue = Destination::queue(queue.name().as_str());
        let consumer = consume(&channel, &queue.name).await;
        test(Peers { session: provider.open().await?, channel, queue, consumer }).await
    });
}

async fn consume(channel: &Channel, queue: &str) -> Consumer {
    let options = BasicConsumeOptions { no_ack: true, ..Default::default() };
    channel.basic_consume(queue.into(), "".into(), options, FieldTable::default()).await.unwrap()
}

impl Peers {
    /// Sends through the provider, and gives the message with what the plain client got.
    async fn export(&mut self, message: Message, options: SendOptions) -> Result<(Message, Delivery), Error> {
        let sent = self.session.send(&self.queue, message, options).await?;
        Ok((sent, self.consumer.next().await.unwrap().unwrap()))
    }

    /// Publishes from the plain client, and gives what the provider makes of it, without the destination.
    async fn import(&self, properties: BasicProperties, body: &[u8]) -> Result<Message, Error> {
        let queue = self.session.create(DestinationKind::Queue).await?;
        let key = queue.name.as_str().into();
        self.channel.basic_publish("".into(), key, Default::default(), body, properties).await.unwrap();
        let mut message = self.session.subscribe(&queue).await?.receive().await?.unwrap();
        assert_eq!(message.headers.destination.take(), Some(queue));
        Ok(message)
    }
}

fn text(text: &str) -> AMQPValue {
    AMQPValue::LongString(text.into())
}

fn table<const N: usize>(entries: [(&str, AMQPValue); N]) -> FieldTable {
    let mut table = FieldTable::default();
    for (name, value) in entries {
        table.insert(name.into(), value);
    }
    table
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_message_travels_in_native_fields() {
    with_peers(async |mut peers| {
        let mut message = Message::text("<é/>");
        message.headers.correlation_id = Some("c1".into());
        message.headers.reply_to = Some(Destination::new(DestinationKind::TemporaryQueue, "replies"));
        message.headers.jms_type = Some("order".into());
        let values = [true.into(), 1i8.into(), 2i16.into(), 3.into(), 4i64.into(), 5f32.into(), 6.0.into()];
        for (name, value) in "tbsIlfdSV".chars().zip(values.into_iter().chain(["7".into(), Value::Null])) {
            message.properties.insert(name, value);
        }
        let options = SendOptions { priority: 7, time_to_live: 90_000, ..SendOptions::default() };
        let (Message { headers, .. }, delivery) = peers.export(message, options).await?;

        let expected = BasicProperties::default()
            .with_content_type("application/octet-stream".into())
            .with_delivery_mode(2)
            .with_priority(7)
            .with_correlation_id("c1".into())
            .with_reply_to("replies".into())
            .with_expiration("90000".into())
            .with_headers(table([
                ("JMSMessageID", text(&headers.message_id.unwrap())),
                ("JMSCorrelationID", text("c1")),
                ("JMSDeliveryMode", text("PERSISTENT")),
                ("JMSPriority", AMQPValue::LongInt(7)),
                ("JMSTimestamp", AMQPValue::LongLongInt(headers.timestamp.unwrap())),
                ("JMSExpiration", AMQPValue::LongLongInt(headers.expiration.unwrap())),
                ("JMSType", text("TextMessage")),
                ("JMS.sjms.JMSType", text("order")),
                ("JMS.sjms.destinationKind", text("queue")),
                ("JMS.sjms.replyToKind", text("temp-queue")),
                ("JMS.sjms.nulls", AMQPValue::FieldArray(vec![text("V")].into())),
                ("t", AMQPValue::Boolean(true)),
                ("b", AMQPValue::ShortShortInt(1)),
                ("s", AMQPValue::ShortInt(2)),
                ("I", AMQPValue::LongInt(3)),
                ("l", AMQPValue::LongLongInt(4)),
                ("f", AMQPValue::Float(5.0)),
                ("d", AMQPValue::Double(6.0)),
                ("S", text("7")),
            ]));
        assert_eq!(delivery.properties, expected);
        assert_eq!((delivery.exchange.as_str(), delivery.data.as_slice()), ("", "<é/>".as_bytes()));
        Ok(())
    });
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn only_text_is_marked_as_text() {
    with_peers(async |mut peers| {
        for (jms_type, on_the_wire) in [("order", Some(text("order"))), ("TextMessage", None)] {
            let mut message = Message::bytes("a");
            message.headers.jms_type = Some(jms_type.into());
            let (_, delivery) = peers.export(message, SendOptions::default()).await?;
            let headers = delivery.properties.headers().clone().unwrap();
            assert_eq!(headers.inner().get("JMSType"), on_the_wire.as_ref());
        }
        Ok(())
    });
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_change_to_either_copy_of_a_fact_is_seen() {
    with_peers(async |mut peers| {
        let mut message = Message::text("a");
        message.headers.correlation_id = Some("c1".into());
        let options = SendOptions { time_to_live: 90_000, ..SendOptions::default() };
        let (mut sent, Delivery { properties, .. }) = peers.export(message, options).await?;
        sent.headers.destination = None;
        assert_eq!(peers.import(properties.clone(), b"a").await?, sent);
        let facts = |it: Headers| (it.delivery_mode, it.priority, it.correlation_id, it.expiration);

        let changed = properties.clone().with_delivery_mode(1).with_priority(0);
        let changed = changed.with_correlation_id("c2".into()).with_expiration("80000".into());
        let expiration = sent.headers.timestamp.map(|at| at + 80_000);
        assert_eq!(
            facts(peers.import(changed, b"a").await?.headers),
            (Some(DeliveryMode::NonPersistent), Some(0), Some("c2".into()), expiration)
        );

        let mut headers = properties.headers().clone().unwrap();
        let dropped = BasicProperties::default().with_headers(headers.clone());
        assert_eq!(facts(peers.import(dropped, b"a").await?.headers), (None, None, None, Some(0)));

        headers.insert("JMSPriority".into(), AMQPValue::LongInt(9));
        sent.properties.insert("JMSPriority", 9);
        assert_eq!(peers.import(properties.with_headers(headers), b"a").await?, sent);
        Ok(())
    });
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_message_of_the_rabbitmq_jms_client_is_read() {
    with_peers(async |peers| {
        let properties = BasicProperties::default()
            .with_delivery_mode(2)
            .with_priority(6)
            .with_reply_to("replies".into())
            .with_expiration("90000".into())
            .with_headers(table([
                ("JMSMessageID", text("ID:1")),
                ("JMSCorrelationID", text("c1")),
                ("JMSDeliveryMode", text("PERSISTENT")),
                ("JMSPriority", AMQPValue::LongInt(6)),
                ("JMSTimestamp", AMQPValue::LongLongInt(1_700_000_000_123)),
                ("JMSType", text("TextMessage")),
                ("SOAPJMS_isFault", AMQPValue::Boolean(false)),
            ]));
        let mut expected = Message::text("<a/>");
        expected.properties.insert("SOAPJMS_isFault", false);
        expected.headers = Headers {
            reply_to: Some(Destination::queue("replies")),
            message_id: Some("ID:1".into()),
            correlation_id: Some("c1".into()),
            delivery_mode: Some(DeliveryMode::Persistent),
            priority: Some(6),
            timestamp: Some(1_700_000_000_123),
            expiration: Some(1_700_000_090_123),
            redelivered: Some(false),
            ..Headers::default()
        };
        assert_eq!(peers.import(properties.clone(), b"<a/>").await?, expected);
        assert_eq!(peers.import(properties, b"\xff").await?.body, Body::Bytes(vec![0xff].into()));
        Ok(())
    });
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_message_that_knows_no_jms_is_read() {
    with_peers(async |peers| {
        let nested = AMQPValue::FieldTable(table([("a", AMQPValue::LongInt(1))]));
        let properties = BasicProperties::default()
            .with_message_id("m1".into())
            .with_correlation_id("c1".into())
            .with_timestamp(1_700_000_000)
            .with_headers(table([
                ("void", AMQPValue::Void),
                ("unsigned", AMQPValue::LongUInt(u32::MAX)),
                ("list", AMQPValue::FieldArray(vec![text("x"), nested].into())),
                ("JMSPriority", text("urgent")),
            ]));
        let mut expected = Message::bytes("<a/>");
        expected.properties.insert("void", Value::Null);
        expected.properties.insert("unsigned", i64::from(u32::MAX));
        expected.properties.insert("list", "[x, {a=1}]");
        expected.properties.insert("JMSPriority", "urgent");
        expected.headers = Headers {
            message_id: Some("m1".into()),
            correlation_id: Some("c1".into()),
            timestamp: Some(1_700_000_000_000),
            expiration: Some(0),
            redelivered: Some(false),
            ..Headers::default()
        };
        assert_eq!(peers.import(properties, b"<a/>").await?, expected);
        Ok(())
    });
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_reply_reaches_a_direct_reply_address() {
    const ADDRESS: &str = "amq.rabbitmq.reply-to";
    with_peers(async |peers| {
        let mut replies = consume(&peers.channel, ADDRESS).await;
        let request = peers.import(BasicProperties::default().with_reply_to(ADDRESS.into()), b"").await?;
        let reply_to = request.headers.reply_to.unwrap();
        peers.session.send(&reply_to, Message::text("reply"), SendOptions::default()).await?;
        assert_eq!(replies.next().await.unwrap().unwrap().data, b"reply");
        Ok(())
    });
}
