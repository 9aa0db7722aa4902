//! Holds a result against the losses that are known, as `--known-failures` does for cases.

use sjms::verify::{Class, Verified};

/// What is known to go wrong with one provider.
#[derive(Clone, Copy, Default)]
pub struct Known {
    /// The ids of the losses of fidelity, with spaces between. Each must occur.
    pub changes: &'static str,
    /// The faults after which it may deliver a message again with no mark. Whether it does is a matter of timing.
    pub duplicates_after: &'static [&'static str],
}

impl Known {
    /// The whole report, if a part that was run holds anything else or lacks a verdict.
    pub fn surprise(&self, name: &str, result: &Verified) -> Option<String> {
        let fidelity = result.fidelity.iter().all(|part| {
            let mut found = Vec::from_iter(part.losses.iter().map(|loss| loss.id.as_str()));
            let mut known = Vec::from_iter(self.changes.split_whitespace());
            found.sort_unstable();
            known.sort_unstable();
            part.no_verdict.is_none() && found == known
        });
        let delivery = result.delivery.iter().all(|part| {
            let is_excused = |id: &str| id.split('-').any(|word| self.duplicates_after.contains(&word));
            part.no_verdict.is_none()
                && part.skipped.is_empty()
                && part.losses.iter().all(|loss| loss.class == Class::Duplicated && is_excused(&loss.id))
        });
        (!fidelity || !delivery).then(|| {
            format!("\n{name} was known to have {:?}, but:\n{}", self.changes, sjms::report::verified(result))
        })
    }
}

/// The counts that are not zero, for a cell of a table.
pub fn cell(counts: impl IntoIterator<Item = (&'static str, u64)>) -> String {
    let shown = counts.into_iter().filter(|(name, count)| *count > 0 && *name != "sent");
    Vec::from_iter(shown.map(|(name, count)| format!("{count} {name}"))).join(", ")
}
