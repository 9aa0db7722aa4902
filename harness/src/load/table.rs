//! A CSV table, as people and spreadsheets save one.

use std::cell::Cell;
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
    /// The header is the first row that has all these columns, which also tells the separator.
    pub fn read(bytes: &[u8], columns: &[&str], written: &Written) -> Result<Self, String> {
        let text = format!("{}\n{END}", source::text(bytes)?.replace("\r\n", "\n").replace('\r', "\n"));
        let mut closest = StringRecord::new();
        for separator in SEPARATORS {
            let mut rows = rows(&text, separator);
            for (_, header) in rows.by_ref().take(HEADER_WITHIN) {
                let found = |row: &StringRecord| {
                    columns.iter().filter(|name| places(row, name).next().is_some()).count()
                };
                if found(&header) == columns.len() {
                    return Self::below(&header, rows, columns, written.decimal_comma, separator);
                }
                if (found(&header), header.len()) > (found(&closest), closest.len()) && &header[0] != END {
                    closest = header;
                }
            }
        }
        let missing = columns.iter().find(|name| places(&closest, name).next().is_none()).unwrap_or(&"");
        let known = Vec::from_iter(closest.iter().map(plain));
        let cause = unknown_name("column", missing, &Vec::from_iter(known.iter().map(String::as_str)));
        // With no header, the row is data, and may hold a password.
        let is_header = cause.contains("did you mean")
            || columns.iter().any(|name| places(&closest, name).next().is_some());
        Err(if is_header { cause } else { format!("it has no header row with the column {missing:?}") })
    }

    fn below(
        header: &StringRecord,
        rows: impl Iterator<Item = (usize, StringRecord)>,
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
        for (line, row) in rows.filter(|(_, row)| row != header) {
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
            if row.len() < named_columns || row.iter().skip(header.len()).any(|extra| !extra.is_empty()) {
                return Err(format!(
                    "line {line}: the header has {} columns, and this row {}; a value with {:?} in it goes in quotes",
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
        _ => Ok(text.into()),
    }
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
        assert_eq!(read("sku;unit_price\na;1,5", Some(false)).unwrap(), ["a", "1,5"]);
    }

    #[test]
    fn what_cannot_be_read_is_named() {
        for (saved, cause) in [
            ("sku;unit_price\n\n\na;1,5", "line 4: unit_price looks like a number with a decimal comma"),
            ("sku,unit_price\na,1,5", "line 2: the header has 2 columns, and this row 3"),
            ("sku,unit_price,note\na,1,x\nb,x", "line 3: the header has 3 columns, and this row 2"),
            ("sku,unit_price\na,\"1\nb,2\n", "line 2: a quote is never closed"),
            ("sku,unit_price\na\x01,1", "line 2: sku holds '\\u{1}', which XML cannot carry"),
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
