//! Each fault is blamed on the party that has it, and on no other, across the whole corpus.

use std::sync::Arc;
use std::time::Duration;

use sjms::corpus::Corpus;
use sjms::jms::{Body, DeliveryMode, Destination, Error, Message, Session};
use sjms::{
    Application, Call, CaseResult, Checkpoint, Client, Endpoint, Failure, Party, Payload, ReferenceClient,
    ReferenceService, RunResult, Service, Suite, Verdict, async_trait,
};

use crate::support::PRIORITY_CASE;
use crate::tampering::{Outgoing, Tampering};

fn with_fault(party: Party, tamper: fn(&mut Outgoing)) -> Suite {
    match party {
        Party::Client => Suite::new().client(Tampering(tamper)),
        Party::Provider => Suite::new().provider(Tampering(tamper)),
        Party::Service | Party::ServiceOrProvider => Suite::new().service(Tampering(tamper)),
    }
}

/// One case, with little patience, for faults that show only when the time runs out.
fn only(id: &str, suite: Suite) -> CaseResult {
    suite
        .corpus(Corpus::built_in().filter(&[id]).unwrap())
        .timeout(Duration::from_millis(700))
        .run()
        .cases
        .remove(0)
}

#[track_caller]
fn assert_blames(case: &CaseResult, party: Party, rule: &str) {
    assert_eq!((case.verdict, case.blame), (Verdict::Failed, Some(party)), "{case:#?}");
    assert!(case.defects.iter().all(|defect| defect.party == party), "{case:#?}");
    assert!(
        case.defects.iter().flat_map(|defect| &defect.findings).any(|finding| finding.rule.name == rule),
        "{case:#?}"
    );
}

#[track_caller]
fn assert_caught(result: &RunResult, party: Party, rule: &str) {
    for case in &result.cases {
        assert!(
            case.verdict != Verdict::Errored && case.defects.iter().all(|defect| defect.party == party),
            "{rule}: {case:#?}"
        );
    }
    let mut findings = result.cases.iter().flat_map(|case| &case.defects).flat_map(|defect| &defect.findings);
    assert!(findings.any(|finding| finding.rule.name == rule), "{rule} was never broken");
    assert_eq!(result.conforms(false), Some(false));
}

fn drop_content_type(call: &mut Outgoing) {
    call.message.properties.remove("SOAPJMS_contentType");
}

fn text_to_bytes(call: &mut Outgoing) {
    if let Body::Text(Some(text)) = &call.message.body {
        call.message.body = Body::Bytes(text.as_bytes().clone());
    }
}

fn retype_is_fault(call: &mut Outgoing) {
    if call.message.properties.remove("SOAPJMS_isFault").is_some() {
        call.message.properties.insert("SOAPJMS_isFault", 1);
    }
}

fn cut_body(call: &mut Outgoing) {
    if let Body::Bytes(bytes) = &mut call.message.body {
        bytes.truncate(bytes.len() / 2);
    }
}

#[test]
fn a_provider_that_drops_a_property_is_blamed_as_the_provider() {
    let result = with_fault(Party::Provider, drop_content_type).run();
    assert_caught(&result, Party::Provider, "provider-fidelity");
    let first = &result.cases.iter().find(|case| case.id == PRIORITY_CASE).unwrap().defects[0];
    assert_eq!(
        (first.checkpoint, &*first.differences[0].path),
        (Checkpoint::RequestReceived, "SOAPJMS_contentType")
    );
}

#[test]
fn other_faults_of_the_provider() {
    for tamper in [text_to_bytes, retype_is_fault, cut_body] {
        assert_caught(&with_fault(Party::Provider, tamper).run(), Party::Provider, "provider-fidelity");
    }
    assert_caught(
        &with_fault(Party::Provider, |call| call.options.priority = 4).run(),
        Party::Provider,
        "send-stamps",
    );
    assert_caught(
        &with_fault(Party::Provider, |call| call.message.headers.correlation_id = None).run(),
        Party::Provider,
        "send-stamps",
    );
    assert_caught(
        &with_fault(Party::Provider, |call| call.copies = 2).run(),
        Party::Provider,
        "provider-delivery",
    );
    assert_blames(
        &only(PRIORITY_CASE, with_fault(Party::Provider, |call| call.copies = 0)),
        Party::Provider,
        "provider-delivery",
    );
}

#[test]
fn faults_of_the_client() {
    let faults: [(fn(&mut Outgoing), _); 8] = [
        (drop_content_type, "content-type-present"),
        (cut_body, "envelope-well-formed"),
        (|call| call.options.priority = 4, "priority-header"),
        (|call| call.options.time_to_live = 0, "expiration-header"),
        (|call| call.to = Destination::queue("elsewhere"), "destination"),
        (|call| call.copies = 2, "message-sent"),
        (|call| call.message.headers.reply_to = None, "reply-to-present"),
        (|call| _ = call.message.headers.reply_to.get_or_insert(Destination::queue("r")), "one-way-reply-to"),
    ];
    for (tamper, rule) in faults {
        assert_caught(&with_fault(Party::Client, tamper).run(), Party::Client, rule);
    }
}

#[test]
fn faults_of_the_service() {
    let faults: [(fn(&mut Outgoing), _); 8] = [
        (drop_content_type, "content-type-present"),
        (cut_body, "envelope-well-formed"),
        (text_to_bytes, "response-message-type"),
        (retype_is_fault, "is-fault-readable"),
        (|call| call.message.headers.correlation_id = Some("ID:other".into()), "response-correlation"),
        (|call| call.to = Destination::queue("elsewhere"), "response-destination"),
        (|call| call.copies = 0, "response-sent"),
        (|call| call.copies = 2, "response-sent"),
    ];
    for (tamper, rule) in faults {
        assert_caught(&with_fault(Party::Service, tamper).run(), Party::Service, rule);
    }
}

#[test]
fn a_broken_should_only_warns() {
    let result =
        with_fault(Party::Service, |call| call.options.delivery_mode = DeliveryMode::Persistent).run();
    assert!(result.summary.warned > 0);
    assert_eq!((result.conforms(false), result.conforms(true)), (Some(true), Some(false)));
}

#[test]
fn what_the_standard_allows_passes() {
    let embellish: fn(&mut Outgoing) = |call| {
        call.message.properties.insert("vendor", 1i8);
        if call.message.properties.get("SOAPJMS_isFault").is_none() {
            call.message.properties.insert("SOAPJMS_isFault", false);
        }
        call.message.headers.correlation_id.get_or_insert("own-id".into());
    };
    assert_eq!(
        Suite::new().client(Tampering(embellish)).service(Tampering(embellish)).run().conforms(true),
        Some(true)
    );
}

#[test]
fn trouble_of_the_provider_is_no_verdict_on_anybody() {
    let lost = with_fault(Party::Provider, |call| call.error = Some(Error::Unavailable("gone".into()))).run();
    assert_eq!(
        (lost.conforms(false), lost.provider_error.as_deref(), lost.summary.failed),
        (None, Some("gone"), 0)
    );
    let narrow = only(
        PRIORITY_CASE,
        with_fault(Party::Provider, |call| call.error = Some(Error::CannotCarry("too big".into()))),
    );
    assert_eq!((narrow.verdict, narrow.blame), (Verdict::Skipped, None));
}

/// Parties that go wrong in other ways than by what they send.
#[derive(Clone, Copy)]
enum Odd {
    Panics,
    Hangs,
    ChangesThePayload,
    IgnoresItsInput,
}

#[async_trait]
impl Client for Odd {
    async fn call(&self, session: Arc<dyn Session>, call: &Call) -> Result<Option<Payload>, Failure> {
        let reference = ReferenceClient::default();
        match self {
            Self::Panics => panic!("on purpose"),
            Self::Hangs => std::future::pending().await,
            Self::ChangesThePayload => {
                Ok(reference.call(session, call).await?.map(|_| Payload::new(call.version.wrap("<other/>"))))
            }
            Self::IgnoresItsInput => {
                Ok(reference.call(session, call).await.unwrap_or(Some(call.payload.clone())))
            }
        }
    }
}

#[async_trait]
impl Service for Odd {
    async fn serve(
        &self,
        session: Arc<dyn Session>,
        endpoint: &Endpoint,
        application: Application,
    ) -> Result<(), Failure> {
        let version = endpoint.version;
        let application: Application = match self {
            Self::Panics => Arc::new(|_| panic!("on purpose")),
            Self::Hangs => std::future::pending().await,
            Self::ChangesThePayload => Arc::new(move |payload| {
                application(Payload::new(version.wrap("<other/>")));
                payload
            }),
            Self::IgnoresItsInput => {
                let mut requests = session.subscribe(&Destination::queue("orders.in")).await?;
                while requests.receive().await?.is_some() {
                    application(Payload::new(version.wrap("")));
                    session
                        .send(&Destination::queue("log"), Message::text("done"), Default::default())
                        .await?;
                }
                return Ok(());
            }
        };
        ReferenceService::default().serve(session, endpoint, application).await
    }
}

const REFUSAL: &str = "addresses/unsupported-variant-soap11";

#[test]
fn a_crash_is_no_verdict_and_never_a_refusal() {
    for case in [
        only(REFUSAL, Suite::new().client(Odd::Panics)),
        only(PRIORITY_CASE, Suite::new().service(Odd::Panics)),
    ] {
        assert_eq!((case.verdict, case.blame), (Verdict::Errored, None));
        assert!(case.reason.unwrap().ends_with("crashed: on purpose"));
    }
}

#[test]
fn a_living_party_that_stays_silent_has_failed() {
    assert_blames(&only(REFUSAL, Suite::new().client(Odd::Hangs)), Party::Client, "address-refused");
    assert_blames(&only(PRIORITY_CASE, Suite::new().client(Odd::Hangs)), Party::Client, "message-sent");
    assert_blames(&only(PRIORITY_CASE, Suite::new().service(Odd::Hangs)), Party::Service, "service-listens");
}

#[test]
fn a_receiver_answers_for_what_it_hands_over() {
    assert_caught(&Suite::new().client(Odd::ChangesThePayload).run(), Party::Client, "payload-delivered");
    assert_caught(&Suite::new().service(Odd::ChangesThePayload).run(), Party::Service, "payload-delivered");
    assert_caught(&Suite::new().client(Odd::IgnoresItsInput).run(), Party::Client, "defect-refused");
    let careless = only("malformed/one-way-ill-formed", Suite::new().service(Odd::IgnoresItsInput));
    assert_blames(&careless, Party::Service, "defect-refused");
    assert_blames(&careless, Party::Service, "one-way-silence");
    let unasked = only("malformed/request-without-reply-to", Suite::new().service(Odd::IgnoresItsInput));
    assert!(
        unasked
            .defects
            .iter()
            .flat_map(|defect| &defect.findings)
            .any(|found| found.rule.name == "response-unasked")
    );
}

#[test]
fn a_missing_feature_is_skipped_and_counted() {
    let case = only("topics/one-way", Suite::new().client(Odd::Panics));
    assert_eq!(
        (case.verdict, case.reason.as_deref()),
        (Verdict::Skipped, Some("the client does not claim the feature topic-variant"))
    );
}

#[test]
fn a_slow_provider_does_not_use_up_the_time_of_a_party() {
    let slow = |call: &mut Outgoing| call.delay = Duration::from_millis(900);
    assert_eq!(only(PRIORITY_CASE, with_fault(Party::Provider, slow)).verdict, Verdict::Passed);
}
