//! Describe, check and compare SOAP over JMS 1.0 messages.
//!
//! A [`MessageParser`] turns a JMS message and its [`Context`] into a [`Description`]. That holds what the
//! message says and a [`Finding`] for each [rule](rules) it breaks, and prints as SJMSMDL. It can be
//! [matched](Description::matching) against an [`Expected`] description, or compared
//! [exactly](Description::fidelity) with the same message seen earlier.
//!
//! To hook your own stack, give the parser each message where you send or receive it:
//!
//! ```
//! use sjmsmdl::{Context, MessageParser, Role, jms::Message};
//!
//! let envelope = r#"<Envelope xmlns="http://schemas.xmlsoap.org/soap/envelope/"><Body/></Envelope>"#;
//! let mut message = Message::text(envelope);
//! message.properties.set("SOAPJMS_bindingVersion", "1.0")?;
//! message.properties.set("SOAPJMS_requestURI", "jms:queue:orders")?;
//! let context = Context::new("jms:queue:orders".parse()?);
//!
//! let description = MessageParser::default().parse(Role::OneWay, &message, &context)?;
//! assert_eq!(description.findings[0].rule.name, "content-type-present");
//! println!("{}", description.to_xml());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate is pure Rust and synchronous. It never touches the network or a file.

pub mod binding;
pub mod rules;
pub mod source;

mod body;
mod check;
mod compare;
mod context;
mod description;
mod dialect;
mod expected;
mod input;
mod limits;
mod parser;
mod recording;
mod secret;
mod spelling;
mod uri;
mod xml;

pub use {jms, roxmltree};

pub use binding::{Role, Subcode};
pub use body::{Attachment, Charset, Content, Envelope, Fault, Packaging, Payload, QName, SoapVersion, gzip};
pub use compare::Difference;
pub use context::{Context, Jndi, Origin, Settings, WsdlSettings};
pub use description::Description;
pub use dialect::Dialect;
pub use expected::Expected;
pub use input::{Dump, Event, MessageFile, Messages, read_line};
pub use limits::{LimitExceeded, Limits};
pub use parser::MessageParser;
pub use recording::Recording;
pub use rules::{Finding, Level, Rule};
pub use secret::{mask, mask_setting, mask_text, may_be_secret};
pub use spelling::{near_miss, unknown_name};
pub use uri::{JmsUri, Target, UriError};
