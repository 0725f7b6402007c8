//! A table that both the Markdown and the HTML report show.
//!
//! Control characters in it are already made visible. Each format adds its own escaping. Markdown
//! shows only the texts, so no fact may be told by a colour or a highlight alone.

use crate::model::Verdict;
use crate::report::document::SolutionResult;
use crate::text::visible;

pub struct Table<'a> {
    pub title: &'static str,
    /// A sentence to show above the rows.
    pub note: Option<String>,
    pub columns: Vec<Column>,
    pub rows: Vec<TableRow<'a>>,
    /// True if a page lets the reader search and sort the rows.
    pub is_searchable: bool,
}

pub struct Column {
    pub heading: String,
    pub kind: ColumnKind,
}

/// What a column holds, which decides how a page aligns it and breaks its lines.
#[derive(Clone, Copy, PartialEq)]
pub enum ColumnKind {
    Name,
    Word,
    Number,
    Sentence,
}

pub struct TableRow<'a> {
    pub cells: Vec<TableCell<'a>>,
    /// True if the reader should look at this row before the others.
    pub is_highlighted: bool,
}

#[derive(Default)]
pub struct TableCell<'a> {
    pub text: String,
    /// The verdict whose colour the cell takes.
    pub colour: Option<Verdict>,
    /// The number to sort by, where the text holds more than the number.
    pub number: Option<f64>,
    /// A page links the cell to the reasons for this.
    pub subject: Option<Subject<'a>>,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Student(&'a str),
    Result(&'a SolutionResult),
}

impl<'a> Table<'a> {
    pub fn new(title: &'static str, columns: &[(&str, ColumnKind)]) -> Self {
        let column = |&(heading, kind): &(&str, ColumnKind)| Column {
            heading: visible(heading),
            kind,
        };
        Self {
            title,
            note: None,
            columns: columns.iter().map(column).collect(),
            rows: Vec::new(),
            is_searchable: false,
        }
    }

    pub fn add_row(&mut self, cells: Vec<TableCell<'a>>) {
        self.rows.push(TableRow {
            cells,
            is_highlighted: false,
        });
    }
}

impl<'a> TableCell<'a> {
    pub fn plain(text: impl AsRef<str>) -> Self {
        Self {
            text: visible(text.as_ref()),
            ..Self::default()
        }
    }

    pub fn coloured(verdict: Verdict, text: impl AsRef<str>) -> Self {
        Self {
            colour: Some(verdict),
            ..Self::plain(text)
        }
    }

    pub fn about(mut self, subject: Subject<'a>) -> Self {
        self.subject = Some(subject);
        self
    }

    pub fn sorted_by(mut self, number: Option<f64>) -> Self {
        self.number = number;
        self
    }
}
