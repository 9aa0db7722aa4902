//! `describe message`, `check message` and `check uri`.

use std::path::Path;

use sjmsmdl::{Dialect, Finding, LimitExceeded, Limits, MessageFile, MessageParser, Recording};

use crate::args::VerdictArgs;
use crate::conclusion::{conclude, counted};
use crate::{Error, Exit, input, print_xml};

/// The one message of a file, or the findings on a recording.
enum Messages {
    One(Box<MessageFile>),
    Recorded(usize, Vec<Finding>),
}

fn read(path: &Path, parser: MessageParser) -> Result<Messages, Error> {
    let bytes = input::bytes(path, parser.limits.file(), LimitExceeded::Body(parser.limits.body))?;
    let read = || -> Result<Messages, Error> {
        let text = sjmsmdl::source::text(&bytes)?;
        let mut files = MessageFile::read_all(&text).peekable();
        let first = files.next().ok_or("not a message file: it is empty")??;
        if first.1.event.is_none() && files.peek().is_none() {
            return Ok(Messages::One(Box::new(first.1)));
        }
        let (mut recording, mut count) = (Recording::new(parser), 0);
        for entry in std::iter::once(Ok(first)).chain(files) {
            let (line, file) = entry?;
            recording.add(line, file)?;
            count += 1;
        }
        Ok(Messages::Recorded(count, recording.finish()?))
    };
    read().map_err(|cause| format!("{}: {cause}", path.display()).into())
}

pub fn describe(path: &Path, limits: Limits) -> Result<Exit, Error> {
    let parser = MessageParser { limits };
    let Messages::One(file) = read(path, parser)? else {
        return Err(
            format!("{} is a recording; describe takes one message, with no event", path.display()).into()
        );
    };
    let description = parser.parse(file.role, &file.message, &file.context)?;
    print_xml(|out| description.write_xml(out))?;
    Ok(Exit::Conforms)
}

pub fn check(path: &Path, options: VerdictArgs, limits: Limits) -> Result<Exit, Error> {
    let parser = MessageParser { limits };
    match read(path, parser)? {
        Messages::Recorded(count, findings) => {
            conclude(&counted(count, "recorded message"), &findings, None, options)
        }
        Messages::One(file) => {
            let findings = parser.parse(file.role, &file.message, &file.context)?.findings;
            conclude(
                &format!("the {} message", file.role),
                &findings,
                Dialect::of_message(&file.message),
                options,
            )
        }
    }
}

pub fn check_uri(argument: &str, options: VerdictArgs, limits: Limits) -> Result<Exit, Error> {
    let uri = match argument {
        // With room for a line end, so that the limit itself is left to the parser.
        "-" => String::from_utf8(input::bytes(
            Path::new("-"),
            limits.uri.saturating_add(8),
            LimitExceeded::Uri(limits.uri),
        )?)?,
        _ => argument.into(),
    };
    let uri = uri.trim_start_matches('\u{feff}').trim();
    conclude("the address", &MessageParser { limits }.check_uri(uri)?, Dialect::of_uri(uri), options)
}
