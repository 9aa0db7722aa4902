//! `sjms verify` and provider adapters, through the command and on real brokers.

use std::sync::LazyLock;
use std::time::Duration;

use serde_json::json;
use sjms::verify::{Fault, State, Switch, Verification};
use sjms::{AdapterProvider, AmqpProvider};
use sjmsmdl::Limits;
use testkit::{JavaBroker, RabbitMq, Vendor};

use crate::support::*;

pub static ARTEMIS: LazyLock<JavaBroker> = LazyLock::new(JavaBroker::artemis);

pub fn bridge(vendor: Vendor) -> String {
    format!("exec:{}", ARTEMIS.bridge(vendor))
}

/// Whether Artemis marks a redelivery after a broken connection is a matter of timing, so duplicates are let pass.
#[track_caller]
fn assert_loses_nothing(arguments: &[&str]) {
    let report = Scratch::new().sjms(&[&["verify", "--format", "json"], arguments].concat()).json();
    let (summary, delivery) = (&report["summary"], &report["delivery"]);
    assert!(["lost", "corrupted", "unexpected", "refused"].iter().all(|key| summary[key] == 0), "{report:#}");
    assert!(summary["ok"].as_u64() > Some(200) && summary["unconfirmed"].as_u64() > Some(0), "{report:#}");
    assert_eq!([&delivery["no_verdict"], &report["fidelity"]["no_verdict"]], [&json!(null); 2]);
}

#[test]
fn the_null_provider_passes_and_says_what_was_skipped() {
    let scratch = Scratch::new();
    let report = scratch.sjms(&["verify", "--messages", "500", "--format", "json"]).exits(0).json();
    let summary = &report["summary"];
    assert!(summary["sent"].as_u64() > Some(2_500) && summary["ok"] == summary["sent"], "{summary}");
    assert!(["lost", "corrupted", "duplicated", "unexpected"].iter().all(|key| summary[key] == 0));
    assert_eq!(report["delivery"]["skipped"][0], json!(["cut", "the provider names no broker to relay to"]));
    assert!(!scratch.path("sjms-differences").exists());
}

#[test]
fn usage_is_checked_and_a_fault_that_cannot_be_injected_is_no_pass() {
    let verify = |more: &[&str]| {
        Scratch::new().sjms(&[&["verify", "--only", "delivery", "--messages", "50"], more].concat())
    };
    verify(&["--faults", "none"]).exits(0).says("PASS  50 sent, 50 ok  (");
    verify(&["--faults", "Consumer, cut"]).exits(3).says("skipped cut").says("NO VERDICT");
    Scratch::new()
        .sjms(&["verify", "--only", "delivery", "--messages", "3"])
        .exits(3)
        .says("too few for the 4 rounds");
    verify(&["--faults", "stal"]).exits(2).says(r#"did you mean "stall"?"#);
    verify(&["--faults", "kill"]).exits(2).says("--kill and --restore");
    verify(&["--kill", "true"]).exits(2).says("--restore");
    verify(&["--kill", "echo gone; false", "--restore", "true"])
        .exits(3)
        .says("the kill command failed: exit status: 1; gone");
    verify(&["--kill", "true", "--restore", "true", "--timeout", "0.1"])
        .exits(3)
        .says("did not stop the broker");
    verify(&["--provider", "amqp10://ann:hush@127.0.0.1:x"])
        .exits(2)
        .says("invalid broker URL")
        .hides("hush");
}

#[test]
fn a_provider_adapter_that_misbehaves_gives_no_verdict() {
    let hello = r#"echo '{"op":"hello","protocol":1,"name":"a","version":"1","roles":["provider"]}'"#;
    for (command, cause) in [
        ("echo no vendor jar >&2".to_owned(), "no vendor jar"),
        (hello.replace("provider", "client"), "does not list the role provider"),
        (format!("{hello}; read -r _; echo password=hush >&2"), "it ended"),
        (
            format!(r#"{hello}; read -r _; echo '{{"op":"reply","id":99}}'; read -r _"#),
            "which no open request has",
        ),
    ] {
        for job in ["run", "verify"] {
            Scratch::new()
                .sjms(&[job, "--provider", &format!("exec:{command}")])
                .exits(3)
                .says(cause)
                .hides("hush");
        }
    }
}

#[test]
fn faults_that_would_pass_the_connections_by_are_skipped() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/python/provider.py");
    let unused = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let provider = format!(
        r#"exec:python3 '{example}' | sed -u '1s/{{/{{"broker": "{}", /'"#,
        unused.local_addr().unwrap()
    );
    let arguments =
        ["verify", "--only", "delivery", "--messages", "50", "--faults", "cut", "--provider", &provider];
    Scratch::new().sjms(&arguments).exits(3).says("do not go through the relay");
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn rabbitmq_is_killed_in_mid_stream_and_every_message_is_accounted_for() {
    let broker = RabbitMq::start();
    let (killed, restored) = (broker.clone(), broker.clone());
    let kill = move || {
        killed.kill();
        Ok(())
    };
    let restore = move || {
        restored.restart();
        Ok(())
    };
    let verification = Verification::new(AmqpProvider::new(&broker.url()).unwrap()).messages(100_000);
    let verified = verification.switch(Switch::new(kill, restore)).timeout(Duration::from_secs(10)).run();

    assert_eq!(verified.conforms(), Some(true), "{verified:#?}");
    let part = verified.delivery.unwrap();
    let tally = part.summary;
    assert_eq!([tally.sent, tally.ok + tally.recovered + tally.vanished + tally.unconfirmed], [100_000; 2]);
    assert!(
        tally.ok > 95_000 && tally.vanished > 0 && tally.unconfirmed > 0 && tally.redelivered > 0,
        "{tally:?}"
    );
    assert_eq!(
        part.schedule
            .iter()
            .filter(|round| (round.state, round.fault) == (State::Down, Some(Fault::Kill)))
            .count(),
        4
    );
    assert_eq!((part.skipped, broker.queue_names()), (vec![], vec![]));
}

#[test]
#[ignore = "needs Artemis: run make test"]
fn artemis_carries_the_corpus_and_loses_nothing_over_amqp_10() {
    let scratch = Scratch::new();
    scratch.sjms(&["run", "--strict", "--provider", &ARTEMIS.url()]).exits(0).hides("skipped");
    assert_loses_nothing(&[
        "--messages",
        "2000",
        "--faults",
        "cut,stall,slow,consumer",
        "--provider",
        &ARTEMIS.url(),
    ]);
}

#[test]
#[ignore = "needs Artemis: run make test"]
fn amqp_10_checks_the_certificate_and_the_login_also_through_the_relay() {
    let verify = |host: &str, password: &str, is_trusted: bool| {
        let url = format!("amqp10s://guest@{host}:{}", ARTEMIS.tls_port);
        let scratch = Scratch::new();
        let mut command = scratch.command(&[
            "verify",
            "--only",
            "delivery",
            "--messages",
            "100",
            "--faults",
            "slow",
            "--provider",
            &url,
        ]);
        command.env("SJMS_PASSWORD", password).envs(is_trusted.then(|| ("SSL_CERT_FILE", ARTEMIS.ca_file())));
        Output::from(command.output().unwrap())
    };
    verify("127.0.0.1", "guest", true).exits(0);
    verify("127.0.0.1", "guest", false).exits(3).says("certificate");
    verify("localhost", "guest", true).exits(3).says("not valid for");
    verify("127.0.0.1", "hush", true).exits(3).says("the login was refused").hides("hush");
}

#[test]
#[ignore = "needs Artemis: run make test"]
fn the_bridge_drives_either_jms_api() {
    for vendor in [Vendor::Artemis, Vendor::ArtemisJavax] {
        let (scratch, provider) = (Scratch::new(), bridge(vendor));
        scratch
            .sjms(&["run", "--filter", "topics", "--filter", "provider", "--provider", &provider])
            .exits(0)
            .hides("skipped");
        assert_loses_nothing(&[
            "--only",
            "delivery",
            "--messages",
            "800",
            "--faults",
            "cut,consumer",
            "--provider",
            &provider,
        ]);
    }
}

#[test]
#[ignore = "needs Artemis: run make test"]
fn the_bridge_names_a_missing_class_or_jndi_name() {
    let (scratch, provider) = (Scratch::new(), bridge(Vendor::Artemis));
    let words = shlex::split(&provider["exec:".len()..]).unwrap();
    let sound = std::fs::read_to_string(&words[1]).unwrap();
    let run = |properties: &str, more: &[&str]| {
        scratch.write("jndi.properties", properties);
        let provider = format!("exec:'{}' jndi.properties '{}'", words[0], words[2]);
        scratch.sjms(&[&["run", "--filter", PRIORITY_CASE, "--provider", &provider], more].concat())
    };
    run(&format!("\u{feff}{}", sound.replace('\n', " \r\n")), &[]).exits(0);
    run(&format!("{sound}queue.jms/In=fixed.4"), &["--destination", "jms/In"]).exits(0).says("1 passed");
    run(&sound, &["--destination", "jms/In"]).exits(3).says(r#"JNDI has no name "jms/In""#);
    run(&sound.replace("ActiveMQInitial", "Other"), &[])
        .exits(3)
        .says("jndi.OtherContextFactory is not in the jars");
    run(&format!("{sound}bridge.connectionFactory=QCF"), &[]).exits(3).says(r#"JNDI has no name "QCF""#);
    run("a=b", &[]).exits(3).says("has no java.naming.factory.initial");
}

#[test]
#[ignore = "needs Artemis: run make test"]
fn listed_queues_are_used_and_left_empty_and_one_that_is_not_empty_is_left_alone() {
    use sjms::jms::{Destination, Message, Provider, SendOptions};
    let (scratch, url) = (Scratch::new(), ARTEMIS.url());
    let listed = |job: &[&str], queues: &[&str]| {
        let queues = queues.iter().flat_map(|queue| ["--destination", queue]);
        scratch.sjms(&Vec::from_iter(job.iter().copied().chain(["--provider", &url]).chain(queues)))
    };
    let both = ["queue://fixed.1", "queue://fixed.2"];
    listed(&["run", "--filter", "correlation", "--filter", "topics/one-way"], &both)
        .exits(0)
        .says("one more topic than is listed");
    listed(&["verify", "--only", "delivery", "--messages", "200", "--faults", "stall"], &both).exits(0);
    listed(&["verify", "--only", "fidelity"], &both).exits(3).says("one more topic");
    listed(&["run"], &["queue://fixed.9"]).exits(3).says("no such destination: queue://fixed.9");

    let (provider, queue) = (sjms::Amqp10Provider::new(&url).unwrap(), Destination::queue("fixed.1"));
    testkit::contract::run(async {
        let session = provider.open().await?;
        let theirs = session.send(&queue, Message::text("somebody's order"), SendOptions::default()).await?;
        listed(&["verify"], &both).exits(3).says("it is not empty");
        let found = session.subscribe(&queue).await?.receive().await?;
        assert_eq!(found.map(|it| (it.body, it.headers.redelivered)), Some((theirs.body, Some(false))));
        session.close().await
    });
}

mod amqp_10_contract {
    testkit::provider_contract!(#[ignore = "needs Artemis: run make test"] on demand sjms::Amqp10Provider::new(&super::ARTEMIS.url()).unwrap());
}

/// The checks that are left out use names that JMS forbids, or large bodies, to which this client adds a property.
#[test]
#[ignore = "needs Artemis: run make test"]
fn the_bridge_keeps_the_contract_of_a_provider() {
    use testkit::contract::*;
    let provider = &AdapterProvider::new(ARTEMIS.bridge(Vendor::Artemis), Limits::DEFAULT);
    run(async {
        send_stamps_the_message(provider).await?;
        invalid_options_send_nothing(provider).await?;
        a_queue_keeps_its_messages_in_order_for_a_late_consumer(provider).await?;
        a_topic_reaches_its_present_subscribers(provider).await?;
        a_reply_reaches_a_temporary_queue(provider).await?;
        a_cancelled_receive_loses_nothing(provider).await?;
        an_unacknowledged_message_comes_again_and_says_so(provider).await?;
        a_lasting_queue_outlives_its_connection(provider).await?;
        a_closed_session_refuses_work(provider).await?;
        close_ends_a_pending_receive(provider).await?;
        close_leaves_unreceived_messages_in_their_queue(provider).await
    });
}
