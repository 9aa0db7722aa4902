//! A table that a terminal, a page and a spreadsheet can each show.

use std::ops::Range;

use maud::{Markup, html};

use super::text::{DIM, printable};

#[derive(Default)]
pub(crate) struct Grid {
    /// A line break in a name gives the head a second line.
    head: Vec<String>,
    rows: Vec<Vec<String>>,
    /// The columns that are aligned to the right.
    numbers: Range<usize>,
}

impl Grid {
    pub fn new(head: &[&str]) -> Self {
        Self { head: head.iter().map(ToString::to_string).collect(), ..Self::default() }
    }

    pub fn with_numbers(self, numbers: Range<usize>) -> Self {
        Self { numbers, ..self }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl ToString>) {
        self.rows.push(
            cells.into_iter().map(|cell| printable(&cell.to_string()).replace(['\n', '\t'], " ")).collect(),
        );
    }

    /// With a blank line after it. It is empty if there are no rows.
    pub fn text(&self) -> String {
        let halves = self.head.iter().map(|name| name.split_once('\n').unwrap_or(("", name)));
        let (upper, lower): (Vec<_>, Vec<_>) =
            halves.map(|(upper, lower)| (upper.to_owned(), lower.to_owned())).unzip();
        let head = Vec::from_iter([&upper, &lower].into_iter().filter(|line| !line.concat().is_empty()));
        let width = |column: usize| {
            head.iter().copied().chain(&self.rows).map(|row| row[column].chars().count()).max()
        };
        let widths = Vec::from_iter((0..self.head.len()).flat_map(width));
        let line = |cells: &Vec<String>| {
            let padded = cells.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
                if self.numbers.contains(&column) {
                    format!("  {cell:>width$}")
                } else {
                    format!("  {cell:width$}")
                }
            });
            String::from_iter(padded).trim_end().to_owned()
        };
        let head = head.iter().map(|cells| format!("{DIM}{}{DIM:#}\n", line(cells)));
        match self.rows.is_empty() {
            true => String::new(),
            false => {
                head.chain(self.rows.iter().map(|cells| line(cells) + "\n")).chain(["\n".into()]).collect()
            }
        }
    }

    /// Nothing if there are no rows.
    pub fn html(&self, title: &str) -> Markup {
        html! {
            @if !self.rows.is_empty() {
                @if !title.is_empty() { h2 { (title) } }
                div .scroll { table .figures {
                    thead { tr { @for (column, name) in self.head.iter().enumerate() {
                        th .number[self.numbers.contains(&column)] { (name) }
                    } } }
                    tbody { @for row in &self.rows { tr { @for (column, cell) in row.iter().enumerate() {
                        td .number[self.numbers.contains(&column)] { (cell) }
                    } } } }
                } }
            }
        }
    }

    pub fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in std::iter::once(&self.head).chain(&self.rows) {
            writer.write_record(row.iter().map(|cell| inert(cell))).expect("the rows are of one length");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into_owned()
    }
}

/// A spreadsheet would run text that starts as a formula does, also after a separator of another locale.
fn inert(cell: &str) -> String {
    let is_formula = |piece: &str| piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    let piece = |piece: &str| if is_formula(piece) { format!("'{piece}") } else { piece.to_owned() };
    cell.split_inclusive(';').map(piece).collect()
}
