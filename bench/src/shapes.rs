//! Bodies of every shape, beside the purchase orders.

use sjmsmdl::jms::Message;
use sjmsmdl::{Attachment, Charset, Packaging, Payload, SoapVersion};

use crate::envelopes::{order, with_prefixes};

/// A SOAP 1.1 payload whose content has the prefix `o`, and how it is packed.
pub struct Shape {
    pub name: &'static str,
    pub payload: Payload,
    pub packaging: Packaging,
}

impl Shape {
    fn new(name: &'static str, envelope: String) -> Self {
        Self { name, payload: Payload::new(envelope), packaging: Packaging::default() }
    }

    fn holding(name: &'static str, content: &str) -> Self {
        let envelope =
            SoapVersion::Soap11.wrap(&format!(r#"<o:data xmlns:o="urn:example">{content}</o:data>"#));
        Self::new(name, with_prefixes(&envelope, ["env"], ["soap"]))
    }

    fn attaching(name: &'static str, count: usize, size: usize) -> Self {
        let attachment = |id: usize| Attachment {
            id: id.to_string(),
            content_type: "application/octet-stream".into(),
            data: noise(size).into(),
        };
        let mut shape = Self::new(name, order(1_000));
        shape.payload.attachments = (0..count).map(attachment).collect();
        shape
    }

    pub fn orders() -> [Self; 3] {
        [("order, 1 KB", 1_000), ("order, 100 KB", 100_000), ("order, 1 MB", 1_000_000)]
            .map(|(name, size)| Self::new(name, order(size)))
    }

    /// Each is about 1 MB of XML.
    pub fn unusual() -> [Self; 6] {
        let attributes: String =
            (0..200).map(|number| format!(r#" field{number}="{}""#, number * 37)).collect();
        let packed = |name, packaging| Self { packaging, ..Self::new(name, order(1_000_000)) };
        [
            Self::holding(
                "deep: 900 levels",
                &("<o:level>".repeat(900) + "x" + &"</o:level>".repeat(900)).repeat(60),
            ),
            Self::holding("wide: 70,000 siblings", &"<o:n>4711</o:n>".repeat(70_000)),
            Self::holding("200 attributes each", &format!("<o:row{attributes}/>").repeat(320)),
            Self::holding("one base64 text", &base64_simd::STANDARD.encode_to_string(noise(750_000))),
            packed("UTF-16", Packaging { charset: Some(Charset::Utf16), ..Packaging::default() }),
            packed("gzip", Packaging { gzip: true, ..Packaging::default() }),
        ]
    }

    /// The JDK has no MIME parser to set beside these.
    pub fn multipart() -> [Self; 3] {
        [
            Self::attaching("900 parts of 1 KB", 900, 1_000),
            Self::attaching("9,000 parts of 1 KB", 9_000, 1_000),
            Self::attaching("100 MB attachment", 1, 100_000_000),
        ]
    }

    /// A conforming one-way message with five properties, and a sixth for gzip.
    pub fn message(&self) -> Message {
        let (body, content_type) = self.packaging.pack(&self.payload, None).expect("bytes can hold anything");
        let mut message = Message::new(body);
        for (name, value) in [
            ("SOAPJMS_bindingVersion", "1.0"),
            ("SOAPJMS_contentType", &content_type),
            ("SOAPJMS_requestURI", "jms:queue:orders"),
            ("SOAPJMS_soapAction", "urn:example:order"),
            ("SOAPJMS_targetService", "OrderDesk"),
        ] {
            message.properties.insert(name, value);
        }
        if self.packaging.gzip {
            message.properties.insert("SOAPJMS_contentEncoding", "gzip");
        }
        message
    }

    /// The envelope as another stack would write it.
    pub fn with_other_prefixes(&self) -> String {
        with_prefixes(&self.payload.envelope, ["soap", "o"], ["env", "ns1"])
    }
}

fn noise(size: usize) -> Vec<u8> {
    let mut bytes = vec![0; size];
    fastrand::Rng::with_seed(size as u64).fill(&mut bytes);
    bytes
}
