//! The far end of a load: a queue whose messages are counted, and answered if they ask for it.

use std::error::Error;
use std::sync::Arc;

use sjms::jms::{self, Destination, Message, SendOptions, Session, Subscription, async_trait};
use sjms::load::StandIn;
use sjmsmdl::{Limits, MessageParser};
use tokio::runtime::Runtime;
use tokio::sync::mpsc;

const MARKER: &str = "marker";

pub struct Target {
    pub queue: Destination,
    session: Arc<dyn Session>,
    counts: mpsc::UnboundedReceiver<u64>,
    runtime: Runtime,
}

impl Target {
    pub fn start(provider: &str) -> Result<Self, Box<dyn Error>> {
        let (runtime, provider) = (Runtime::new()?, sjms::provider_named(provider, None, Limits::default())?);
        let session = runtime.block_on(provider.open())?;
        let queue = runtime.block_on(session.create_lasting())?;
        let (at_markers, counts) = mpsc::unbounded_channel();
        let requests = Counting { inner: runtime.block_on(session.subscribe(&queue))?, count: 0, at_markers };
        runtime.spawn(StandIn::default().serve(
            session.clone(),
            Box::new(requests),
            MessageParser::default(),
        ));
        Ok(Self { queue, session, counts, runtime })
    }

    /// Puts a marker behind what has been sent so far, since the queue may hold some of it still.
    pub fn mark(&self) -> Result<(), jms::Error> {
        let mut marker = Message::text("");
        marker.properties.insert(MARKER, true);
        self.runtime.block_on(self.session.send(&self.queue, marker, SendOptions::default())).map(drop)
    }

    /// How many messages stood before the next marker.
    pub fn count(&mut self) -> Result<u64, &'static str> {
        self.counts.blocking_recv().ok_or("the target has stopped")
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        _ = self
            .runtime
            .block_on(async { self.session.delete(&self.queue).await.and(self.session.close().await) });
    }
}

struct Counting {
    inner: Box<dyn Subscription>,
    count: u64,
    at_markers: mpsc::UnboundedSender<u64>,
}

#[async_trait]
impl Subscription for Counting {
    async fn receive(&mut self) -> Result<Option<Message>, jms::Error> {
        let message = self.inner.receive().await?;
        match message.as_ref().and_then(|message| message.properties.get(MARKER)) {
            Some(_) => _ = self.at_markers.send(self.count),
            None => self.count += 1,
        }
        Ok(message)
    }
}
