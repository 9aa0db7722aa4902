//! What the wire cannot carry is refused, harms nothing, and is no less than it has to be.

use std::sync::Arc;

use jms::{
    Destination, DestinationKind, Error, Message, Provider, SendOptions, Session, Subscription, Value,
};
use testkit::contract::{self, run};

use crate::support::provider;

/// A queue with its consumer.
struct Loop(Arc<dyn Session>, Destination, Box<dyn Subscription>);

impl Loop {
    async fn new(provider: &dyn Provider) -> Result<Self, Error> {
        let session = provider.open().await?;
        let queue = session.create(DestinationKind::Queue).await?;
        let subscription = session.subscribe(&queue).await?;
        Ok(Self(session, queue, subscription))
    }

    /// Whether the message is accepted, in which case it must be the next to arrive.
    async fn carries_with(&mut self, message: Message, options: SendOptions) -> Result<bool, Error> {
        match self.0.send(&self.1, message, options).await {
            Err(Error::CannotCarry(_)) => return Ok(false),
            // `assert_eq` would print a body of megabytes.
            sent => assert!(Some(sent?) == self.2.receive().await?, "another message arrived"),
        }
        Ok(true)
    }

    async fn carries(&mut self, message: Message) -> Result<bool, Error> {
        self.carries_with(message, SendOptions::default()).await
    }
}

fn with_property(name: &str, value: impl Into<Value>) -> Message {
    let mut message = Message::text("a");
    message.properties.insert(name, value);
    message
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn some_properties_cannot_be_carried() {
    let provider = provider();
    run(async {
        let mut wire = Loop::new(&provider).await?;
        for value in [Value::from(f32::NAN), f32::INFINITY.into(), f64::NAN.into(), f64::NEG_INFINITY.into()]
        {
            assert!(!wire.carries(with_property("a", value.clone())).await?, "{value:?}");
        }
        for name in ["CC", "BCC", "JMSType", "JMSPriority", "JMSExpiration", "JMS.sjms.nulls"] {
            assert!(!wire.carries(with_property(name, "a")).await?, "{name}");
        }
        for name in ["cc", "JMSReplyTo", "JMS_sjms_nulls", "x-death", "x-delay"] {
            assert!(wire.carries(with_property(name, "a")).await?, "{name}");
        }
        Ok(())
    });
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_short_string_has_255_bytes_and_no_nul() {
    let provider = provider();
    run(async {
        let mut wire = Loop::new(&provider).await?;
        for (text, fits) in [("é".repeat(128), false), ("a\0b".into(), false), ("a".repeat(255), true)] {
            let (mut correlated, mut request) = (Message::text("a"), Message::text("a"));
            correlated.headers.correlation_id = Some(text.clone());
            request.headers.reply_to = Some(Destination::queue(&text));
            for message in [correlated, request, with_property(&text, 1)] {
                assert_eq!(wire.carries(message).await?, fits, "{text:?}");
            }
            let sent =
                wire.0.send(&Destination::topic(&text), Message::text("a"), SendOptions::default()).await;
            assert_eq!(
                sent.err().map(|error| matches!(error, Error::CannotCarry(_))),
                (!fits).then_some(true)
            );
        }
        Ok(())
    });
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_time_to_live_ends_at_ten_years() {
    let provider = provider();
    run(async {
        let mut wire = Loop::new(&provider).await?;
        for (time_to_live, fits) in [(i64::MAX, false), (315_360_000_001, false), (315_360_000_000, true)] {
            let options = SendOptions { time_to_live, ..SendOptions::default() };
            assert_eq!(wire.carries_with(Message::text("a"), options).await?, fits, "{time_to_live}");
        }
        Ok(())
    });
}

/// The search tries both sides of the limit, where a miscount would cost the connection.
#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn headers_may_fill_a_frame_and_no_more() {
    const FRAME: usize = 128 << 10;
    let provider = provider();
    run(async {
        let mut wire = Loop::new(&provider).await?;
        let (mut carried, mut refused) = (0, 2 * FRAME);
        while refused - carried > 1 {
            let size = usize::midpoint(carried, refused);
            let fits = wire.carries(with_property("a", "x".repeat(size))).await?;
            *(if fits { &mut carried } else { &mut refused }) = size;
        }
        assert!((FRAME - 400..FRAME).contains(&carried), "{carried}");
        Ok(())
    });
}

/// The broker's default limit is 128 MiB in RabbitMQ 3, and 16 MiB in RabbitMQ 4.
#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_body_above_the_brokers_limit_harms_no_other_session() {
    let provider = provider();
    run(async {
        let mut wire = Loop::new(&provider).await?;
        let too_large = wire.carries(Message::bytes(vec![7; (128 << 20) + 1]));
        let (carried, ()) = tokio::try_join!(too_large, contract::many_sessions_work_at_once(&provider))?;
        assert!(!carried);
        assert!(wire.carries(Message::bytes(vec![7; 16 << 20])).await?);
        Ok(())
    });
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn what_is_not_ours_is_not_consumed() {
    let (provider, stranger) = (provider(), provider());
    run(async {
        let (session, mut theirs) = (provider.open().await?, Loop::new(&stranger).await?);
        for pattern in ["#", "sjms.*"] {
            let error = session.subscribe(&Destination::topic(pattern)).await.err();
            assert!(matches!(error, Some(Error::Invalid(_))), "{error:?}");
        }
        let error = session.subscribe(&theirs.1).await.err();
        assert!(matches!(error, Some(Error::Refused(_))), "{error:?}");
        session.close().await?;
        assert!(theirs.carries(Message::text("a")).await?);
        Ok(())
    });
}
