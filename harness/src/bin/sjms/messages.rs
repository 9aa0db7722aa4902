//! `describe message`, `check message` and `check uri`.

use std::path::Path;

use sjms::files;
use sjms::jms::Message;
use sjms::report::counted;
use sjmsmdl::{Dialect, LimitExceeded, Limits, MessageParser, Messages, Role, source};

use crate::args::VerdictArgs;
use crate::conclusion::{Foreign, conclude};
use crate::output::print_xml;
use crate::{Error, Exit};

fn read(path: &Path, parser: MessageParser) -> Result<Messages, String> {
    Messages::read(files::open(path)?, parser).map_err(|cause| format!("{}: {cause}", path.display()))
}

pub fn describe(path: &Path, limits: Limits) -> Result<Exit, Error> {
    let parser = MessageParser { limits };
    let file = match read(path, parser)? {
        Messages::One(file) => file,
        Messages::Dumped(_) => {
            return Err(format!(
                "{} is a dump, which shows too little to describe; check it",
                path.display()
            )
            .into());
        }
        Messages::Recorded(..) => {
            return Err(format!(
                "{} is a recording; describe takes one message, with no event",
                path.display()
            )
            .into());
        }
    };
    let description = parser.parse(file.role, &file.message, &file.context)?;
    print_xml(|out| description.write_xml(out))?;
    Ok(Exit::Conforms)
}

pub fn check(path: &Path, role: Option<Role>, options: VerdictArgs, limits: Limits) -> Result<Exit, Error> {
    let parser = MessageParser { limits };
    match read(path, parser)? {
        Messages::Recorded(..) if role.is_some() => {
            Err("--role is for one message, not for a recording".into())
        }
        Messages::Recorded(count, findings) => {
            conclude(&counted(count, "recorded message"), &findings, None, options)
        }
        Messages::One(mut file) => {
            file.role = role.unwrap_or(file.role);
            let findings = parser.parse(file.role, &file.message, &file.context)?.findings;
            conclude(&format!("the {} message", file.role), &findings, foreign(&file.message), options)
        }
        Messages::Dumped(mut dump) => {
            let may_answer =
                role.is_none() && dump.role == Role::OneWay && dump.message.headers.correlation_id.is_some();
            dump.role = role.unwrap_or(dump.role);
            let subject = format!(
                "the dump of a {} message{}",
                dump.role,
                if may_answer { " (or give --role response)" } else { "" }
            );
            conclude(&subject, &dump.check(&parser)?, foreign(&dump.message), options)
        }
    }
}

fn foreign(message: &Message) -> Option<Foreign> {
    Some(Foreign {
        dialect: Dialect::of_message(message)?,
        standard_form: Dialect::standard_properties(message),
    })
}

pub fn check_uri(argument: &str, options: VerdictArgs, limits: Limits) -> Result<Exit, Error> {
    let uri = match argument {
        "-" => {
            // With room for UTF-16 and a line end, so that the limit itself is left to the parser.
            let most = limits.uri.saturating_add(8).saturating_mul(2);
            source::text(&files::read(Path::new("-"), most, LimitExceeded::Uri(limits.uri))?)?.into_owned()
        }
        _ => argument.into(),
    };
    let uri = uri.trim_start_matches('\u{feff}').trim();
    let findings = MessageParser { limits }.check_uri(uri)?;
    let foreign = Dialect::of_uri(uri)
        .map(|dialect| Foreign { dialect, standard_form: Vec::from_iter(Dialect::standard_uri(uri)) });
    conclude("the address", &findings, foreign, options)
}
