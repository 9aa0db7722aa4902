//! How we behave towards a broker, in either protocol.

use std::sync::LazyLock;
use std::time::Duration;

use jms::Destination;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::{oneshot, watch};

/// In seconds. Each side gives the other up after two periods of silence.
pub(crate) const HEARTBEAT: u16 = 2;

/// The last resort against a broker that sends heartbeats but leaves a call unanswered. It is long because
/// a call may wait behind a large body.
pub(crate) const CALL_LIMIT: Duration = Duration::from_secs(60);

/// How long a broker may take over the login, or block publishing for lack of memory or disk.
pub(crate) const PATIENCE: Duration = Duration::from_secs(5);

/// The cause to give when none is known.
pub(crate) const CLOSED: &str = "the connection is closed";

/// How many sends and other calls may await the broker's answer at one time. The rest wait for their turn.
pub(crate) const CONCURRENT_CALLS: u16 = 256;

/// How many messages the broker may deliver ahead of `receive`. Those in a temporary queue are kept from no other
/// consumer, and to leave them there would add to the latency of a load test.
pub(crate) fn prefetch(from: &Destination) -> u16 {
    if from.kind.is_temporary() { 512 } else { 16 }
}

/// Heartbeats get a thread of their own: on the caller's runtime, long computations would delay them until
/// the broker hangs up.
pub(crate) static BACKGROUND: LazyLock<Runtime> = LazyLock::new(|| {
    let runtime = Builder::new_multi_thread().worker_threads(1).thread_name("amqp").enable_all().build();
    runtime.expect("the system should allow one more thread")
});

pub(crate) fn unique_name() -> String {
    format!("sjms.{}", uuid::Uuid::new_v4())
}

/// Ready once a subscription is dropped, or its session is closed.
pub(crate) async fn until_unused(dropped: oneshot::Receiver<()>, mut session_closed: watch::Receiver<bool>) {
    tokio::select! {
        _ = dropped => {}
        Ok(_) = session_closed.wait_for(|&closed| closed) => {}
    }
}
