//! `selftest`.

use sjms::selftest::{Proof, prove};
use sjms::{Suite, Verdict};
use sjmsmdl::Limits;

use crate::args::{CaseArgs, Format};
use crate::output::{print, print_json};
use crate::progress::progress_bar;
use crate::{Error, Exit, corpus};

pub fn run(cases: &CaseArgs, format: Format, limits: Limits) -> Result<Exit, Error> {
    let corpus = corpus::chosen(cases)?;
    if corpus.cases().is_empty() {
        (format == Format::Json).then(|| print_json(&Proof::default())).transpose()?;
        return Ok(Exit::NoVerdict);
    }
    // Every fault would seem misjudged by a case that does not pass to begin with.
    let plain = Suite::new().corpus(corpus.clone()).limits(limits).run();
    if let Some(case) =
        plain.cases.iter().find(|case| matches!(case.verdict, Verdict::Failed | Verdict::Errored))
    {
        return Err(
            format!("{} does not pass with the reference parties; `sjms run` says why", case.id).into()
        );
    }
    let progress = progress_bar("runs");
    let proof = prove(corpus, limits, |done, all| {
        progress.set_length(all as u64);
        progress.set_position(done as u64);
    });
    progress.finish_and_clear();
    let is_whole = cases.directories.is_empty() && cases.filter.is_empty();
    match format {
        Format::Json => print_json(&proof)?,
        Format::Text => print(&sjms::report::proof(&proof, is_whole))?,
    }
    Ok(Some(proof.holds(is_whole)).into())
}
