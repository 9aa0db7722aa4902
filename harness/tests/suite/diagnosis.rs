//! What `check` and `rules` make of dialects, dumps and slips.

use serde_json::{Value, json};

use crate::support::*;

const ENVELOPE: &str = "<e:Envelope xmlns:e='http://schemas.xmlsoap.org/soap/envelope/'><e:Body><a>café</a></e:Body></e:Envelope>";

fn dump(class: &str, body: &str) -> String {
    format!(
        "12:00:01 INFO got:\n  JMSMessage class: jms_{class}\n  JMSType:          null\n  JMSDeliveryMode:  2\n  \
         JMSDeliveryDelay: 0\n  JMSExpiration:    0\n  JMSPriority:      4\n  JMSMessageID:     ID:414d51\n  \
         JMSCorrelationID: null\n  JMSDestination:   queue:///ORDERS\n  JMSReplyTo:       queue://QM1/R?persistence=1\n  \
         JMSRedelivered:   false\n    JMS_IBM_Format:         \n    SOAPJMS_bindingVersion: 1.0\n    \
         SOAPJMS_contentType: text/xml;\n charset=UTF-8\n    SOAPJMS_isFault: false\n    SOAPJMS_requestURI: jms:jndi:orders\n{body}\n"
    )
}

fn hex(bytes: &[u8]) -> String {
    String::from_iter(
        bytes.chunks(40).map(|line| String::from_iter(line.iter().map(|byte| format!("{byte:02x}"))) + "\n"),
    )
}

fn check(text: &str) -> Output {
    Scratch::new().sjms_reading(&["check", "message", "-", "--format", "json"], text)
}

fn rules(output: Output) -> Value {
    output.json()["findings"].as_array().unwrap().iter().map(|finding| finding["rule"].clone()).collect()
}

#[test]
fn a_whole_dump_is_judged_however_it_was_saved() {
    for text in [dump("text", ENVELOPE), dump("bytes", &(hex(ENVELOPE.as_bytes()) + "12:00:02 INFO next"))] {
        for end in ["\n", "\r\n", "\r", "\n\n"] {
            assert_eq!(
                rules(check(&format!("\u{feff}{}", text.replace('\n', end))).exits(0)),
                json!(["dump-types"])
            );
        }
        check(&text.replace("Version: 1.0", "Version: 1.1")).exits(1).says("unrecognizedBindingVersion");
    }
    check(&dump("text", &ENVELOPE.replace("</a>", ""))).exits(1).says("envelope-well-formed");
    check(&dump("map", "{a=b}")).exits(1).says("unsupportedJMSMessageFormat");
}

#[test]
fn what_surrounds_a_dump_or_is_odd_in_it_is_not_held_against_the_message() {
    let sound = dump("text", ENVELOPE);
    check(&format!("{sound}12:00:02 INFO sent </e:Envelope>\n")).exits(0);
    check(&sound.replace("JMS_IBM_Format", "Content-Type")).exits(0).says("property-name");
    check(&sound.replace('\n', "\n12:00:01 INFO ")).exits(2).says("take off what the log has added");
    check(&sound.replace('\n', "\napp.log:")).exits(2).says("take off what the log has added");
    for (class, body) in [("text", ENVELOPE.into()), ("bytes", hex(ENVELOPE.as_bytes()))] {
        check(&dump(class, &format!("12:00:01 INFO another thread\n{body}"))).exits(2).says("another thread");
        check(&dump(class, &format!("{}]\n12:00:02 INFO its JMSMessageID: ID:1", body.trim()))).exits(0);
    }
    let mime = dump("text", &format!("--b\nContent-Type: text/xml\n\n{ENVELOPE}\n--b--"));
    check(&mime.replace("text/xml;\n charset=UTF-8", r#"multipart/related; boundary=b; type="text/xml""#))
        .exits(0);

    let reply = sound
        .replace("CorrelationID: null", "CorrelationID: c")
        .replace("queue://QM1/R?persistence=1", "null");
    let check = |more: &[&str]| {
        Scratch::new().sjms_reading(
            &[&["check", "message", "-"], more].concat(),
            &reply.replace("SOAPJMS_requestURI", "a"),
        )
    };
    check(&[]).exits(1).says("--role response");
    check(&["--role", "response"]).exits(0);
}

#[test]
fn a_body_that_is_cut_anywhere_is_no_failure_and_hides_none() {
    let cuts = (0..ENVELOPE.len()).step_by(7).chain([ENVELOPE.find('é').unwrap() + 1]);
    for (cut, dots) in cuts.zip(["", " ..."].into_iter().cycle()) {
        let text = dump("text", &format!("{}{dots}", &ENVELOPE[..ENVELOPE.floor_char_boundary(cut)]));
        for cut in [text, dump("bytes", &(hex(&ENVELOPE.as_bytes()[..cut]) + dots))] {
            assert_eq!(rules(check(&cut).exits(3)), json!(["dump-body", "dump-types"]), "{cut}");
        }
    }
    check(&dump("text", "<e:Env ...").replace("SOAPJMS_contentType", "Content_Type"))
        .exits(1)
        .says("missingContentType");
}

#[test]
fn a_dump_that_cannot_be_read_names_the_cause() {
    check(&dump("text", ENVELOPE).repeat(2)).exits(2).says("2 dumps");
    check(&dump("bytes", ENVELOPE)).exits(2).says("not in hexadecimal");
    check(&dump("text", ENVELOPE).replace("Mode:  2", "Mode: x")).exits(2).says("JMSDeliveryMode");
}

#[test]
fn a_dialect_is_named_once_with_its_standard_form() {
    let scratch = Scratch::new();
    for (uri, dialect, standard) in [
        ("jms:Requests?replyToName=R", "Spring-WS", "jms:queue:Requests?replyToName=R\n"),
        (
            "jms:/Orders?transport.jms.ConnectionFactoryJNDIName=F&java.naming.provider.url=tcp://h:1&java.naming.security.credentials=hush",
            "Axis2",
            "jms:jndi:Orders?jndiConnectionFactoryName=F&jndiURL=tcp://h:1&jndi-java.naming.security.credentials=***\n",
        ),
        (
            "jms:/queue?destination=jms/Q&connectionFactory=F&deliveryMode=1",
            "IBM",
            "jms:jndi:jms/Q?jndiConnectionFactoryName=F&deliveryMode=NON_PERSISTENT\n",
        ),
    ] {
        scratch
            .sjms(&["check", "uri", uri])
            .exits(1)
            .says(dialect)
            .says(standard)
            .hides("uri-syntax")
            .hides("hush");
    }
    scratch
        .sjms(&["check", "uri", "jms://h/q"])
        .exits(1)
        .says("authority style")
        .says("the form is jms:jndi:NAME");

    let tibco = MESSAGE
        .replace("SOAPJMS_bindingVersion", "Mime_Version")
        .replace("SOAPJMS_contentType", "Content_Type");
    let tibco = tibco.replace("SOAPJMS_requestURI", "SoapAction");
    let told = scratch
        .sjms_reading(&["check", "message", "-"], &tibco)
        .exits(1)
        .says("TIBCO")
        .hides("error content-type");
    told.says("SOAPJMS_contentType = text/xml   in place of Content_Type")
        .says("SOAPJMS_bindingVersion = 1.0");
    check(&tibco).says("missingContentType");
    scratch.sjms_reading(&["check", "message", "-"], &tibco.replace("</a>", "")).says("envelope-well-formed");
}

#[test]
fn a_near_miss_for_an_optional_property_is_named() {
    for (name, meant) in
        [("SOAPJMS_SoapAction", "soapAction"), ("SOAPAction", "soapAction"), ("SOAPJMS_isfault", "isFault")]
    {
        check(&MESSAGE.replace("retries", name))
            .exits(0)
            .says(&format!(r#"did you mean \"SOAPJMS_{meant}\""#));
    }
    check(&MESSAGE.replace("retries", "isDefault")).hides("did you mean");
}

#[test]
fn a_rule_is_explained_with_its_fix() {
    Scratch::new().sjms(&["rules", "priority-header"]).exits(0).says("Usual fix: Pass it to the producer");
}

#[test]
fn what_a_dumps_payload_holds_does_not_end_it() {
    for payload in [
        "<![CDATA[<x:Envelope>1</x:Envelope>]]>",
        "<g:Envelope xmlns:g='urn:g'>1</g:Envelope>\n<n/>",
        "\n SOAPJMS_targetService is not set\n",
    ] {
        check(&dump("text", &(ENVELOPE.replace("café", payload) + "\n12:00:02 INFO next"))).exits(0);
    }
    assert_ne!(check(&dump("text", &format!("{ENVELOPE} <junk/>"))).code, Some(0));
    check(&dump("text", ENVELOPE).replace("URI: jms", "URI:\n jms"))
        .exits(2)
        .says("join what it has wrapped");
}
