//! Reads what the arguments name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sjms::corpus::Corpus;
use sjmsmdl::LimitExceeded;

use crate::Error;
use crate::args::CaseArgs;

/// A file, or standard input for `-`. More than `most` bytes is refused as `too_large`.
pub fn bytes(path: &Path, most: usize, too_large: LimitExceeded) -> Result<Vec<u8>, Error> {
    let one_too_many = (most as u64).saturating_add(1);
    let mut bytes = Vec::new();
    let length = if path == Path::new("-") {
        io::stdin().take(one_too_many).read_to_end(&mut bytes).map(|length| length as u64)
    } else {
        File::open(path).and_then(|file| match file.metadata()?.len() {
            length if length >= one_too_many => Ok(length),
            _ => file.take(one_too_many).read_to_end(&mut bytes).map(|length| length as u64),
        })
    };
    match length.map_err(|error| format!("cannot read {}: {error}", path.display()))? {
        length if length >= one_too_many => Err(format!("{}: {too_large}", path.display()).into()),
        _ => Ok(bytes),
    }
}

/// The corpus that the arguments name, before their filters.
pub fn whole_corpus(args: &CaseArgs) -> Result<Corpus, Error> {
    Ok(if args.directories.is_empty() { Corpus::built_in() } else { Corpus::open(&args.directories)? })
}

pub fn corpus(args: &CaseArgs) -> Result<Corpus, Error> {
    filtered(whole_corpus(args)?, args)
}

pub fn filtered(corpus: Corpus, args: &CaseArgs) -> Result<Corpus, Error> {
    let found = corpus.cases().len();
    let corpus = corpus.filter(&args.filter)?;
    match (found, corpus.cases().len()) {
        (0, _) => {
            crate::complain("no case found: a case is a directory with case.xml, request.xml or one-way.xml")
        }
        (_, 0) => crate::complain(&format!(
            "none of the {found} cases matches the filter; `sjms list` shows their ids"
        )),
        _ => {}
    }
    Ok(corpus)
}
