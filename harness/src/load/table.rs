//! A CSV table, as people and spreadsheets save one.

use std::cell::Cell;
use std::cmp::Reverse;
use std::path::PathBuf;
use std::sync::Arc;

use csv::{ReaderBuilder, StringRecord, Trim};
use minijinja::Value;
use serde::Deserialize;
use sjmsmdl::{source, unknown_name};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// How far down a title may push the header.
const HEADER_WITHIN: usize = 20;

/// A last row of our own. A quote that is never closed swallows it.
const END: &str = "\0";

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, expecting = "a table with a file")]
pub struct Written {
    pub file: PathBuf,
    decimal_comma: Option<bool>,
}

/// The columns that are used.
pub struct Table {
    columns: Vec<Arc<str>>,
    cells: Vec<Value>,
}

impl Table {
    /// The header is the fullest of the first rows that has all these columns, which also tells the separator.
    pub fn read(bytes: &[u8], columns: &[&str], written: &Written) -> Result<Self, String> {
        let text = format!("{}\n{END}", source::text(bytes)?.replace("\r\n", "\n").replace('\r', "\n"));
        let found =
            |row: &StringRecord| columns.iter().filter(|name| places(row, name).next().is_some()).count();
        let starts = SEPARATORS.into_iter().flat_map(|separator| {
            rows(&text, separator)
                .take(HEADER_WITHIN)
                .enumerate()
                .map(move |(index, (_, row))| (separator, index, row))
        });
        let best = starts.min_by_key(|(separator, _, row)| {
            let names = row.iter().filter(|name| !name.is_empty() && *name != END).count();
            // One column has no separator to show, and its commas may be decimal ones.
            (Reverse((found(row), names, row.len())), *separator == b',' && written.decimal_comma.is_some())
        });
        let (separator, index, closest) = best.unwrap_or_default();
        if found(&closest) == columns.len() {
            return Self::below(&closest, &text, index, columns, written.decimal_comma, separator);
        }
        let missing = columns.iter().find(|name| places(&closest, name).next().is_none()).unwrap_or(&"");
        let known = Vec::from_iter(closest.iter().map(plain));
        let cause = unknown_name("column", missing, &Vec::from_iter(known.iter().map(String::as_str)));
        // With no header, the row is data, and may hold a password.
        let is_header = cause.contains("did you mean") || found(&closest) > 0;
        Err(if is_header { cause } else { format!("it has no header row with the column {missing:?}") })
    }

    fn below(
        header: &StringRecord,
        text: &str,
        index: usize,
        columns: &[&str],
        decimal_comma: Option<bool>,
        separator: u8,
    ) -> Result<Self, String> {
        if let Some(twice) = columns.iter().find(|name| places(header, name).count() > 1) {
            return Err(format!("it has the column {twice:?} twice"));
        }
        let wanted = Vec::from_iter(columns.iter().flat_map(|name| places(header, name)));
        let mut table =
            Self { columns: columns.iter().map(|&name| name.into()).collect(), cells: Vec::new() };
        let named_columns = header.len() - header.iter().rev().take_while(|name| name.is_empty()).count();
        let mut last_line = 1;
        for (line, row) in rows(text, separator).skip(index).filter(|(_, row)| row != header) {
            last_line = line;
            if row.iter().eq([END]) {
                return if table.cells.is_empty() {
                    Err("it has no row below its header".into())
                } else {
                    Ok(table)
                };
            }
            if row.as_slice().ends_with(END) {
                break;
            }
            // The library forgives a stray quote, and would then join rows or keep quotes.
            let written = &text[row.position().map_or(0, |start| start.byte() as usize)..];
            let is_suspect = |cell: &&str| cell.contains('\n') || cell.starts_with('"');
            if !row.iter().filter(is_suspect).all(|cell| written.contains(&cell.replace('"', "\"\""))) {
                return Err(format!(
                    "line {line}: a quote is out of place; none may follow a space, and one within a value is doubled"
                ));
            }
            if row.len() < named_columns || row.iter().skip(header.len()).any(|extra| !extra.is_empty()) {
                return Err(format!(
                    "line {line}: this row has {1} cells, and the header {0}; a value with {2:?} in it goes in quotes",
                    header.len(),
                    row.len(),
                    char::from(separator)
                ));
            }
            for (name, place) in columns.iter().zip(&wanted) {
                // Between commas, a spreadsheet writes a decimal point.
                let decimal_comma = decimal_comma.or((separator == b',').then_some(false));
                let value = cell(&row[*place], decimal_comma)
                    .map_err(|cause| format!("line {line}: {name} {cause}"))?;
                table.cells.push(value);
            }
        }
        Err(format!("line {last_line}: a quote is never closed"))
    }

    pub fn len(&self) -> usize {
        self.cells.len() / self.columns.len()
    }

    /// After the last row comes the first.
    pub fn row(&self, number: usize) -> Value {
        let cells = &self.cells[number % self.len() * self.columns.len()..];
        Value::from_pairs(self.columns.iter().cloned().zip(cells.iter().cloned()))
    }

    pub fn next_row(&self, taken: &Cell<usize>) -> Value {
        self.row(taken.replace(taken.get() + 1))
    }
}

/// Those that are not empty, each with its line.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    // Text in memory, with rows of any length, gives no error.
    let rows = reader.from_reader(text.as_bytes()).into_records().flatten();
    rows.filter(|row| !row.as_slice().is_empty()).filter_map(|row| {
        let start = row.position()?;
        let blank_lines = text[start.byte() as usize..].bytes().take_while(|byte| *byte == b'\n').count();
        Some((start.line() as usize + blank_lines, row))
    })
}

/// `Unit Price` is `unit_price`.
fn plain(name: &str) -> String {
    let lower = name.to_lowercase();
    Vec::from_iter(lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())).join("_")
}

fn places(header: &StringRecord, name: &str) -> impl Iterator<Item = usize> {
    let name = plain(name);
    header.iter().enumerate().filter(move |(_, cell)| plain(cell) == name).map(|(place, _)| place)
}

fn cell(text: &str, decimal_comma: Option<bool>) -> Result<Value, String> {
    if let Some(character) = text.chars().find(|character| !source::is_xml_char(*character)) {
        return Err(format!("holds {character:?}, which XML cannot carry"));
    }
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let number =
        text.split_once(',').map(|(whole, fraction)| (whole.replace(['.', ' ', '\u{a0}'], ""), fraction));
    match (
        number.filter(|(whole, fraction)| is_digits(whole.trim_start_matches('-')) && is_digits(fraction)),
        decimal_comma,
    ) {
        (Some((whole, fraction)), Some(true)) => Ok(format!("{whole}.{fraction}").into()),
        (Some(_), None) => {
            Err("looks like a number with a decimal comma; give the table decimal-comma = true to \
                                send a point, or false to send it as it is"
                .into())
        }
        (None, Some(true)) if is_grouped(text) => Ok(text.replace('.', "").into()),
        _ => Ok(text.into()),
    }
}

/// As in `1.234.567`.
fn is_grouped(text: &str) -> bool {
    let groups = Vec::from_iter(text.trim_start_matches('-').split('.'));
    groups.concat().bytes().all(|byte| byte.is_ascii_digit())
        && (1..=3).contains(&groups[0].len())
        && !text.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, decimal_comma: Option<bool>) -> Result<Vec<String>, String> {
        let table = Table::read(
            text.as_bytes(),
            &["sku", "unit_price"],
            &Written { file: "".into(), decimal_comma },
        )?;
        Ok(table.cells.iter().map(Value::to_string).collect())
    }

    #[test]
    fn a_spreadsheets_table_reads_as_a_clean_one() {
        for saved in [
            "sku,unit_price\n\"a,b;c\",1.5\nd,2",
            "\u{feff}SKU;Unit Price\r\n\"a,b;c\";1.5\r\n;\r\n\r\nd;2\r\n;\r\n",
            "sep=\t\nPrices\t\t\n\nnote\t sku \tunit-price\t\nx\ta,b;c\t 1.5\t\n\td\t2\r",
            "sku,unit_price\r\"a,b;c\",1.5,\rsku,unit_price\rd,2\r",
        ] {
            assert_eq!(read(saved, None).unwrap(), ["a,b;c", "1.5", "d", "2"], "{saved:?}");
        }
        assert_eq!(read("sku;unit_price\na,b;-1.234,5", Some(true)).unwrap(), ["a,b", "-1234.5"]);
        assert_eq!(read("sku;unit_price\n1.23;1.234", Some(true)).unwrap(), ["1.23", "1234"]);
        assert_eq!(read("sku;unit_price\na;1,5", Some(false)).unwrap(), ["a", "1,5"]);
    }

    #[test]
    fn one_column_is_enough_to_tell_the_separator() {
        for saved in ["sku;\n1.5;", ";sku\n;1.5", "sku;#\n1.5;1", "SKU;;\nsku;name;qty\n1.5;a;b", "sku\n1,5"]
        {
            let written = Written { file: "".into(), decimal_comma: saved.contains(',').then_some(true) };
            assert_eq!(
                Table::read(saved.as_bytes(), &["sku"], &written).unwrap().cells,
                [Value::from("1.5")],
                "{saved:?}"
            );
        }
    }

    #[test]
    fn what_cannot_be_read_is_named() {
        for (saved, cause) in [
            ("sku;unit_price\n\n\na;1,5", "line 4: unit_price looks like a number with a decimal comma"),
            ("sku,unit_price\na,1,5", "line 2: this row has 3 cells, and the header 2"),
            ("sku,unit_price,note\na,1,x\nb,x", "line 3: this row has 2 cells, and the header 3"),
            ("sku,unit_price\na,\"1\nb,2\n", "line 2: a quote is never closed"),
            ("sku,unit_price\na\x01,1", "line 2: sku holds '\\u{1}', which XML cannot carry"),
            ("sku,unit_price\na,\"1\nb,5\" wide\nc,3", "line 2: a quote is out of place"),
            ("sku,unit_price\na, \"1\"", "line 2: a quote is out of place"),
            ("sku,SKU,unit_price\na,b,1", "it has the column \"sku\" twice"),
            ("sku;unitprise\na;1", "unknown column \"unit_price\"; did you mean \"unitprise\"?"),
            ("ann,secret\nbob,secret", "it has no header row with the column \"sku\""),
            ("", "it has no header row with the column \"sku\""),
            ("sku,unit_price\n,\n", "it has no row below its header"),
        ] {
            let error = read(saved, None).unwrap_err();
            assert!(error.starts_with(cause), "{saved:?}: {error}");
        }
    }
}
