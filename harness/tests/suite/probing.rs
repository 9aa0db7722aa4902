//! Probes of services with known faults, deployed on the null provider.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use sjms::corpus::Corpus;
use sjms::jms::{Body, Provider};
use sjms::live::{Archive, Site};
use sjms::{Call, Endpoint, Feature, NullProvider, Party, Payload, RunResult, Service, Suite, Verdict};
use sjmsmdl::{Content, Limits, MessageParser, SoapVersion};

use crate::support::Scratch;
use crate::tampering::{Outgoing, Tampering};

/// Its prefixes are declared on the envelope, and the service demands its header block.
fn request(version: SoapVersion) -> String {
    let soap = version.namespace();
    format!(
        "<Envelope xmlns='{soap}' xmlns:q='urn:shop'><Header><q:password>hush</q:password></Header><Body><q:quote>IBM</q:quote></Body></Envelope>"
    )
}

fn is_understood(payload: &Payload) -> bool {
    let envelope = Content::of(payload, &Limits::DEFAULT).unwrap().envelope.unwrap();
    [("Header", "password"), ("Body", "quote")].iter().all(|(part, name)| {
        envelope
            .child(part)
            .is_some_and(|part| part.children().any(|child| child.has_tag_name(("urn:shop", *name))))
    })
}

struct Probed {
    run: RunResult,
    executions: usize,
    planned: usize,
    saved: Scratch,
}

/// The application fails for all but our request, and for that too after so many `successes`.
fn probe(version: SoapVersion, filter: &[&str], successes: usize, tamper: fn(&mut Outgoing)) -> Probed {
    let (provider, executions, (started, has_started)) =
        (NullProvider::default(), Arc::new(AtomicUsize::new(0)), mpsc::channel());
    let (served, count) = (provider.clone(), executions.clone());
    let application = Arc::new(move |payload: Payload| {
        match is_understood(&payload) && count.fetch_add(1, SeqCst) < successes {
            true => payload,
            false => reference::server_fault("no", version),
        }
    });
    std::thread::spawn(move || {
        let serve = async {
            let session = served.open().await.unwrap();
            let mut endpoint = Endpoint::default();
            (endpoint.address, endpoint.version) =
                (format!("jms:queue:{}", session.create_lasting().await.unwrap().name), version);
            started.send(endpoint.address.clone()).unwrap();
            Tampering(tamper).serve(session, &endpoint, application).await
        };
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(serve)
    });
    let mut call = Call::default();
    (call.address, call.version, call.payload) =
        (has_started.recv().unwrap() + "?targetService=Quotes", version, Payload::new(request(version)));
    call.settings.set("soapAction", "urn:shop:quote").unwrap();
    let corpus = Corpus::built_in().filter(filter).unwrap();
    let site = Site { timeout: Duration::from_secs(2), ..Site::new(provider) };
    let probe = Arc::new(site.probe(call, &corpus, &Feature::all()).unwrap());
    assert_eq!(executions.load(SeqCst), 0, "planning sent something");
    let (run, saved) = (Suite::new().corpus(corpus).deployed(probe.clone()).run(), Scratch::new());
    let archive = Archive::create(&saved.path("cases"), MessageParser::default()).unwrap();
    probe.exchanges().iter().for_each(|(id, exchange)| archive.save(id, exchange).unwrap());
    Probed { run, executions: executions.load(SeqCst), planned: probe.messages(), saved }
}

fn verdict(run: &RunResult, id: &str) -> (Verdict, Option<Party>) {
    run.cases.iter().find(|case| case.id == id).map(|case| (case.verdict, case.blame)).unwrap()
}

#[test]
fn a_sound_service_that_knows_only_the_users_request_passes_and_the_exchanges_replay() {
    for version in [SoapVersion::Soap11, SoapVersion::Soap12] {
        let Probed { run, executions, planned, saved } = probe(version, &[], usize::MAX, |_| ());
        run.assert_conforms();
        assert!(
            run.summary.passed > 60 && run.summary.warned == 0 && executions < planned,
            "{:?}",
            run.summary
        );
        assert_eq!(verdict(&run, "one-way/application-fails").0, Verdict::Skipped);
        assert!(run.cases.iter().all(|case| case.id != "headers/priority-from-uri"));
        let replay = saved.sjms(&["run", "cases", "--format", "json"]).exits(0).json();
        assert_eq!(replay["summary"]["passed"], run.summary.passed);
        for file in walkdir::WalkDir::new(saved.path("cases"))
            .into_iter()
            .map(Result::unwrap)
            .filter(|it| it.path().is_file())
        {
            assert!(
                !String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).contains("hush"),
                "{file:?}"
            );
        }
    }
}

#[test]
fn a_fault_of_the_service_is_held_against_it_or_the_provider() {
    type Tamper = fn(&mut Outgoing);
    let faults: [(&str, Tamper); 5] = [
        ("correlation/by-correlation-id", |call| call.message.headers.correlation_id = Some("mine".into())),
        ("basic/plain-request-soap11", |call| call.copies = 2),
        ("basic/service-reads-text", |call| {
            call.message.body = Body::Bytes(call.message.body.data().unwrap().clone())
        }),
        ("faults/missing-content-type-soap11", |call| {
            call.copies = usize::from(call.message.properties.get("SOAPJMS_isFault").is_none())
        }),
        ("faults/must-understand-soap11", |call| _ = call.message.properties.remove("SOAPJMS_isFault")),
    ];
    for (id, tamper) in faults {
        let Probed { run, .. } = probe(SoapVersion::Soap11, &[id], usize::MAX, tamper);
        assert_eq!(verdict(&run, id), (Verdict::Failed, Some(Party::ServiceOrProvider)), "{run:#?}");
        assert!(!format!("{run:?}").contains("hush"));
    }
}

#[test]
fn a_request_that_does_not_succeed_every_time_stops_the_probe_and_blames_nobody() {
    for successes in [0, 1] {
        let Probed { run, executions, .. } = probe(SoapVersion::Soap11, &["basic"], successes, |_| ());
        assert_eq!((run.conforms(false), run.summary.failed, executions), (None, 0, 1 + 2 * successes));
        assert!(run.provider_error.unwrap().contains("earned a fault"));
    }
}
