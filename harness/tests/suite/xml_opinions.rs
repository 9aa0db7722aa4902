//! libxml2's opinion of what our parser accepts and writes.

use fastrand::Rng;
use libxml::error::XmlErrorLevel;
use libxml::parser::{Parser, ParserOptions};
use sjms::jms::Message;
use sjms::schema::Schema;
use sjmsmdl::source::Source;
use sjmsmdl::{Context, Limits, MessageParser, Role, rules};
use testkit::generate;

fn validate(xml: String) -> Result<(), String> {
    let source = Source::parse(&xml.into(), &Limits::DEFAULT).map_err(|error| error.to_string())?;
    Schema::Sjmsmdl.validate(&source).map_err(|error| error.to_string())
}

#[test]
fn every_description_that_the_parser_writes_is_valid() {
    let full: Context = serde_json::from_str(
        r#"{"uri": "jms:jndi:q?priority=1&targetService=t", "environment": {"soapAction": "\u0001"},
            "wsdl": {"port": {"timeToLive": 5}, "service": {"jndi-a": "b"}, "binding": {"replyToName": "r"}},
            "jndi": {"bindings": {"q": "queue://a", "r": "topic://b"}, "environment": {"a": "c"}},
            "send": {"deliveryMode": "PERSISTENT", "priority": 4, "timeToLive": 0}}"#,
    )
    .unwrap();
    for seed in 0..2_000 {
        let mut random = Rng::with_seed(seed);
        let (role, message) = generate::message(&mut random);
        let context = match random.u8(..3) {
            0 => Context::default(),
            1 => Context::answering(generate::message(&mut random).1),
            _ => full.clone(),
        };
        let xml = MessageParser::default().parse(role, &message, &context).unwrap().to_xml();
        assert_eq!(validate(xml.clone()), Ok(()), "seed {seed}\n{xml}");
    }
}

#[test]
fn the_schema_refuses_what_is_not_sjmsmdl() {
    for inner in [
        "<type>blob</type>",
        "<headers><JMSPriority>x</JMSPriority></headers>",
        "<body><raw/><null/></body>",
        "<other/>",
    ] {
        let error = validate(format!("<request>\n\n{inner}</request>")).unwrap_err();
        assert!(error.starts_with("line 3: the schema forbids"), "{inner}: {error}");
    }
}

#[test]
fn what_libxml2_finds_ill_formed_is_never_passed() {
    let envelope = "<?xml version='1.0' standalone='no'?><e:Envelope xmlns:e='http://schemas.xmlsoap.org/soap/envelope/'>\
                    <e:Body><a xmlns='u' xmlns:p='v' p:b='&lt;' c=\"1\">x&#65;<!-- c --><![CDATA[y]]><p:d/></a></e:Body></e:Envelope>";
    let mut counts = [0; 2];
    for seed in 0..20_000 {
        let text = generate::damaged(&mut Rng::with_seed(seed), envelope);
        let options = ParserOptions {
            recover: false,
            no_error: false,
            ignore_enc: true,
            no_net: true,
            ..ParserOptions::default()
        };
        // A namespace name that is no URI is not a matter of well-formedness.
        let is_flaw = |error: &libxml::error::StructuredError| {
            matches!(error.level, XmlErrorLevel::Error | XmlErrorLevel::Fatal)
                && !error.message.as_ref().is_some_and(|text| text.contains("not a valid URI"))
        };
        let theirs = Parser::default()
            .parse_string_with_diagnostics(&text, options)
            .is_ok_and(|(_, errors)| !errors.iter().any(is_flaw));

        let (mut message, context) = (Message::text(text.clone()), Context::default());
        message.properties.insert("SOAPJMS_contentType", "text/xml");
        let findings = MessageParser::default().parse(Role::OneWay, &message, &context).unwrap().findings;
        let flaw = findings
            .iter()
            .find(|finding| [&rules::ENVELOPE_WELL_FORMED, &rules::ENVELOPE_PLAIN].contains(&finding.rule));
        assert!(theirs || flaw.is_some(), "seed {seed}: we accept {text:?}");
        // libxml2 stops at a NUL and forgives some declarations, and SOAP forbids processing instructions.
        let may_differ = text.contains('\0')
            || !text.starts_with(&envelope[..37])
            || flaw.is_some_and(|flaw| *flaw.rule == rules::ENVELOPE_PLAIN);
        assert!(!theirs || may_differ || flaw.is_none(), "seed {seed}: we refuse {text:?}: {flaw:?}");
        counts[usize::from(theirs)] += 1;
    }
    assert!(counts.iter().all(|count| *count > 1_000), "{counts:?}");
}
