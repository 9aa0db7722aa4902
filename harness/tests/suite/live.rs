//! `call`, `probe` and `serve` over real brokers, against each other and against CXF with no hook.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use serde_json::{Value, json};
use sjms::jms::{Destination, Message, Provider, SendOptions};
use sjms::{Amqp10Provider, AmqpProvider};
use testkit::contract::run;
use testkit::{RabbitMq, Vendor};

use crate::support::*;
use crate::verify::{ARTEMIS, bridge};

static RABBIT: LazyLock<RabbitMq> = LazyLock::new(RabbitMq::start);

const JAVA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../java");
const QUOTE: &str = "<q:quote xmlns:q='urn:shop'><q:password>hush</q:password>IBM</q:quote>";

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("quote.xml", QUOTE);
    scratch
}

fn rabbit_queue() -> Destination {
    let mut queue = None;
    run(async {
        queue = Some(AmqpProvider::new(&RABBIT.url())?.open().await?.create_lasting().await?);
        Ok(())
    });
    queue.unwrap()
}

/// `sjms serve`, once it listens.
fn serve(scratch: &Scratch, arguments: &[&str]) -> Child {
    let (mut child, mut first) =
        (scratch.command(&[&["serve"], arguments].concat()).spawn().unwrap(), String::new());
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut first).unwrap();
    assert!(first.starts_with("Serving"), "{first}");
    child
}

fn ended(child: Child) -> Output {
    child.wait_with_output().unwrap().into()
}

fn cxf(queue: &str, version: &str) -> Command {
    let address = format!(
        "jms:jndi:dynamicQueues/{queue}?jndiURL=tcp://127.0.0.1:{}&username=guest&password=guest&jndiConnectionFactoryName=ConnectionFactory\
         &jndiInitialContextFactory=org.apache.activemq.artemis.jndi.ActiveMQInitialContextFactory",
        ARTEMIS.port
    );
    let mut command = Command::new("java");
    let path = format!("{JAVA}/cxf-adapter/target/cxf-adapter.jar:{JAVA}/vendors/artemis/target/lib/*");
    command.args([
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-cp",
        &path,
        "sjms.cxf.Deployed",
        &address,
        version,
    ]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    command
}

#[test]
fn what_is_wrong_is_refused_before_any_connection() {
    let scratch = scratch();
    scratch.write("broken.xml", "<a>");
    scratch.write("twelve.xml", sjmsmdl::SoapVersion::Soap12.wrap("<a/>"));
    let call = |arguments: &[&str]| {
        scratch.sjms(&[&["call", "--provider", "exec:exit"], arguments].concat()).exits(2)
    };
    call(&["jms:queue:q", "broken.xml"]).says("broken.xml: line 1");
    call(&["jms:queue:q", "twelve.xml", "--soap", "1.1"]).says("is in SOAP 1.2");
    call(&["jms:q", "quote.xml"]).says("Spring-WS");
    call(&["jms:queue:q?priority=10", "quote.xml"]).says("priority");
    call(&["jms:queue:q", "quote.xml", "--attach", "quote.xml;id=a\r\nX: y"])
        .says("do not fit a MIME header");
    call(&["jms:queue:q", "quote.xml", "--port", "P"]).says("go with a WSDL");
    scratch
        .sjms(&["call", "jms:jndi:q?jndiURL=tcp://127.0.0.1:1", "quote.xml"])
        .exits(2)
        .says("name the broker");
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn serve_answers_call_from_files_and_both_save_cases_that_replay() {
    let (scratch, queue) = (scratch(), rabbit_queue());
    let url = RABBIT.url().replace(":guest@", "@");
    scratch.write(
        "sjms.toml",
        format!("provider = 'r'\ntimeout = 20\n[providers.r]\nurl = '{url}'\n[jndi]\norders = '{queue}'"),
    );
    scratch.write("answers/quote.XML", "\u{feff}<?xml version='1.0'?>\r\n<price>7</price>");
    scratch.write("other.xml", "<other/>");
    let wsdl = testcases().join("wsdl11/service/plain/service.wsdl");
    let serving =
        serve(&scratch, &["jms:jndi:orders", "--answer", "answers", "--count", "4", "--save", "served"]);
    let call = |arguments: &[&str]| {
        scratch.sjms(&[&["call", "--save", "called"], arguments].concat()).exits(0).hides("hush")
    };
    let sent = call(&[
        wsdl.to_str().unwrap(),
        "quote.xml",
        "--attach",
        "other.xml;type=text/xml",
        "--format",
        "json",
    ])
    .json();
    assert_eq!(sent["request"]["properties"]["SOAPJMS_soapAction"], "urn:example:order");
    call(&["jms:jndi:orders?password=hush", "quote.xml", "--text", "--soap", "1.2", "--no-correlation-id"])
        .says("<price>7</price>");
    call(&["jms:jndi:orders", "other.xml"]).says("there is no answer to").says("SOAPJMS_isFault");
    call(&["jms:jndi:orders", "quote.xml", "--one-way"]).says("the one-way message was sent");
    ended(serving).exits(0).says("PASS 4: one-way").says("4 messages: 4 passed");
    for folder in ["called", "served"] {
        scratch.sjms(&["run", folder, "--provider", "null", "--strict"]).exits(0).says("4 passed");
    }
    assert!(
        scratch
            .read("served/000001/request.xml")
            .contains(r#"<attachment id="other.xml" content-type="text/xml">"#)
    );
    assert!(scratch.read("called/call-2/request.xml").contains("<q:password>***<"));
    scratch.sjms(&["call", "jms:jndi:order", "quote.xml"]).exits(2).says(r#"did you mean "orders""#);
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_probe_sends_nothing_without_consent_and_serve_fails_its_bad_messages() {
    let (scratch, address, url) = (scratch(), format!("jms:queue:{}", rabbit_queue().name), RABBIT.url());
    let serving = serve(&scratch, &[&address, "--provider", &url, "--count", "3", "--format", "json"]);
    let probe = [
        "probe",
        &address,
        "quote.xml",
        "--provider",
        &url,
        "--timeout",
        "20",
        "--filter",
        "faults/request-iri",
    ];
    scratch
        .sjms_reading(&probe, "")
        .exits(2)
        .says("sends 3 messages for 1 case to queue://sjms.")
        .says("give --yes")
        .hides("hush")
        .hides(":guest@");
    scratch.sjms(&[&probe[..], &["--yes", "--output", "r.json"]].concat()).exits(0).says("1 passed");
    assert!(!scratch.read("r.json").contains(":guest@"));
    let served = ended(serving).exits(1).json();
    assert_eq!(served["summary"], json!({"received": 3, "passed": 2, "failed": 1, "unjudged": 0}));
    assert_eq!(served["findings"][0]["subcode"], "missingRequestURI");
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn serve_holds_a_client_to_its_wsdl() {
    let (scratch, url, address) = (scratch(), RABBIT.url(), format!("jms:queue:{}", rabbit_queue().name));
    let wsdl = std::fs::read_to_string(testcases().join("wsdl11/service/plain/service.wsdl")).unwrap();
    scratch.write("a.wsdl", wsdl.replace("jms:jndi:orders", &format!("{address}?timeToLive=600000")));
    let serving = serve(&scratch, &["a.wsdl", "--provider", &url, "--count", "3", "--format", "json"]);
    let call = |more: &[&str]| {
        scratch.sjms(&[&["call", "--provider", &url, "--timeout", "20"], more].concat()).exits(0)
    };
    call(&["a.wsdl", "quote.xml"]);
    call(&[&address, "quote.xml", "--one-way"]);
    call(&[&address, "quote.xml", "--action", "urn:other", "--soap", "1.2"]);
    let served = ended(serving).exits(1).json();
    assert_eq!(
        Vec::from_iter(served["findings"].as_array().unwrap().iter().map(|finding| &finding["rule"])),
        [
            "envelope-version",
            "expiration-header",
            "reply-to-present",
            "soap-action-present",
            "soap-action-value"
        ]
    );
    assert_eq!(served["summary"]["passed"], 1);
}

#[track_caller]
fn assert_silence(address: &str, provider: &str, kind: &str) {
    let called = scratch().sjms(&[
        "call",
        address,
        "quote.xml",
        "--provider",
        provider,
        "--timeout",
        "1",
        "--format",
        "json",
    ]);
    assert_eq!(called.exits(3).json()["silence"]["kind"], kind);
}

#[test]
#[ignore = "needs RabbitMQ and Artemis: run make test"]
fn call_says_what_it_can_establish_about_silence() {
    let (address, url) = (format!("jms:queue:{}", rabbit_queue().name), RABBIT.url());
    assert_silence("jms:queue:nowhere", &url, "no-such-destination");
    assert_silence(&format!("{address}?timeToLive=50"), &url, "expired");
    assert_silence(&address, &url, "no-consumer");
    let scratch = scratch();
    let serving = serve(&scratch, &[&address, "--provider", &url, "--one-way", "--count", "2"]);
    assert_silence(&address, &url, "consumed");
    ended(serving).exits(1).says("one-way-reply-to");
    for provider in [ARTEMIS.url(), bridge(Vendor::Artemis)] {
        assert_silence("jms:queue:unserved", &provider, "withdrawn");
    }
}

#[test]
#[ignore = "needs RabbitMQ and Artemis: run make test"]
fn on_a_named_reply_queue_only_our_own_reply_is_taken() {
    let (scratch, queue) = (scratch(), rabbit_queue());
    let circular = format!("jms:queue:{0}?replyToName={0}", queue.name);
    scratch
        .sjms(&["call", &circular, "quote.xml", "--provider", &ARTEMIS.url()])
        .exits(2)
        .says("its own reply");
    let address = format!("jms:queue:{}?replyToName={}", queue.name, rabbit_queue().name);
    scratch
        .sjms(&["call", &address, "quote.xml", "--provider", &RABBIT.url()])
        .exits(2)
        .says("cannot be picked out");
    run(async {
        let found = AmqpProvider::new(&RABBIT.url())?.open().await?.inspect(&queue).await?;
        assert_eq!(found.has_messages, Some(false));
        Ok(())
    });

    for provider in [ARTEMIS.url(), bridge(Vendor::Artemis)] {
        let (scratch, replies) = (&scratch, Destination::queue("shared.replies"));
        run(async {
            let session = Amqp10Provider::new(&ARTEMIS.url())?.open().await?;
            let theirs =
                session.send(&replies, Message::text("somebody's reply"), SendOptions::default()).await?;
            let mut requests = session.subscribe(&Destination::queue("shared.requests")).await?;
            let arguments = [
                "call",
                "jms:queue:shared.requests?replyToName=shared.replies",
                "quote.xml",
                "--provider",
                &provider,
            ];
            // It is answered rightly, and then with the message ID.
            for (is_right, code) in [(true, 0), (false, 1)] {
                let calling = scratch
                    .command(&[&arguments[..], &["--timeout", if is_right { "30" } else { "5" }]].concat())
                    .spawn()
                    .unwrap();
                let mut message = requests.receive().await.unwrap().unwrap();
                message.headers.reply_to = None;
                if !is_right {
                    message.headers.correlation_id = message.headers.message_id.clone();
                }
                session.send(&replies, message, SendOptions::default()).await.unwrap();
                ended(calling).exits(code).hides("somebody").says(if is_right {
                    "PASS"
                } else {
                    "\"message ID\" habit"
                });
            }
            let left = session.subscribe(&replies).await?.receive().await?.unwrap();
            assert_eq!(
                (left.headers.message_id, left.headers.redelivered),
                (theirs.headers.message_id, Some(false))
            );
            session.close().await
        });
    }
}

#[test]
#[ignore = "needs Artemis and CXF: run make test"]
fn a_deployed_cxf_service_is_called_and_gets_the_verdicts_that_its_adapter_gets() {
    let scratch = scratch();
    let hooked = scratch
        .sjms(&[
            "run",
            "--service",
            &format!("{JAVA}/cxf-adapter/run"),
            "--timeout",
            "20",
            "--format",
            "json",
        ])
        .json();
    let verdict = |id: &Value| {
        &hooked["cases"].as_array().unwrap().iter().find(|case| case["id"] == *id).unwrap()["verdict"]
    };
    for version in ["1.1", "1.2"] {
        let mut service = cxf(&format!("quotes{version}"), version).spawn().unwrap();
        assert_eq!(BufReader::new(service.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "ready");
        let address = format!("jms:jndi:dynamicQueues/quotes{version}");
        let target = [&address, "quote.xml", "--soap", version, "--action", "urn:example:quote"];
        scratch
            .sjms(&[&["call", "--provider", &ARTEMIS.url(), "--timeout", "30"], &target[..]].concat())
            .exits(0)
            .says("IBM</q:quote>");

        // Between AMQP and its own protocol, Artemis changes message IDs and types, so its own client carries these.
        let probe = [
            "probe",
            "--yes",
            "--feature",
            "gzip,other-charsets",
            "--format",
            "json",
            "--provider",
            &bridge(Vendor::Artemis),
        ];
        let probed = scratch.sjms(&[&probe[..], &target].concat()).exits(1).hides("hush").json();
        let judged = Vec::from_iter(
            probed["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] != "skipped"),
        );
        assert!(judged.len() > 60, "{}", probed["summary"]);
        for case in judged {
            assert_eq!(&case["verdict"], verdict(&case["id"]), "{case:#}");
            assert!(case["verdict"] == "passed" || case["blame"] == "service or provider", "{case:#}");
        }
        // Waiting closes its input.
        service.wait().unwrap();
    }
}

#[test]
#[ignore = "needs Artemis and CXF: run make test"]
fn a_cxf_client_is_served() {
    let scratch = scratch();
    scratch.write("price.xml", "<price>7</price>");
    let serving = serve(
        &scratch,
        &["jms:queue:prices", "--provider", &ARTEMIS.url(), "--answer", "price.xml", "--count", "1"],
    );
    let called = cxf("prices", "1.1").arg(sjmsmdl::SoapVersion::Soap11.wrap(QUOTE)).output().unwrap();
    Output::from(called).exits(0).says("<price>7</price>");
    ended(serving).exits(0).says("1 message: 1 passed");
}
