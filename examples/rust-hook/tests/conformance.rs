//! The corpus, run from `cargo test`.

use std::sync::Arc;

use rust_hook_example::{Consumer, Producer};
use sjms::jms::Session;
use sjms::{
    Application, Call, Client, Endpoint, Failure, Party, Payload, RunResult, Service, Suite, Verdict,
    async_trait,
};

#[test]
fn the_producer_conforms() {
    Suite::new().client(Producer).run().assert_conforms();
}

#[test]
fn the_consumer_conforms() {
    Suite::new().service(Consumer).run().assert_conforms();
}

#[test]
fn they_conform_together() {
    Suite::new().client(Producer).service(Consumer).run().assert_conforms();
}

// The rest shows that these tests can fail.

/// Forgets the parameters of its address.
struct BrokenProducer;

#[async_trait]
impl Client for BrokenProducer {
    async fn call(&self, session: Arc<dyn Session>, call: &Call) -> Result<Option<Payload>, Failure> {
        let mut call = call.clone();
        call.address.truncate(call.address.find('?').unwrap_or(call.address.len()));
        Producer.call(session, &call).await
    }
}

/// Takes every operation for one-way.
struct BrokenConsumer;

#[async_trait]
impl Service for BrokenConsumer {
    async fn serve(
        &self,
        session: Arc<dyn Session>,
        endpoint: &Endpoint,
        application: Application,
    ) -> Result<(), Failure> {
        let mut endpoint = endpoint.clone();
        endpoint.one_way = true;
        Consumer.serve(session, &endpoint, application).await
    }
}

fn assert_only_blames(result: &RunResult, party: Party) {
    assert_eq!(result.conforms(false), Some(false));
    for case in result.cases.iter().filter(|case| case.verdict == Verdict::Failed) {
        assert!(case.defects.iter().all(|defect| defect.party == party), "{case:#?}");
    }
}

#[test]
fn a_broken_producer_is_blamed() {
    assert_only_blames(&Suite::new().client(BrokenProducer).service(Consumer).run(), Party::Client);
}

#[test]
fn a_broken_consumer_is_blamed() {
    assert_only_blames(&Suite::new().client(Producer).service(BrokenConsumer).run(), Party::Service);
}

#[test]
#[should_panic(expected = "FAIL headers/priority-from-uri   client at fault")]
fn a_broken_producer_fails_the_test() {
    Suite::new().client(BrokenProducer).run().assert_conforms();
}
