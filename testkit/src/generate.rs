//! Seeded inputs for property tests.

use fastrand::Rng;
use jms::{Body, Destination, DestinationKind, Header, Message, Value};
use sjmsmdl::binding::property;
use sjmsmdl::{Attachment, Charset, Packaging, Payload, Role, SoapVersion};

/// What XML, MIME, JSON and URIs give a meaning to, and what they cannot carry.
const AWKWARD: [&str; 40] = [
    "<",
    ">",
    "/",
    "&",
    ";",
    ":",
    "=",
    "?",
    "%",
    "'",
    "\"",
    "\\",
    " ",
    "\t",
    "\r",
    "\n",
    "\r\n",
    "\0",
    "\u{1b}",
    "\u{85}",
    "\u{feff}",
    "\u{ffff}",
    "é",
    "🦀",
    "a",
    "1",
    "-",
    "--",
    "]]>",
    "<![CDATA[",
    "<!--",
    "-->",
    "<?",
    "?>",
    "&#",
    "&amp;",
    "xml",
    "xmlns",
    " xmlns:p=''",
    "\\u0041",
];

fn pick<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}

/// A short string, mostly of awkward characters.
pub fn text(random: &mut Rng) -> String {
    let piece = |random: &mut Rng| {
        if random.u8(..8) == 0 { random.char(..).into() } else { pick(random, &AWKWARD).to_owned() }
    };
    (0..random.usize(..6)).map(|_| piece(random)).collect()
}

/// Up to 200 bytes of any value.
pub fn bytes(random: &mut Rng) -> Vec<u8> {
    (0..random.usize(..200)).map(|_| random.u8(..)).collect()
}

/// The text with a few characters inserted, removed or replaced.
pub fn damaged(random: &mut Rng, text: &str) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..random.usize(1..3) {
        let start = random.usize(..=characters.len());
        let end = characters.len().min(start + random.usize(..3));
        let inserted = if random.bool() { pick(random, &AWKWARD) } else { "" };
        characters.splice(start..end, inserted.chars());
    }
    characters.into_iter().collect()
}

/// A property value of any type, with any bits.
pub fn value(random: &mut Rng) -> Value {
    match random.u8(..9) {
        0 => Value::Null,
        1 => random.bool().into(),
        2 => random.i8(..).into(),
        3 => random.i16(..).into(),
        4 => random.i32(..).into(),
        5 => random.i64(..).into(),
        6 => f32::from_bits(random.u32(..)).into(),
        7 => f64::from_bits(random.u64(..)).into(),
        _ => text(random).into(),
    }
}

/// A message of any type: a conforming body in any packaging, a damaged one, or noise.
pub fn message(random: &mut Rng) -> (Role, Message) {
    let (body, content_type, is_gzip) = soap_body(random);
    let mut message = Message::new(match (random.u8(..10), body) {
        (0, _) => pick(random, &[Body::Map, Body::Stream, Body::Object, Body::Message, Body::Text(None)]),
        (1, _) => Body::Bytes(bytes(random).into()),
        (2, _) => Body::Text(Some(text(random).into())),
        (3 | 4, Body::Text(Some(text))) => Body::Text(Some(damaged(random, &text).into())),
        (3 | 4, Body::Bytes(bytes)) => Body::Bytes(damaged(random, &String::from_utf8_lossy(&bytes)).into()),
        (_, body) => body,
    });
    let coding = if is_gzip { "gzip" } else { "identity" };
    for (name, usual) in
        property::STRINGS.into_iter().zip(["1.0", coding, &content_type, "jms:jndi:q", "urn:a", "s"])
    {
        match random.u8(..12) {
            0 => None,
            1 => message.properties.insert(name, value(random)),
            2 => message.properties.insert(name, damaged(random, usual)),
            _ => message.properties.insert(name, usual),
        };
    }
    for _ in 0..random.usize(..4) {
        message.properties.insert(text(random), value(random));
    }
    for header in <Header as strum::VariantArray>::VARIANTS {
        if random.u8(..4) > 0 {
            message.headers.set(*header, &header_text(random, *header)).expect("the value suits the header");
        }
    }
    (pick(random, &[Role::Request, Role::Response, Role::OneWay]), message)
}

fn header_text(random: &mut Rng, header: Header) -> String {
    use DestinationKind::{Queue, TemporaryQueue, TemporaryTopic, Topic};
    match header {
        Header::Destination | Header::ReplyTo => Destination::new(
            pick(random, &[Queue, Topic, TemporaryQueue, TemporaryTopic]),
            text(random) + "q",
        )
        .to_string(),
        Header::MessageId | Header::CorrelationId | Header::Type => text(random),
        Header::DeliveryMode => random.u8(1..=2).to_string(),
        Header::Priority => random.i32(-1..=10).to_string(),
        Header::Timestamp | Header::Expiration | Header::DeliveryTime => {
            pick(random, &[0, 1, 5_000, i64::MIN, i64::MAX]).to_string()
        }
        Header::Redelivered => random.bool().to_string(),
    }
}

fn soap_body(random: &mut Rng) -> (Body, String, bool) {
    let version = pick(random, &[SoapVersion::Soap11, SoapVersion::Soap12]);
    let content = pick(
        random,
        &[
            "<a xmlns='urn:a' b='1'>café 🦀</a>",
            "<a>\r\n<![CDATA[ <b> ]]>\t</a>",
            "<a><x:Include xmlns:x='http://www.w3.org/2004/08/xop/include' href='cid:0'/></a>",
            "<env:Fault><faultcode xmlns:j='http://www.w3.org/2010/soapjms/'>j:missingContentType</faultcode></env:Fault>",
        ],
    );
    let attachment = |random: &mut Rng, id: usize| Attachment {
        id: id.to_string(),
        content_type: "image/png".into(),
        data: bytes(random).into(),
    };
    let attachments = (0..random.usize(..6).saturating_sub(3)).map(|id| attachment(random, id)).collect();
    let text = random.u8(..3) == 0;
    let packaging = Packaging {
        version,
        text,
        charset: pick(
            random,
            &[None, Some(Charset::Utf8), Some(Charset::Utf16), Some(Charset::Utf16Le), Some(Charset::Latin1)],
        ),
        byte_order_mark: random.u8(..6) == 0,
        gzip: !text && random.u8(..5) == 0,
    };
    let packed = packaging.pack(&Payload { envelope: version.wrap(content), attachments }, Some("urn:a"));
    let (body, content_type) = packed.expect("the packaging is possible");
    (body, content_type, packaging.gzip)
}
