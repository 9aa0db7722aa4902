use fastrand::Rng;
use serde_json::json;
use sjmsmdl::binding::property;
use sjmsmdl::jms::Message;
use sjmsmdl::{Context, Expected, Limits, MessageFile, MessageParser, Messages, Role, SoapVersion};
use testkit::generate;

/// A small limit keeps gzip from slowing the search.
const PARSER: MessageParser = MessageParser { limits: Limits { body: 1 << 18, ..Limits::DEFAULT } };

fn generated() -> impl Iterator<Item = (Role, Message)> {
    (0..60).map(|seed| generate::message(&mut Rng::with_seed(seed)))
}

/// The content type on one line, the coding on the next, and the body.
pub fn body_seeds() -> Vec<Vec<u8>> {
    let seed = |(_, message): (Role, Message)| {
        let [kind, coding] =
            [property::CONTENT_TYPE, property::CONTENT_ENCODING].map(|name| message.properties.string(name));
        Some([format!("{}\n{}\n", kind?, coding?).as_bytes(), message.body.data()?].concat())
    };
    generated().filter_map(seed).collect()
}

/// Any body is described, as bytes and as text. The description matches the message, and gives the body back whole.
pub fn check_body(input: &[u8]) -> bool {
    let [kind, coding, body] = Vec::from_iter(input.splitn(3, |byte| *byte == b'\n'))[..] else {
        return false;
    };
    let as_text = str::from_utf8(body).ok().map(Message::text);
    let has_envelope = |mut message: Message| {
        message.properties.insert(property::CONTENT_TYPE, &*String::from_utf8_lossy(kind));
        message.properties.insert(property::CONTENT_ENCODING, &*String::from_utf8_lossy(coding));
        let context = Context::default();
        let Ok(description) = PARSER.parse(Role::OneWay, &message, &context) else { return false };
        let expected = Expected::parse(&description.to_xml()).expect("a description can be read");
        assert_eq!(expected.to_message(None).expect("it can be injected").body, message.body);
        assert_eq!(
            Vec::from_iter(
                description.matching(&expected).into_iter().filter(|found| found.path.starts_with("body"))
            ),
            []
        );
        _ = description.masked_message();
        description.content.envelope.is_some()
    };
    as_text.into_iter().chain([Message::bytes(body.to_vec())]).map(has_envelope).filter(|has| *has).count()
        > 0
}

/// Message files, and recordings.
pub fn file_seeds() -> Vec<Vec<u8>> {
    let exchange = |(role, message): (Role, Message)| {
        let (mut asked, mut answer) = (MessageFile::json(&message), MessageFile::json(&message));
        asked["role"] = json!(role);
        asked["context"] = json!({
            "uri": "jms:jndi:q?priority=3&jndiURL=u", "environment": { "timeToLive": 5 }, "wsdl": { "port": { "replyToName": "r" } },
            "jndi": { "bindings": { "q": "queue://q" }, "environment": { "a": "b" } },
            "send": { "deliveryMode": "PERSISTENT", "priority": 4, "timeToLive": 0 },
        });
        let alone = serde_json::to_string_pretty(&asked).unwrap_or_default();
        (asked["event"], answer["event"]) = (json!("received"), json!("sent"));
        let headers = &asked["headers"];
        answer["headers"] =
            json!({ "JMSDestination": headers["JMSReplyTo"], "JMSCorrelationID": headers["JMSMessageID"] });
        [alone.into_bytes(), format!("{asked}\n{answer}\n").into_bytes()]
    };
    generated().flat_map(exchange).collect()
}

pub fn dump_seeds() -> Vec<Vec<u8>> {
    let envelope = SoapVersion::Soap11.wrap("<a>café</a>");
    let hex = String::from_iter(envelope.bytes().map(|byte| format!("{byte:02x}")));
    let multipart = format!("--b\nContent-Type: text/xml\n\n{envelope}\n--b--");
    let dump = |(class, body): (&str, &str)| {
        format!(
            "INFO [\n JMSMessage class: jms_{class}\n JMSDeliveryMode: 2\n JMSExpiration: 0\n JMSPriority: 4\n JMSMessageID: ID:41\n \
             JMSCorrelationID: null\n JMSDestination: queue:///Q\n JMSReplyTo: R\n SOAPJMS_bindingVersion: 1.0\n \
             SOAPJMS_contentType: text/xml;\n charset=UTF-8\n SOAPJMS_isFault: false\n SOAPJMS_requestURI: jms:jndi:q\n{body}\n]"
        )
        .into_bytes()
    };
    [("text", &*envelope), ("text", "<e:Env ..."), ("text", &multipart), ("bytes", &hex), ("map", "{a=b}")]
        .map(dump)
        .into()
}

/// Whatever `check message` is given, it has findings or a refusal, and no panic.
pub fn check_file(input: &[u8]) -> bool {
    match Messages::read(input, PARSER) {
        Ok(Messages::One(file)) => {
            PARSER.parse(file.role, &file.message, &file.context).map(|it| it.to_xml()).is_ok()
        }
        Ok(Messages::Dumped(dump)) => dump.check(&PARSER).is_ok(),
        other => other.is_ok(),
    }
}
