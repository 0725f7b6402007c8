//! An input as lines of *fields*, which are its numbers and words without the punctuation of its
//! format.
//!
//! Lines have the same *shape* if they have numbers and words in the same places. A *column* is the
//! fields in one place on all lines of a shape, or else all the fields of one line or of one shape.

use crate::text::parse_number;
use crate::workflow::searching::edits::{Replacement, data_in_word, words};
use bstr::ByteSlice;
use fastrand::Rng;
use indexmap::IndexMap;
use std::ops::Range;

/// A line with more fields is a list, and not a record.
const MAX_RECORD_FIELDS: usize = 8;
const MIN_LARGE_COLUMN: usize = 500;
const MAX_DECIMALS: usize = 15;
const MAX_HEADER_NUMBERS: usize = 4;
/// Larger numbers are taken for words, so that no arithmetic on them can overflow.
pub const MAX_NUMBER: i128 = 10i128.pow(30);

pub struct Fields<'a> {
    pub text: &'a [u8],
    pub lines: Vec<Line>,
}

pub struct Line {
    /// With its line end.
    pub span: Range<usize>,
    pub fields: Vec<Field>,
    pub shape: Shape,
}

#[derive(Clone)]
pub struct Field {
    pub span: Range<usize>,
    /// Without its decimal point, so that 1.25 is 125.
    pub number: Option<i128>,
    decimals: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    /// The first line, if it has only numbers. It seldom is a record like those below it.
    Header,
    /// `numbers` has a bit for each field.
    Record {
        width: usize,
        numbers: u8,
    },
    List,
}

/// The fields that one step changes, among those of their column.
pub struct Targets<'a> {
    /// At least one, in the order of the text.
    pub chosen: Vec<&'a Field>,
    pub column: Vec<&'a Field>,
}

impl<'a> Fields<'a> {
    pub fn of(text: &'a [u8]) -> Self {
        let mut lines = Vec::new();
        let mut start = 0;
        for line in text.lines_with_terminator() {
            let span = start..start + line.len();
            let fields = fields_in(text, span.clone());
            let shape = shape_of(&fields, start == 0);
            start = span.end;
            lines.push(Line {
                span,
                fields,
                shape,
            });
        }
        Self { text, lines }
    }

    pub fn text_of(&self, field: &Field) -> &'a [u8] {
        &self.text[field.span.clone()]
    }

    /// The first numbers of the input, which often bound those after them.
    pub fn header_numbers(&self) -> Vec<i128> {
        let fields = self.lines.iter().take(2).flat_map(|line| &line.fields);
        fields
            .filter_map(|field| field.number)
            .take(MAX_HEADER_NUMBERS)
            .collect()
    }

    /// Each shape is as likely as any other, so that a header is not lost among many records.
    pub fn choose_line(&self, rng: &mut Rng) -> Option<&Line> {
        let mut by_shape = IndexMap::<_, Vec<_>>::new();
        for line in self.lines.iter().filter(|line| !line.fields.is_empty()) {
            by_shape.entry(line.shape).or_default().push(line);
        }
        let alike = rng.choice(by_shape.values())?;
        rng.choice(alike).copied()
    }

    pub fn choose_field(&self, rng: &mut Rng) -> Option<&Field> {
        let line = self.choose_line(rng)?;
        rng.choice(&line.fields)
    }

    /// One of the last lines, and all of those. They may be queries that look just like the edges
    /// above them, so their number is taken from a line of one number, or else from the header.
    fn choose_last_lines(&self, rng: &mut Rng) -> Option<(&Line, &[Line])> {
        let is_count = |line: &Line| matches!(&line.fields[..], [only] if only.number.is_some());
        let after_count = self
            .lines
            .iter()
            .rev()
            .position(is_count)
            .filter(|_| rng.bool());
        let in_header = rng
            .choice(self.header_numbers())
            .map(|number| number.unsigned_abs() as usize);
        let count = after_count
            .or(in_header)
            .unwrap_or(1)
            .max(1)
            .min(self.lines.len());
        let lines = &self.lines[self.lines.len() - count..];
        let line = rng.choice(lines).filter(|line| !line.fields.is_empty())?;
        Some((line, lines))
    }

    pub fn choose_targets(&self, rng: &mut Rng) -> Option<Targets<'_>> {
        let (line, lines) = match rng.usize(..5) {
            0 => self.choose_last_lines(rng)?,
            _ => (self.choose_line(rng)?, &self.lines[..]),
        };
        let position = rng.usize(..line.fields.len());
        let field = &line.fields[position];
        let alike = lines.iter().filter(|other| other.shape == line.shape);
        let mut column: Vec<_> = match rng.usize(..8) {
            0 | 1 => alike.flat_map(|other| &other.fields).collect(),
            _ if line.shape == Shape::List => line.fields.iter().collect(),
            2 => line.fields.iter().collect(),
            _ => alike.map(|other| &other.fields[position]).collect(),
        };
        column.retain(|other| other.number.is_some() == field.number.is_some());

        let place = column.partition_point(|other| other.span.start < field.span.start);
        let chosen = match rng.usize(..10) {
            // One field hardly matters in a large input.
            1.. if column.len() > MIN_LARGE_COLUMN => column.clone(),
            0..3 => vec![field],
            3..5 => column[place..].iter().copied().take(2).collect(),
            5..7 => {
                let is_chosen = |other: &&Field| std::ptr::eq(*other, field) || rng.bool();
                column.iter().copied().filter(is_chosen).collect()
            }
            _ => column.clone(),
        };
        Some(Targets { chosen, column })
    }
}

pub fn fields_in(text: &[u8], span: Range<usize>) -> Vec<Field> {
    let data = words(text, span).flat_map(|word| data_in_word(text, word));
    data.map(|span| Field::parse(text, span)).collect()
}

impl Field {
    fn parse(text: &[u8], span: Range<usize>) -> Self {
        let written = &text[span.clone()];
        let (whole, decimals) = written.split_once_str(".").unwrap_or((written, b""));
        // With a zero in front, it is a string of digits.
        let is_plain = matches!(
            whole.strip_prefix(b"-").unwrap_or(whole),
            [b'0'] | [b'1'..=b'9', ..]
        );
        let number = match decimals.len() {
            _ if !is_plain => None,
            0 => parse_number(written),
            1..=MAX_DECIMALS => parse_number([whole, decimals].concat()),
            _ => None,
        };
        Self {
            number: number.filter(|number| (-MAX_NUMBER..MAX_NUMBER).contains(number)),
            decimals: decimals.len().min(MAX_DECIMALS) as u8,
            span,
        }
    }

    /// Puts another number in its place, with as many decimals.
    pub fn replaced_by(&self, number: i128) -> Replacement {
        let decimals = usize::from(self.decimals);
        let sign = if number < 0 { "-" } else { "" };
        let mut text = format!("{sign}{:0digits$}", number.abs(), digits = decimals + 1);
        if decimals > 0 {
            text.insert(text.len() - decimals, '.');
        }
        Replacement::new(self.span.clone(), text)
    }
}

fn shape_of(fields: &[Field], is_first_line: bool) -> Shape {
    if fields.len() > MAX_RECORD_FIELDS {
        return Shape::List;
    }
    let is_number = |field: &Field| field.number.is_some();
    if is_first_line && fields.iter().all(is_number) {
        return Shape::Header;
    }
    let bits = fields.iter().map(|field| u8::from(is_number(field)));
    Shape::Record {
        width: fields.len(),
        numbers: bits.fold(0, |all, bit| all << 1 | bit),
    }
}
