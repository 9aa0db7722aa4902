//! The corpus that the arguments name.

use sjms::corpus::Corpus;

use crate::Error;
use crate::args::CaseArgs;

/// Before their filters.
pub fn whole(args: &CaseArgs) -> Result<Corpus, Error> {
    Ok(if args.directories.is_empty() { Corpus::built_in() } else { Corpus::open(&args.directories)? })
}

pub fn chosen(args: &CaseArgs) -> Result<Corpus, Error> {
    filtered(whole(args)?, args)
}

pub fn filtered(corpus: Corpus, args: &CaseArgs) -> Result<Corpus, Error> {
    let found = corpus.cases().len();
    let corpus = corpus.filter(&args.filter)?;
    match (found, corpus.cases().len()) {
        (0, _) => crate::output::complain(
            "no case found: a case is a directory with case.xml, request.xml or one-way.xml",
        ),
        (_, 0) => crate::output::complain(&format!(
            "none of the {found} cases matches the filter; `sjms list` shows their ids"
        )),
        _ => {}
    }
    Ok(corpus)
}
