use std::sync::Arc;
use std::time::Duration;

use jms::{Destination, DestinationKind, Error, Message, Provider, SendOptions, Session, Subscription};

/// Runs an asynchronous test that may fail with a JMS error. One that hangs fails after a minute.
pub fn run(test: impl Future<Output = Result<(), Error>>) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
    let result = runtime.block_on(async { tokio::time::timeout(Duration::from_secs(60), test).await });
    result.expect("the test should not hang").expect("the provider should not fail");
}

/// A new session, and a queue of its own.
pub(super) async fn with_queue(provider: &dyn Provider) -> Result<(Arc<dyn Session>, Destination), Error> {
    let session = provider.open().await?;
    let queue = session.create(DestinationKind::Queue).await?;
    Ok((session, queue))
}

/// Sends a text message with the default options.
pub(super) async fn say(session: &dyn Session, to: &Destination, text: &str) -> Result<Message, Error> {
    session.send(to, Message::text(text), SendOptions::default()).await
}

/// The next message, which must come. The count that JMS 2.0 adds to each is taken off.
pub(super) async fn next(subscription: &mut Box<dyn Subscription>) -> Result<Message, Error> {
    let mut message = subscription.receive().await?.expect("the subscription should not have ended");
    message.properties.remove("JMSXDeliveryCount");
    Ok(message)
}
