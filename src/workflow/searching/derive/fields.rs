//! An input as lines of *fields*, which are its numbers and words without the punctuation of its
//! format.
//!
//! Lines have the same *shape* if they have numbers and words in the same places. A *column* is the
//! fields in one place on all lines of a shape, or else all the fields of one long line.

use crate::text::parse_number;
use crate::workflow::searching::edits::{data_in_word, words};
use bstr::ByteSlice;
use fastrand::Rng;
use indexmap::IndexMap;
use std::ops::Range;

/// A line with more fields is a list, and not a record.
const MAX_RECORD_FIELDS: usize = 8;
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
    pub number: Option<i128>,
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

    pub fn choose_targets(&self, rng: &mut Rng) -> Option<Targets<'_>> {
        let line = self.choose_line(rng)?;
        let position = rng.usize(..line.fields.len());
        let field = &line.fields[position];
        let mut column: Vec<_> = if line.shape == Shape::List || rng.usize(..6) == 0 {
            line.fields.iter().collect()
        } else {
            let alike = self.lines.iter().filter(|other| other.shape == line.shape);
            alike.map(|other| &other.fields[position]).collect()
        };
        column.retain(|other| other.number.is_some() == field.number.is_some());

        let place = column.partition_point(|other| other.span.start < field.span.start);
        let chosen = match rng.usize(..10) {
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
    let field = |span: Range<usize>| {
        let written = &text[span.clone()];
        // With a zero in front, it is a string of digits.
        let is_plain = matches!(
            written,
            [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]
        );
        let is_in_reach = |number: &i128| is_plain && (-MAX_NUMBER..MAX_NUMBER).contains(number);
        let number = parse_number(written).filter(is_in_reach);
        Field { span, number }
    };
    let data = words(text, span).flat_map(|word| data_in_word(text, word));
    data.map(field).collect()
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
