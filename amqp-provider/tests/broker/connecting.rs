//! Logins, TLS, and brokers that are not there.

use std::env;
use std::io::Write;
use std::net::TcpListener;
use std::process::Command;
use std::time::{Duration, Instant};

use jms::{Error, Provider};
use sjms_amqp_provider::AmqpProvider;
use testkit::contract::{self, run};

use crate::support::{SHARED, assert_unavailable};

/// Asserts that the first `open` fails within seconds, and the second at once.
fn assert_cannot_connect(url: &str, cause: &str) {
    run(async {
        let provider = AmqpProvider::new(url)?;
        for limit in [Duration::from_secs(7), Duration::from_millis(500)] {
            let started = Instant::now();
            let result = provider.open().await;
            assert!(started.elapsed() < limit, "took {:?}", started.elapsed());
            assert!(!format!("{:?} {provider:?}", result.as_ref().err()).contains("secret"));
            assert_unavailable(result, url, cause);
        }
        Ok(())
    });
}

fn listen(scheme: &str) -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("{scheme}://ann:secret@{}", listener.local_addr().unwrap());
    (listener, url)
}

#[test]
fn a_broker_that_is_down_is_unavailable() {
    // Bound and not listening: connections are refused, and no other test can get the port.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    assert_cannot_connect(&format!("amqp://ann:secret@{}", socket.local_addr().unwrap()), "refused");
}

#[test]
fn a_listener_that_never_answers_is_unavailable() {
    for scheme in ["amqp", "amqps"] {
        let (_listener, url) = listen(scheme);
        assert_cannot_connect(&format!("{url}?connection_timeout=300"), "no answer within 300ms");
    }
}

#[test]
#[ignore = "waits five seconds: run make test"]
fn a_listener_has_five_seconds_to_answer() {
    let (_listener, url) = listen("amqp");
    assert_cannot_connect(&url, "no answer within 5s");
}

#[test]
fn a_server_of_another_protocol_is_unavailable() {
    let (listener, url) = listen("amqp");
    let server =
        std::thread::spawn(move || listener.accept()?.0.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n"));
    assert_cannot_connect(&url, "cannot connect");
    server.join().unwrap().unwrap();
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_refused_login_is_unavailable() {
    assert_cannot_connect(&SHARED.url().replace(":guest@", ":secret@"), "Login was refused");
    assert_cannot_connect(&format!("{}/nowhere", SHARED.url()), "vhost nowhere not found");
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn a_given_password_overrides_that_of_the_url() -> Result<(), Error> {
    let url = format!("{}/", SHARED.url().replace(":guest@", ":wrong@"));
    let provider = AmqpProvider::new(&url)?.with_password("guest".into());
    run(contract::a_reply_reaches_a_temporary_queue(&provider));
    Ok(())
}

#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn tls_refuses_an_unknown_authority() {
    assert_cannot_connect(&SHARED.tls_url(), "certificate");
}

/// Runs itself again in a child, because a test must not change the environment of its neighbours.
#[test]
#[ignore = "needs RabbitMQ: run make test"]
fn tls_trusts_the_authority_in_ssl_cert_file() {
    const URL: &str = "SJMS_TEST_TLS_URL";
    if let Ok(url) = env::var(URL) {
        run(contract::every_body_arrives_unchanged(&AmqpProvider::new(&url).unwrap()));
        let other_name = AmqpProvider::new(&url.replace("127.0.0.1", "localhost")).unwrap();
        return run(async {
            let error = other_name.open().await.err();
            assert!(
                matches!(&error, Some(Error::Unavailable(why)) if why.contains("not valid for")),
                "{error:?}"
            );
            Ok(())
        });
    }
    let child = Command::new(env::current_exe().unwrap())
        .args(["--ignored", "tls_trusts_the_authority_in_ssl_cert_file"])
        .env(URL, SHARED.tls_url())
        .env("SSL_CERT_FILE", SHARED.ca_file())
        .output()
        .unwrap();
    let output = String::from_utf8_lossy(&child.stdout);
    assert!(child.status.success() && output.contains(" 1 passed"), "{output}");
}
