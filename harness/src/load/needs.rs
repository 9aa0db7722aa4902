//! Makes sure, before anything is sent, that each action will have the values that it names.

use std::collections::{BTreeMap, BTreeSet};

use sjmsmdl::{Limits, unknown_name};
use toml::Spanned;

use super::plan::{Actor, Plan};
use super::stage::Stage;
use super::table::{self, Table};
use crate::action::{Action, Values};
use crate::files::read_body;
use crate::toml_file::TomlFile;

/// The number of the user, that of the pass, and a text that no other pass has in any run.
pub const BUILT_IN: [&str; 3] = ["user", "pass", "unique"];

/// What stands for a value that is not known yet. It serves as text and as a number.
const SAMPLE: &str = "1";

/// How many rows are also tried as numbers.
const COMPARED_ROWS: usize = 1_000;

/// Reads the tables into the plan, and fills each template with each row. `names` are those of the actions.
pub fn meet(
    plan: &mut Plan,
    names: &[Spanned<String>],
    tables: &BTreeMap<Spanned<String>, table::Written>,
    file: &TomlFile,
    limits: &Limits,
) -> Result<(), String> {
    let about = |action: usize, cause: String| {
        file.at(&names[action], format!("{}: {cause}", names[action].get_ref()))
    };
    let used = Vec::from_iter(plan.actors.iter().map(|actor| {
        BTreeSet::from_iter(actor.actions.iter().flat_map(|action| plan.actions[*action].names()))
    }));
    for (name, written) in tables {
        let mut others = BUILT_IN.into_iter().chain(plan.actions.iter().flat_map(Action::taken_names));
        if others.any(|other| other == name.get_ref()) {
            return Err(
                file.at(name, "a built-in value, or one that is taken from a reply, has this name too")
            );
        }
        let wanted =
            Vec::from_iter(BTreeSet::from_iter(used.iter().flat_map(|paths| columns(paths, name.get_ref()))));
        let path = file.beside(&written.file);
        let bytes = read_body(&path, limits).map_err(|cause| file.at(name, cause))?;
        if wanted.is_empty() {
            continue;
        }
        for (actor, paths) in plan.actors.iter_mut().zip(&used) {
            actor.tables.extend(columns(paths, name.get_ref()).next().map(|_| plan.tables.len()));
        }
        let table =
            Table::read(&bytes, &wanted, written).map_err(|cause| format!("{}: {cause}", path.display()))?;
        plan.tables.push((name.get_ref().clone(), table));
    }
    let table_names = Vec::from_iter(tables.keys().map(|name| name.get_ref().as_str()));
    for actor in &plan.actors {
        let mut known = Vec::from(BUILT_IN);
        for &action in &actor.actions {
            are_known(plan.actions[action].names(), &known, &table_names)
                .map_err(|cause| about(action, cause))?;
            known.extend(plan.actions[action].taken_names());
        }
        rehearse(plan, actor).map_err(|(action, cause)| about(action, cause))?;
    }
    let is_idle = |action: &usize| {
        !plan.actions[*action].has_request() && !plan.stages.iter().any(|it| plan.sends(it, *action))
    };
    if let Some(action) = (0..plan.actions.len()).find(is_idle) {
        return Err(about(action, "it has no request, and no burst sends it".into()));
    }
    for stage in &plan.stages {
        let Stage::Burst(burst) = stage else { continue };
        if let Some(name) = plan.actions[burst.action].reply_names().first() {
            return Err(about(
                burst.action,
                format!("a burst has no values, and a check or take needs {name}"),
            ));
        }
    }
    Ok(())
}

fn columns<'a>(paths: &'a BTreeSet<String>, table: &'a str) -> impl Iterator<Item = &'a str> {
    paths.iter().filter_map(move |path| path.strip_prefix(table)?.strip_prefix('.'))
}

fn are_known(
    mut paths: impl Iterator<Item = String>,
    values: &[&str],
    tables: &[&str],
) -> Result<(), String> {
    paths.try_for_each(|path| match path.split_once('.') {
        Some((table, _)) if tables.contains(&table) => Ok(()),
        Some((table, _)) => Err(unknown_name("table", table, tables)),
        None if values.contains(&&*path) => Ok(()),
        None if tables.contains(&&*path) => Err(format!("{path} is a table; write {path}.COLUMN")),
        None => Err(unknown_name("value", &path, values)
            + " (a column is TABLE.COLUMN, and a taken value comes from an earlier action)"),
    })
}

/// The error has the action.
fn rehearse(plan: &Plan, actor: &Actor) -> Result<(), (usize, String)> {
    let (mut values, tables) = (Values::default(), actor.tables.iter().map(|table| &plan.tables[*table]));
    let [user, pass, unique] = BUILT_IN;
    values.set(user, 1);
    values.set(pass, 1);
    values.set(unique, crate::live::unique_id());
    plan.actions.iter().flat_map(Action::taken_names).for_each(|name| values.set(name, SAMPLE));
    for row in 0..tables.clone().map(|(_, table)| table.len()).max().unwrap_or(1) {
        tables.clone().for_each(|(name, table)| values.set(&**name, table.row(row)));
        for &action in &actor.actions {
            let its = &plan.actions[action];
            let explained = |cause: String| {
                let takes = |name: String| {
                    plan.actions.iter().flat_map(Action::taken_names).any(|taken| taken == name)
                };
                let row =
                    if row == 0 { String::new() } else { format!(", with row {} of the data", row + 1) };
                let sample = if its.names().any(takes) {
                    format!(" (each taken value is tried as {SAMPLE:?})")
                } else {
                    String::new()
                };
                (action, cause + &row + &sample)
            };
            let fill = |values: &Values| Ok::<_, String>((its.request(values)?, its.expected(values)?));
            let as_text = fill(&values).map_err(explained)?;
            // As text, "2" * 3 is "222", and "2" is greater than 5.
            if row < COMPARED_ROWS && fill(&values.as_numbers()).is_ok_and(|as_numbers| as_numbers != as_text)
            {
                return Err(explained("a cell or a taken value is text, and is used as a number; add | int, | float or | string".into()));
            }
        }
    }
    Ok(())
}
