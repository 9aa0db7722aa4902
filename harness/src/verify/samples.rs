//! The messages that test fidelity. Each is made only when its turn comes, since some are large.

use std::sync::Arc;

use fastrand::Rng;
use jms::{Body, DeliveryMode, Destination, DestinationKind, Message, SendOptions, Value};
use null_provider::NullProvider;
use reference::{ReferenceClient, ReferenceService};
use sjmsmdl::Limits;

use crate::Suite;
use crate::corpus::Corpus;
use crate::run::Cast;

/// Long enough that no message expires in a test.
const TEN_MINUTES: i64 = 600_000;

const RANDOM_MESSAGES: usize = 300;

const KINDS: [DestinationKind; 4] = [
    DestinationKind::Queue,
    DestinationKind::Topic,
    DestinationKind::TemporaryQueue,
    DestinationKind::TemporaryTopic,
];

/// A message to send. Only the kind of its `JMSReplyTo` counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    pub name: String,
    pub message: Message,
    pub options: SendOptions,
    pub to: DestinationKind,
}

impl Sample {
    fn new(name: impl Into<String>, edit: impl FnOnce(&mut Self)) -> Self {
        let (message, options) = (Message::text("a"), SendOptions::default());
        let mut sample = Self { name: name.into(), message, options, to: DestinationKind::Queue };
        edit(&mut sample);
        sample
    }

    /// One that any provider carries.
    pub fn plain(to: DestinationKind) -> Self {
        Self::new("a plain message", |sample| sample.to = to)
    }

    fn with_property(name: impl Into<String>, property: &str, value: impl Into<Value>) -> Self {
        Self::new(name, |sample| _ = sample.message.properties.insert(property, value))
    }
}

/// Each message, for a queue and then for a topic.
pub fn all(seed: u64, corpus: Vec<Sample>) -> impl Iterator<Item = Sample> {
    let mut rng = Rng::with_seed(seed);
    let generated =
        bodies(rng.fork()).chain((1..=RANDOM_MESSAGES).map(move |number| random(number, &mut rng)));
    let for_topic = |sample: &Sample| Sample { to: DestinationKind::Topic, ..sample.clone() };
    let samples = headers().into_iter().chain(properties()).chain(unicode()).chain(generated).chain(corpus);
    samples.flat_map(move |sample| [sample.clone(), for_topic(&sample)])
}

/// Every message that the built-in cases have.
pub async fn of_corpus() -> Vec<Sample> {
    let (client, service) = (Arc::new(ReferenceClient::default()), Arc::new(ReferenceService::default()));
    let cast = Cast {
        client,
        provider: Arc::new(NullProvider::default()),
        service,
        timeout: Suite::DEFAULT_TIMEOUT,
    };
    let mut samples = Vec::new();
    for case in
        Corpus::built_in().cases().iter().flat_map(|directory| directory.load(&Limits::DEFAULT)).map(Arc::new)
    {
        samples.extend(cast.play(&case).await.sent.into_iter().map(|sent| {
            let time_to_live =
                if sent.options.time_to_live == 0 { 0 } else { sent.options.time_to_live.max(TEN_MINUTES) };
            Sample::new(format!("the {}'s message in {}", sent.by, case.id), |sample| {
                (sample.message, sample.options) = (sent.given, SendOptions { time_to_live, ..sent.options });
            })
        }));
    }
    samples
}

/// Strings that a provider may take for none, for another type, or for too long.
fn strings() -> Vec<(String, String)> {
    let short = [
        "",
        " a ",
        "null",
        "true",
        "007",
        "1.0",
        "ID:a",
        "TextMessage",
        "a\0b",
        "a\r\nb\n",
        "\\'\"<&%41",
        "é€🦀",
    ];
    let long = [255, 256, 65_535, 65_536].map(|length| (format!("{length} characters"), "a".repeat(length)));
    short.into_iter().map(|text| (format!("{text:?}"), text.into())).chain(long).collect()
}

fn headers() -> Vec<Sample> {
    let mut samples = Vec::new();
    for (priority, delivery_mode) in
        (0..=9).flat_map(|n| [(n, DeliveryMode::Persistent), (n, DeliveryMode::NonPersistent)])
    {
        let options = SendOptions { delivery_mode, priority, time_to_live: 0 };
        samples.push(Sample::new(format!("{delivery_mode} with priority {priority}"), |sample| {
            sample.options = options
        }));
    }
    for life in [TEN_MINUTES, (1 << 31) - 1, 1 << 31, (1 << 32) - 2, 1 << 32, 1 << 38, 1 << 60] {
        samples.push(Sample::new(format!("a time to live of {life}"), |sample| {
            sample.options.time_to_live = life
        }));
    }
    for (name, text) in strings() {
        samples.push(Sample::new(format!("JMSCorrelationID {name}"), |sample| {
            sample.message.headers.correlation_id = Some(text.clone())
        }));
        samples.push(Sample::new(format!("JMSType {name}"), |sample| {
            sample.message.headers.jms_type = Some(text)
        }));
    }
    for kind in KINDS {
        samples.push(Sample::new(format!("JMSReplyTo a {kind}"), |sample| {
            sample.message.headers.reply_to = Some(Destination::new(kind, "replies"))
        }));
    }
    samples
}

fn extremes() -> Vec<Value> {
    macro_rules! of {
        ($($integer:ty),*; $($float:ty),*) => {[
            $([<$integer>::MIN, -1, 0, 1, <$integer>::MAX].map(Value::from).to_vec(),)*
            $([<$float>::MIN, -0.0, 0.0, 0.1, <$float>::from_bits(1), <$float>::MAX, <$float>::NEG_INFINITY, <$float>::INFINITY, <$float>::NAN]
                .map(Value::from).to_vec(),)*
        ]};
    }
    // The last is the first that a double cannot hold.
    [
        vec![Value::Null, true.into(), false.into(), Value::Long((1 << 53) + 1)],
        of!(i8, i16, i32, i64; f32, f64).concat(),
    ]
    .concat()
}

fn properties() -> Vec<Sample> {
    let values = extremes().into_iter().map(|value| (format!("{} {value}", value.kind()), value));
    let values =
        values.chain(strings().into_iter().map(|(name, text)| (format!("string {name}"), text.into())));
    let mut samples: Vec<_> = values
        .map(|(name, value)| Sample::with_property(format!("a property: {name}"), "value", value))
        .collect();
    for name in ["_", "$", "größe", "名", "CC", "JMSXGroupID", &"n".repeat(255), &"n".repeat(256)] {
        samples.push(Sample::with_property(
            format!("a property named {name:.20} ({} bytes)", name.len()),
            name,
            "a",
        ));
    }
    samples.push(Sample::new("properties whose names differ in case", |sample| {
        ["name", "Name", "NAME"]
            .into_iter()
            .for_each(|name| _ = sample.message.properties.insert(name, name));
    }));
    samples.push(Sample::new("1000 properties", |sample| {
        (0..1000).for_each(|n| _ = sample.message.properties.insert(format!("p{n}"), n))
    }));
    samples
}

/// Every Unicode scalar value, in a text and in a property.
fn unicode() -> impl Iterator<Item = Sample> {
    const BLOCK: u32 = 0x2000;
    (0..=u32::from(char::MAX)).step_by(BLOCK as usize).map(|start| {
        let text: String = (start..start + BLOCK).filter_map(char::from_u32).collect();
        Sample::new(format!("the characters from U+{start:04X}"), |sample| {
            sample.message = Message::text(text.clone());
            sample.message.properties.insert("value", text);
        })
    })
}

fn bodies(mut rng: Rng) -> impl Iterator<Item = Sample> {
    let plain = [Body::Text(None), Body::Map, Body::Stream, Body::Object, Body::Message].map(|body| {
        Sample::new(format!("an empty {} message", body.kind()), |sample| sample.message.body = body)
    });
    let texts = strings().into_iter().map(|(name, text)| {
        Sample::new(format!("the text {name}"), |sample| sample.message = Message::text(text))
    });
    let every_byte = Sample::new("every byte value", |sample| {
        sample.message = Message::bytes(Vec::from_iter(0..=u8::MAX))
    });
    // Frames and buffers end at powers of two.
    let around_edges =
        (7..=17).chain([20]).flat_map(|power| [(1 << power) - 1, 1 << power, (1 << power) + 1]);
    let sized = [0, 1].into_iter().chain(around_edges).chain([8 << 20]).flat_map(move |size| {
        [true, false].map(|is_text| {
            let body = noise(is_text, size, &mut rng);
            Sample::new(format!("{} of {size} bytes", body.kind()), |sample| sample.message.body = body)
        })
    });
    plain.into_iter().chain(texts).chain([every_byte]).chain(sized)
}

/// A body of this many bytes.
pub fn noise(is_text: bool, size: usize, rng: &mut Rng) -> Body {
    let mut bytes = vec![0; size];
    rng.fill(&mut bytes);
    match is_text {
        true => {
            Body::Text(Some(String::from_iter(bytes.iter().map(|byte| char::from(b'0' + byte % 64))).into()))
        }
        false => Body::Bytes(bytes.into()),
    }
}

fn random(number: usize, rng: &mut Rng) -> Sample {
    let text = |rng: &mut Rng| -> String {
        let character = |rng: &mut Rng| if rng.bool() { rng.alphanumeric() } else { rng.char('\u{1}'..) };
        (0..rng.usize(1..30)).map(|_| character(rng)).collect()
    };
    Sample::new(format!("random message {number}"), |Sample { message, options, .. }| {
        message.body = if rng.bool() {
            Body::Text(Some(text(rng).into()))
        } else {
            noise(false, rng.usize(..5_000), rng)
        };
        message.headers.correlation_id = rng.bool().then(|| text(rng));
        message.headers.jms_type = rng.bool().then(|| text(rng));
        message.headers.reply_to = rng.bool().then(|| Destination::new(KINDS[rng.usize(..4)], "replies"));
        for index in 0..rng.usize(..8) {
            let value: Value = match rng.u8(..8) {
                0 => rng.bool().into(),
                1 => rng.i8(..).into(),
                2 => rng.i16(..).into(),
                3 => rng.i32(..).into(),
                4 => rng.i64(..).into(),
                5 => f32::from_bits(rng.u32(..)).into(),
                6 => f64::from_bits(rng.u64(..)).into(),
                _ => text(rng).into(),
            };
            message.properties.insert(format!("p{index}"), value);
        }
        *options = SendOptions {
            delivery_mode: if rng.bool() { DeliveryMode::Persistent } else { DeliveryMode::NonPersistent },
            priority: rng.i32(0..=9),
            time_to_live: if rng.bool() { 0 } else { rng.i64(TEN_MINUTES..1 << 34) },
        };
    })
}
