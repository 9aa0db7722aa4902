pub use sjmsmdl::gzip;
use sjmsmdl::jms::{Body, Destination, Message, SendOptions, Value};
use sjmsmdl::{Context, Finding, MessageParser, Role, SoapVersion};

pub const ECHO: &str = r#"<echo xmlns="urn:example">café</echo>"#;

pub fn soap11(content: &str) -> String {
    SoapVersion::Soap11.wrap(content)
}

pub fn soap12(content: &str) -> String {
    SoapVersion::Soap12.wrap(content)
}

/// A conforming SOAP 1.1 request in bytes, which a test then spoils.
pub fn request() -> Message {
    let mut message =
        Message::bytes(soap11(ECHO)).stamp(&Destination::queue("orders"), SendOptions::default()).unwrap();
    message.headers.message_id = Some("ID:1".into());
    message.headers.reply_to = Some(Destination::queue("replies"));
    message
        .with("bindingVersion", "1.0")
        .with("contentType", "text/xml")
        .with("requestURI", "jms:queue:orders")
}

/// The conforming response to [`request`].
pub fn response() -> Message {
    let mut message = request().stamp(&Destination::queue("replies"), SendOptions::default()).unwrap();
    message.headers.reply_to = None;
    message.headers.correlation_id = Some("ID:1".into());
    message
}

pub fn fault11(code: &str, detail: &str) -> Message {
    let fault = format!(
        "<env:Fault xmlns:j='http://www.w3.org/2010/soapjms/'><faultcode>{code}</faultcode><faultstring/>{detail}</env:Fault>"
    );
    response().holding(soap11(&fault)).with("isFault", true)
}

pub trait Edit: Sized {
    /// Sets a property of the binding, named without `SOAPJMS_`.
    fn with(self, name: &str, value: impl Into<Value>) -> Self;
    fn without(self, name: &str) -> Self;
    fn plus(self, name: &str, value: impl Into<Value>) -> Self;
    fn holding(self, bytes: impl Into<Vec<u8>>) -> Self;
    fn holding_text(self, text: impl Into<String>) -> Self;
}

impl Edit for Message {
    fn with(self, name: &str, value: impl Into<Value>) -> Self {
        self.plus(&format!("SOAPJMS_{name}"), value)
    }

    fn without(mut self, name: &str) -> Self {
        self.properties.remove(&format!("SOAPJMS_{name}")).unwrap();
        self
    }

    fn plus(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.properties.insert(name, value);
        self
    }

    fn holding(self, bytes: impl Into<Vec<u8>>) -> Self {
        Self { body: Body::Bytes(bytes.into().into()), ..self }
    }

    fn holding_text(self, text: impl Into<String>) -> Self {
        Self { body: Body::Text(Some(text.into().into())), ..self }
    }
}

/// Findings, to be held against the whole list that is expected.
pub struct Found(pub Vec<Finding>);

pub fn check_as(role: Role, message: &Message, context: &Context) -> Found {
    Found(MessageParser::default().parse(role, message, context).unwrap().findings)
}

pub fn check(request: &Message) -> Found {
    check_as(Role::Request, request, &Context::default())
}

pub fn check_response(response: &Message, request: &Message) -> Found {
    check_as(Role::Response, response, &Context::answering(request.clone()))
}

impl Found {
    /// Each finding is written as `LEVEL RULE`, and then its subcode if it has one.
    #[track_caller]
    pub fn are(self, expected: &[&str]) -> Self {
        let brief = |finding: &Finding| {
            let subcode = finding.rule.subcode.map(|subcode| format!(" {subcode}")).unwrap_or_default();
            format!("{} {}{subcode}", finding.rule.level, finding.rule.name)
        };
        assert_eq!(self.0.iter().map(brief).collect::<Vec<_>>(), expected, "{:#?}", self.messages());
        self
    }

    #[track_caller]
    pub fn none(self) {
        self.are(&[]);
    }

    #[track_caller]
    pub fn saying(self, words: &str) -> Self {
        assert!(self.messages().iter().any(|message| message.contains(words)), "{:#?}", self.messages());
        self
    }

    #[track_caller]
    pub fn blaming(self, party: &str) {
        assert!(self.0.iter().all(|finding| finding.rule.party.to_string() == party), "{:#?}", self.0);
    }

    pub fn messages(&self) -> Vec<&str> {
        self.0.iter().map(|finding| &*finding.message).collect()
    }
}

pub const SWA: &str = r#"multipart/related; type="text/xml"; boundary=B"#;
pub const MTOM: &str = r#"multipart/related; type="application/xop+xml"; boundary=B; start-info="text/xml""#;

/// A multipart body with the boundary `B`, from each part's header lines and content.
pub fn mime(parts: &[(&str, &str)]) -> String {
    parts
        .iter()
        .map(|(headers, content)| format!("--B\r\n{headers}\r\n\r\n{content}\r\n"))
        .collect::<String>()
        + "--B--"
}

pub fn mtom(id: &str, part_headers: &str, content: &str) -> String {
    let include = format!(
        "<photo><x:Include xmlns:x='http://www.w3.org/2004/08/xop/include' href='cid:{id}'/></photo>"
    );
    let root = r#"Content-Type: application/xop+xml; type="text/xml""#;
    mime(&[(root, &soap11(&include)), (&format!("Content-ID: <{id}>\r\n{part_headers}"), content)])
}
