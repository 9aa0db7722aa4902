use std::collections::BTreeSet;

use jms::{Body, Header, Message, Value};
use strum::VariantArray;

use super::Difference;
use super::difference::show;
use crate::Description;
use crate::secret::{mask_setting, mask_xml};

impl Description<'_> {
    /// Every way in which this received message differs from the one that was sent.
    ///
    /// It is exact, and ignores only what a provider may add: `JMSRedelivered`, and new properties whose names
    /// start with `JMSX` or `JMS_`.
    pub fn fidelity(&self, sent: &Description<'_>) -> Vec<Difference> {
        Difference::between(sent.message, self.message)
    }
}

impl Difference {
    /// [`Description::fidelity`], for messages that have not been parsed.
    pub fn between(sent: &Message, received: &Message) -> Vec<Self> {
        let mut differences = Vec::new();
        let mut compare = |path: &str, sent: Option<&_>, received: Option<&_>| {
            if sent != received {
                let shown = |value: Option<&Value>| match value {
                    Some(Value::String(text)) => show(Some(&mask_setting(path, text).as_ref().into())),
                    other => show(other),
                };
                differences.push(Self::new(path, shown(sent), shown(received)));
            }
        };
        let kinds = [sent, received].map(|message| message.body.kind().to_string().into());
        compare("type", Some(&kinds[0]), Some(&kinds[1]));
        for &header in Header::VARIANTS.iter().filter(|header| **header != Header::Redelivered) {
            compare(header.into(), sent.headers.get(header).as_ref(), received.headers.get(header).as_ref());
        }
        let added = received.properties.iter().filter(|(name, _)| !jms::is_provider_property(name));
        for name in sent.properties.iter().chain(added).map(|(name, _)| name).collect::<BTreeSet<_>>() {
            compare(name, sent.properties.get(name), received.properties.get(name));
        }
        differences.extend(match (&sent.body, &received.body) {
            (sent, received) if sent.data() == received.data() => None,
            (Body::Text(Some(sent)), Body::Text(Some(received))) => {
                Some(match [sent, received].map(|text| mask_xml(text)) {
                    [expected, got] if expected != got => Self::of_text("body", &expected, &got),
                    _ => Self::new("body", "a password", "another"),
                })
            }
            (sent, received) => {
                Some(Self::of_bodies(sent.data().map(|data| &**data), received.data().map(|data| &**data)))
            }
        });
        differences
    }

    /// Two whole bodies, either of which may be null.
    pub(super) fn of_bodies(expected: Option<&[u8]>, got: Option<&[u8]>) -> Self {
        let size = |data: Option<&[u8]>| data.map_or("null".into(), |data| format!("{} bytes", data.len()));
        match (expected, got) {
            (Some(expected), Some(got)) => Self::of_bytes("body", expected, got),
            _ => Self::new("body", size(expected), size(got)),
        }
    }
}
