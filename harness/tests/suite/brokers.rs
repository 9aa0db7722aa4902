//! The command against a real RabbitMQ, and against brokers that are not there.

use std::net::TcpListener;
use std::time::{Duration, Instant};

use testkit::{RabbitMq, Server};

use crate::support::*;

/// Generous, for a busy machine. A hang is what it is there to catch.
const SOON: Duration = Duration::from_secs(25);

#[track_caller]
fn assert_no_verdict(output: Output) -> Output {
    let output = output.exits(3).hides("hunter2");
    let run = output.json();
    assert!(run["cases"].as_array().unwrap().iter().all(|case| case["blame"].is_null()), "{run:#}");
    assert!(
        run["summary"]["errored"].as_u64() > Some(0) && output.err.lines().count() == 1,
        "{}",
        output.err
    );
    output
}

#[test]
fn a_broker_that_is_down_is_no_verdict() {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let url = format!("amqp://me:hunter2@{address}");
    assert_no_verdict(Scratch::new().sjms(&["run", "--provider", &url, "--format", "json"]))
        .says(&address.to_string());
    let text = Scratch::new().sjms(&["run", "--provider", &url]).exits(3).says("NO VERDICT").hides("hunter2");
    assert!(text.out.lines().count() < 4, "{}", text.out);
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn the_corpus_passes_on_rabbitmq_and_leaves_no_queue() {
    let (broker, scratch) = (RabbitMq::start(), Scratch::new());
    let run =
        scratch.sjms(&["run", "--strict", "--provider", &broker.url(), "--format", "json"]).exits(0).json();
    assert_eq!(run["summary"]["passed"], run["cases"].as_array().unwrap().len());
    assert_eq!(broker.queue_names(), [""; 0]);

    let wrong = broker.url().replace("guest@", "hunter2@");
    assert_no_verdict(scratch.sjms(&["run", "--provider", &wrong, "--format", "json"]))
        .says("Login was refused");
    let mut from_environment = scratch.command(&["run", "--provider", &wrong, "--filter", PRIORITY_CASE]);
    Output::from(from_environment.env("SJMS_PASSWORD", "guest").output().unwrap()).exits(0);
}

fn assert_no_verdict_after(mishap: fn(&Server)) {
    let names: Vec<_> = (0..3_000).map(|number| number.to_string()).collect();
    let scratch = Scratch::with_copies(PRIORITY_CASE, &names.iter().map(String::as_str).collect::<Vec<_>>());
    let broker = RabbitMq::start();
    let child =
        scratch.command(&["run", "cases", "--provider", &broker.url(), "--format", "json"]).spawn().unwrap();
    let started = Instant::now();
    while broker.queue_names().is_empty() {
        assert!(started.elapsed() < SOON, "the run never began");
    }
    mishap(&broker);
    let struck = Instant::now();
    assert_no_verdict(child.wait_with_output().unwrap().into());
    assert!(struck.elapsed() < SOON);
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_broker_that_dies_in_mid_run_is_no_verdict() {
    assert_no_verdict_after(Server::kill);
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_broker_that_freezes_in_mid_run_is_no_verdict() {
    assert_no_verdict_after(Server::freeze);
}
