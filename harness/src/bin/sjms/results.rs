//! What `run` and `probe` do with their result.

use sjms::corpus::Corpus;
use sjms::{KnownFailures, RunResult, SavedResult};

use crate::args::ResultArgs;
use crate::outputs::{Outputs, check_writable, unwritable};
use crate::{Error, Exit};

pub struct Results<'a> {
    args: &'a ResultArgs,
    corpus: &'a Corpus,
    known: KnownFailures,
    outputs: Outputs<'a>,
}

impl<'a> Results<'a> {
    /// Refuses what would waste the run. The corpus is the whole one, before any filter.
    pub fn prepare(args: &'a ResultArgs, corpus: &'a Corpus) -> Result<Self, Error> {
        args.write_known_failures.as_deref().map(check_writable).transpose()?;
        let known = known_failures(args, corpus)?;
        let outputs = Outputs::check::<SavedResult>(args.rendering, &args.output)?;
        Ok(Self { args, corpus, known, outputs })
    }

    /// Prints and writes the reports. `command` repeats the run, but for its filters.
    pub fn conclude(
        mut self,
        mut result: RunResult,
        command: Vec<String>,
        filters: &[String],
    ) -> Result<Exit, Error> {
        let written = self.args.write_known_failures.as_ref().map(|path| {
            self.known.update(&result, self.corpus);
            std::fs::write(path, self.known.to_string()).map_err(|error| unwritable(path, &error))
        });
        self.known.apply(&mut result);

        let saved =
            SavedResult { command, filters: filters.into(), strict: self.args.strict, ..result.into() };
        let exit = self.outputs.deliver(&saved);
        written.transpose().and(exit)
    }
}

fn known_failures(args: &ResultArgs, corpus: &Corpus) -> Result<KnownFailures, Error> {
    let to_update = args.write_known_failures.as_ref().filter(|path| path.exists());
    let Some(path) = args.known_failures.as_ref().or(to_update) else { return Ok(KnownFailures::default()) };
    let located = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
    let known = KnownFailures::read(&std::fs::read(path).map_err(|error| located(&error))?)
        .map_err(|cause| located(&cause))?;
    known.check(corpus).map_err(|cause| located(&cause))?;
    Ok(known)
}
