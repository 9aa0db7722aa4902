//! Near misses in names that people type.

use std::cell::LazyCell;

/// The known name that `name` is a slip for, if any.
pub fn near_miss<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Longer than any name of ours, and the distance takes quadratic time.
    if name.len() > 80 {
        return None;
    }
    let plain = |text: &str| text.to_lowercase().replace(['-', '_'], "");
    let length = |text: &str| text.chars().filter(|c| !matches!(c, '-' | '_')).count();
    let tolerance = |candidate: &str| (candidate.len() / 6).clamp(1, 2);
    let (name, its_length) = (LazyCell::new(|| plain(name)), length(name));
    known
        .into_iter()
        // Every property of every message comes here, and its length rules most names out.
        .filter(|candidate| length(candidate).abs_diff(its_length) <= tolerance(candidate))
        .map(|candidate| (strsim::osa_distance(&name, &plain(candidate)), candidate))
        .filter(|(distance, candidate)| *distance <= tolerance(candidate))
        .min()
        .map(|(_, candidate)| candidate)
}

/// Says that `name` is no known `what`, and gives the near miss or else the choices.
pub fn unknown_name(what: &str, name: &str, known: &[&str]) -> String {
    let help = match near_miss(name, known.iter().copied()) {
        Some(meant) => format!("; did you mean {meant:?}?"),
        None if known.is_empty() => "; none is allowed here".into(),
        None if known.len() <= 16 => format!("; expected one of {}", known.join(", ")),
        None => String::new(),
    };
    format!("unknown {what} {name:?}{help}")
}
