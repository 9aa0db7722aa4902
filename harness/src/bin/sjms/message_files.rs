//! Reads a message file, a dump or a recording. The last goes by a line at a time, so it may have any length.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use sjmsmdl::{Dump, Finding, LimitExceeded, MessageFile, MessageParser, Recording};

use crate::Error;

/// What a file holds.
pub enum Messages {
    One(Box<MessageFile>),
    Dumped(Box<Dump>),
    /// How many, and the findings on them.
    Recorded(usize, Vec<Finding>),
}

pub fn read(path: &Path, parser: MessageParser) -> Result<Messages, Error> {
    let input: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false => {
            Box::new(File::open(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?)
        }
    };
    read_from(BufReader::new(input), parser).map_err(|cause| format!("{}: {cause}", path.display()).into())
}

fn read_from(mut input: impl BufRead, parser: MessageParser) -> Result<Messages, Error> {
    let (most, mut gathered) =
        (parser.limits.file(), Gathered { first: None, recording: Recording::new(parser), count: 0 });
    let room = |bytes: &[u8]| (most - bytes.len()).saturating_add(1) as u64;
    let too_large = || Err(LimitExceeded::Body(parser.limits.body).into());
    let (mut bytes, mut lines) = (Vec::new(), 0);
    while input.by_ref().take(room(&[])).read_until(b'\n', &mut bytes)? > 0 {
        if bytes.len() > most {
            return too_large();
        }
        let Some(files) = whole_messages(&bytes) else { break };
        lines += 1;
        files.into_iter().try_for_each(|(_, file)| gathered.add(lines, file))?;
        bytes.clear();
    }

    // What is left is spread over lines, is not UTF-8, is no JSON, or is wrong.
    input.take(room(&bytes)).read_to_end(&mut bytes)?;
    if bytes.len() > most && gathered.count == 0 {
        return too_large();
    }
    let mut text = sjmsmdl::source::text(&bytes)?;
    if let Some(dump) = Some(&*text)
        .filter(|text| gathered.count == 0 && !text.trim_start().starts_with('{'))
        .and_then(Dump::read)
    {
        return Ok(Messages::Dumped(Box::new(dump?)));
    }
    if lines > 0 {
        text.to_mut().insert_str(0, &"\n".repeat(lines));
    }
    for entry in MessageFile::read_all(&text) {
        let (line, file) = entry?;
        gathered.add(line, file)?;
    }
    if bytes.len() > most { too_large() } else { gathered.finish() }
}

fn whole_messages(line: &[u8]) -> Option<Vec<(usize, MessageFile)>> {
    let text = str::from_utf8(line).ok()?.trim_start_matches('\u{feff}');
    MessageFile::read_all(text).collect::<Result<_, _>>().ok()
}

struct Gathered {
    /// Kept back while it may be the only one.
    first: Option<(usize, MessageFile)>,
    recording: Recording,
    count: usize,
}

impl Gathered {
    fn add(&mut self, line: usize, file: MessageFile) -> Result<(), LimitExceeded> {
        self.count += 1;
        if self.count == 1 && file.event.is_none() {
            self.first = Some((line, file));
            return Ok(());
        }
        self.first
            .take()
            .into_iter()
            .chain([(line, file)])
            .try_for_each(|(line, file)| self.recording.add(line, file))
    }

    fn finish(self) -> Result<Messages, Error> {
        match (self.first, self.count) {
            (Some((_, file)), _) => Ok(Messages::One(Box::new(file))),
            (None, 0) => Err("not a message file: it is empty".into()),
            (None, count) => Ok(Messages::Recorded(count, self.recording.finish()?)),
        }
    }
}
