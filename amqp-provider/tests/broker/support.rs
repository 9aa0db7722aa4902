use std::sync::LazyLock;

use jms::Error;
use sjms_amqp_provider::AmqpProvider;
use testkit::RabbitMq;

/// The node of the tests that do it no harm.
pub static SHARED: LazyLock<RabbitMq> = LazyLock::new(RabbitMq::start_with_tls);

/// A provider on the shared node. Tests call this before their clock starts, as it may have to boot the node.
pub fn provider() -> AmqpProvider {
    AmqpProvider::new(&SHARED.url()).unwrap()
}

/// Asserts that `result` blames the broker at `url`, names its host and port, and gives this cause.
#[track_caller]
pub fn assert_unavailable<T>(result: Result<T, Error>, url: &str, cause: &str) {
    let error = result.err();
    let Some(Error::Unavailable(text)) = error else { panic!("expected Unavailable, got {error:?}") };
    let address = url.split(['@', '/', '?']).find(|part| part.starts_with("127.0.0.1:")).expect("an address");
    assert!(text.contains(&format!(":***@{address}")) && text.contains(cause), "{text}");
}
