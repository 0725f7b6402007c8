//! Reads a CSV file in such a way that some cells can be changed, and every other byte kept.

use crate::files;
use crate::model::MIB;
use crate::text::folded;
use anyhow::{Result, bail, ensure};
use bstr::ByteSlice;
use csv_core::ReadFieldResult;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

const MAX_BYTES: u64 = 16 * MIB;
const SAVE_AS_CSV: &str = "save it from the spreadsheet as \"CSV UTF-8\"";

/// A file's text, and how it was saved.
pub struct SavedText {
    pub text: String,
    encoding: Encoding,
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf8WithMark,
    /// Blackboard's downloads are in this, and so is Excel's "Unicode Text".
    Utf16,
}

pub struct Table {
    pub delimiter: char,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub cells: Vec<Cell>,
}

pub struct Cell {
    /// Without its quotes, and with only single plain spaces between its words.
    pub value: String,
    /// Its bytes in the text, with the quotes.
    pub range: Range<usize>,
}

impl SavedText {
    pub fn read(path: &Path) -> Result<Self> {
        let shown = files::shown(path);
        let saved = files::read(path, MAX_BYTES)?;
        let mut decoded = Vec::new();
        let mut decoder = DecodeReaderBytesBuilder::new();
        let decoder = decoder.utf8_passthru(true).strip_bom(true);
        decoder.build(&saved[..]).read_to_end(&mut decoded)?;
        ensure!(
            !decoded.contains(&0),
            "{shown} is not a text file; {SAVE_AS_CSV}"
        );
        let text = match String::from_utf8(decoded) {
            Ok(text) => text,
            Err(error) => {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = line_number(valid);
                bail!("line {line} of {shown} is not in the encoding UTF-8; {SAVE_AS_CSV}");
            }
        };
        let encoding = match saved[..] {
            [0xef, 0xbb, 0xbf, ..] => Encoding::Utf8WithMark,
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Encoding::Utf16,
            _ => Encoding::Utf8,
        };
        Ok(Self { text, encoding })
    }

    /// `text` in the encoding that this file had.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            Encoding::Utf8 => text.into(),
            Encoding::Utf8WithMark => marked.into(),
            Encoding::Utf16 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        }
    }
}

impl Table {
    pub fn parse(text: &str, delimiter: char) -> Self {
        let mut builder = csv_core::ReaderBuilder::new();
        let mut reader = builder.delimiter(delimiter as u8).build();
        let mut rows = Vec::new();
        let mut cells = Vec::new();
        let mut value = vec![0; text.len() + 1];
        let (mut start, mut position, mut length) = (0, 0, 0);
        loop {
            let input = &text.as_bytes()[position..];
            let (result, read, written) = reader.read_field(input, &mut value[length..]);
            position += read;
            length += written;
            let record_end = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
                ReadFieldResult::End => return Self { delimiter, rows },
            };
            // What was read ends in a delimiter or a line end, unless the text ended. Before a
            // row's first cell come the rest of the last line end, and any empty lines.
            let end = position - usize::from(!input.is_empty());
            let raw = text[start..end].trim_start_matches(['\r', '\n']);
            let unquoted = value[..length].to_str_lossy();
            cells.push(Cell {
                value: Vec::from_iter(unquoted.split_whitespace()).join(" "),
                range: end - raw.len()..end,
            });
            (start, length) = (position, 0);
            if record_end {
                let cells = std::mem::take(&mut cells);
                rows.push(Row { cells });
            }
        }
    }

    /// The line of a quote that is never closed. It would swallow the rows after it.
    pub fn unclosed_quote(&self, text: &str) -> Option<usize> {
        let mut cells = self.rows.iter().flat_map(|row| &row.cells);
        let unclosed = cells.find(|cell| {
            let raw = text[cell.range.clone()].trim_end_matches(' ');
            raw.starts_with('"') && raw.contains(['\r', '\n']) && !raw.ends_with('"')
        })?;
        Some(line_number(&text.as_bytes()[..unclosed.range.start]))
    }
}

impl Row {
    /// A short row is empty at its end.
    pub fn value(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.value)
    }

    /// Canvas says in this row what each assignment is out of.
    pub fn has_points_possible(&self) -> bool {
        self.values().any(|value| folded(value) == "pointspossible")
    }

    pub fn values(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| cell.value.as_str())
    }
}

/// The number of the line in which this start of a text ends.
fn line_number(start: &[u8]) -> usize {
    start.iter().filter(|&&byte| byte == b'\n').count() + 1
}
