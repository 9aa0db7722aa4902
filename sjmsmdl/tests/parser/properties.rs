//! Seeded property tests.

use fastrand::Rng;
use pretty_assertions::assert_eq;
use sjmsmdl::jms::{Body, Message, Value};
use sjmsmdl::{Context, Expected, MessageFile, MessageParser, Role};
use testkit::generate;

fn xml(role: Role, message: &Message) -> String {
    MessageParser::default().parse(role, message, &Context::default()).unwrap().to_xml()
}

#[test]
fn a_message_comes_back_whole_from_its_description() {
    for seed in 0..3_000 {
        let (role, message) = generate::message(&mut Rng::with_seed(seed));
        let written = xml(role, &message);
        let expected =
            Expected::parse(&written).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{written}"));
        assert_eq!(expected.to_message(None).as_ref(), Ok(&message), "seed {seed}\n{written}");
    }
}

#[test]
fn a_message_matches_its_own_description() {
    for seed in 0..1_500 {
        let (role, message) = generate::message(&mut Rng::with_seed(seed));
        let context = Context::default();
        let description = MessageParser::default().parse(role, &message, &context).unwrap();
        assert_eq!(description.matching(&Expected::parse(&description.to_xml()).unwrap()), [], "seed {seed}");
    }
}

#[test]
fn one_body_byte_or_one_type_changes_the_description() {
    for seed in 0..1_500 {
        let mut random = Rng::with_seed(seed);
        let (role, mut message) = generate::message(&mut random);
        let mut other = message.clone();
        match &message.body {
            Body::Bytes(bytes) if !bytes.is_empty() => {
                let mut changed = bytes.to_vec();
                changed[random.usize(..bytes.len())] ^= 1 << random.u8(..8);
                other.body = Body::Bytes(changed.into());
            }
            _ => {
                message.properties.insert("n", Value::Short(1));
                other.properties.insert("n", Value::Int(1));
            }
        }
        assert_ne!(xml(role, &message), xml(role, &other), "seed {seed}");
    }
}

#[test]
fn arbitrary_bytes_are_described_and_never_passed() {
    for seed in 0..3_000 {
        let mut random = Rng::with_seed(seed);
        let (role, mut message) = generate::message(&mut random);
        message.body = Body::Bytes(generate::bytes(&mut random).into());
        let context = Context::default();
        assert!(!MessageParser::default().parse(role, &message, &context).unwrap().conforms(), "seed {seed}");
    }
}

#[test]
fn damaged_files_and_addresses_give_errors_and_no_panic() {
    let description = xml(Role::Request, &crate::support::request());
    let file = r#"{"type": "text", "headers": {"JMSPriority": 4}, "properties": {"a": {"int": 1}}, "body": {"text": "x"}}"#;
    let uri = "jms:jndi:a/b%20c?jndiURL=tcp://u:p@h:1&priority=3&password=x";
    let mut refused = [0; 3];
    for seed in 0..2_000 {
        let mut random = Rng::with_seed(seed);
        refused[0] += usize::from(Expected::parse(&generate::damaged(&mut random, &description)).is_err());
        refused[1] += usize::from(
            MessageFile::read_all(&generate::damaged(&mut random, file)).any(|file| file.is_err()),
        );
        let findings = MessageParser::default().check_uri(&generate::damaged(&mut random, uri)).unwrap();
        refused[2] += usize::from(findings.iter().any(|finding| finding.is_error()));
    }
    assert!(refused.iter().all(|count| (1..2_000).contains(count)), "{refused:?}");
}
