//! Reads a message file, a dump or a recording. The last goes by a line at a time, so it may have any length.

use std::io::{BufRead, Read};

use super::{Dump, MessageFile, read_line};
use crate::{Finding, LimitExceeded, MessageParser, Recording, source};

type Error = Box<dyn std::error::Error + Send + Sync>;

/// What a file holds.
pub enum Messages {
    /// One message in JSON.
    One(Box<MessageFile>),
    /// One message as a log shows it.
    Dumped(Box<Dump>),
    /// A recording: how many messages it has, and the findings on them.
    Recorded(usize, Vec<Finding>),
}

impl Messages {
    /// Tells the three apart by their content.
    pub fn read(mut input: impl BufRead, parser: MessageParser) -> Result<Self, Error> {
        let mut gathered = Gathered { first: None, recording: Recording::new(parser), count: 0 };
        let (most, mut bytes, mut lines) = (parser.limits.file(), Vec::new(), 0);
        let too_large = || Err(LimitExceeded::Body(parser.limits.body).into());
        loop {
            read_line(&mut input, &mut bytes, &parser.limits)?;
            match bytes.len() {
                0 => return gathered.finish(),
                length if length > most => return too_large(),
                _ => {}
            }
            let Some(files) = whole_messages(&bytes) else { break };
            lines += 1;
            files.into_iter().try_for_each(|(_, file)| gathered.add(lines, file))?;
        }

        // What is left is spread over lines, is not UTF-8, is no JSON, or is wrong.
        let room = (most - bytes.len()).saturating_add(1);
        _ = bytes.try_reserve_exact(room);
        input.take(room as u64).read_to_end(&mut bytes)?;
        if bytes.len() > most && gathered.count == 0 {
            return too_large();
        }
        let mut text = source::text(&bytes)?;
        if let Some(dump) = Some(&*text)
            .filter(|text| gathered.count == 0 && !text.trim_start().starts_with('{'))
            .and_then(Dump::read)
        {
            return Ok(Self::Dumped(Box::new(dump?)));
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
