//! One live message, for a terminal.

use std::fmt::Write;

use jms::{Message, Value};
use sjmsmdl::{Context, MessageParser, Role};

use super::text::{DIM, printable};

/// Where a message went, and under which ID.
pub fn on_the_wire(message: &Message) -> String {
    let to = message.headers.destination.iter().map(|to| format!(" to {to}"));
    let id = message.headers.message_id.iter().map(|id| format!(", {id}"));
    printable(&format!("a {} message{}", message.body.kind(), String::from_iter(to.chain(id))))
}

/// Its headers, properties and body, with styles.
pub fn message(message: &Message, parser: &MessageParser) -> String {
    let headers = message.headers.iter().map(|(header, value)| (header.to_string(), value));
    let fields = Vec::from_iter(
        headers.chain(message.properties.iter().map(|(name, value)| (name.into(), value.clone()))),
    );
    let (mut out, nothing) = (String::new(), Context::default());
    for (name, value) in &fields {
        let is_typed = !matches!(value, Value::String(_) | Value::Null) && !name.starts_with("JMS");
        let kind = if is_typed { format!(" {DIM}({}){DIM:#}", value.kind()) } else { String::new() };
        let shown = value.as_string().unwrap_or("null".into());
        _ = writeln!(out, "  {DIM}{:24}{DIM:#} {}{kind}", printable(name), printable(&sjmsmdl::mask(&shown)));
    }
    let content = parser.parse(Role::Response, message, &nothing).map(|it| it.content).unwrap_or_default();
    let body = match &content.envelope {
        Some(envelope) => envelope.text().into(),
        None => message.body.data().map(|data| String::from_utf8_lossy(data)).unwrap_or_default(),
    };
    _ = writeln!(out, "\n{}", printable(&body.trim().replace("\r\n", "\n")));
    for part in &content.attachments {
        _ = writeln!(
            out,
            "{}",
            printable(&format!("attachment <{}>: {}, {} bytes", part.id, part.content_type, part.data.len()))
        );
    }
    out
}
