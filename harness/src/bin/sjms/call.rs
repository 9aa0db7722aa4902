//! `call`.

use std::path::Path;

use serde_json::{Value, json};
use sjms::jms::{Message, MessageType};
use sjms::live::{Exchange, unique_id};
use sjms::{Party, report};
use sjmsmdl::{Attachment, Dialect, Finding, Limits, MessageFile, MessageParser, unknown_name};

use crate::args::Format;
use crate::conclusion::{tally, verdict};
use crate::config::Config;
use crate::live_args::CallArgs;
use crate::output::{print, print_json};
use crate::progress::interruption;
use crate::{Error, Exit, live};

pub fn call(args: &CallArgs, config: &Config, limits: Limits) -> Result<Exit, Error> {
    let mut call = live::call(&args.site, &args.request, &limits)?;
    call.one_way |= args.one_way;
    call.correlation_id = (!args.no_correlation_id && !call.one_way).then(unique_id);
    call.message_type = args.text.then_some(MessageType::Text);
    call.payload.attachments =
        args.attach.iter().map(|given| attachment(given, &limits)).collect::<Result<_, _>>()?;
    let site = live::site(&args.site.broker, args.request.timeout, config, limits)?;
    let archive = live::archive(&args.site, &site)?;
    let exchange = match site.call(&call, args.temporary_queue, interruption()) {
        Ok(exchange) => exchange,
        Err(error) => return live::failed(error),
    };
    let findings = [&exchange.request_findings[..], &exchange.response_findings].concat();
    let exit = match verdict(&findings, args.options.strict) {
        Exit::Conforms if exchange.silence.is_some() => Exit::NoVerdict,
        exit => exit,
    };
    match args.options.format {
        Format::Json => print_json(&as_json(&exchange, &findings))?,
        Format::Text => print(&as_text(&exchange, exit, args.options.strict, &site.parser))?,
    }
    live::save(archive.as_ref(), "call", &exchange)?;
    Ok(exit)
}

fn attachment(given: &str, limits: &Limits) -> Result<Attachment, Error> {
    let (given, content_type) = given.split_once(";type=").unwrap_or((given, "application/octet-stream"));
    let (path, id) = given.split_once(';').map_or((given, None), |(path, id)| (path, Some(id)));
    let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
    let id = match id.map(|id| id.split_once('=').unwrap_or((id, ""))) {
        None => &*name,
        Some(("id", id)) => id,
        Some((other, _)) => return Err(unknown_name("part of --attach", other, &["id", "type"]).into()),
    };
    if !id.bytes().all(|byte| byte.is_ascii_graphic() && !b"<>".contains(&byte))
        || content_type.contains(char::is_control)
    {
        return Err(format!(
            "{id:?} and {content_type:?} do not fit a MIME header; give FILE;id=ID;type=TYPE, in that order"
        )
        .into());
    }
    Ok(Attachment {
        id: id.into(),
        content_type: content_type.into(),
        data: sjms::files::read_body(Path::new(path), limits)?,
    })
}

fn dialect(exchange: &Exchange) -> Option<Dialect> {
    exchange.response.as_ref().and_then(Dialect::of_message)
}

fn as_json(exchange: &Exchange, findings: &[Finding]) -> Value {
    let file = |message: &Message, role: String| {
        let mut file = MessageFile::json(message);
        file["role"] = role.into();
        file
    };
    json!({
        "request": file(&exchange.request, exchange.role.to_string()),
        "response": exchange.response.as_ref().map(|response| file(response, "response".into())),
        "findings": findings,
        "dialect": dialect(exchange).map(|name| name.to_string()),
        "silence": exchange.silence.map(|kind| json!({ "kind": kind, "message": kind.to_string() })),
    })
}

fn as_text(exchange: &Exchange, exit: Exit, strict: bool, parser: &MessageParser) -> String {
    let listed = |findings: &[Finding]| {
        String::from_iter(findings.iter().map(|finding| report::finding(finding) + "\n"))
    };
    let (asked, answered) = (&exchange.request_findings, &exchange.response_findings);
    let mut out = format!("Request: {}\n\n{}", report::on_the_wire(&exchange.request), listed(asked));
    if let Some(response) = &exchange.response {
        out += &format!("Reply: {}\n{}\n", report::on_the_wire(response), report::message(response, parser));
        out.extend(dialect(exchange).map(|name| format!("The reply looks like a dialect: {name}.\n\n")));
        out.extend(
            answered.iter().map(|finding| report::finding_against(finding, &Party::ServiceOrProvider) + "\n"),
        );
    }
    let ending = match (exchange.silence, &exchange.response) {
        _ if verdict(asked, strict) == Exit::DoesNotConform => format!("your request: {}", tally(asked)),
        (Some(silence), _) => silence.to_string(),
        (None, None) => "the one-way message was sent".into(),
        (None, Some(_)) if matches!(exit, Exit::DoesNotConform) => {
            format!("the reply: {}; service or provider at fault", tally(answered))
        }
        (None, Some(_)) => format!("the reply: {}", tally(answered)),
    };
    format!("{out}{exit}  {ending}\n")
}
