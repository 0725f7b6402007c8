//! A *viewport* holds the part of a text around one position, which only moves forward.

use super::white_space::{is_space, trim_end};
use crate::files::DataReader;
use crate::model::{Data, LineText};
use anyhow::Result;
use memchr::{memchr, memchr_iter, memrchr};

pub struct Viewport<'a> {
    reader: DataReader<'a>,
    bytes: Vec<u8>,
    /// An offset in `bytes`.
    position: usize,
    /// How much is kept before the position, for a diff to show.
    history_bytes: usize,
    has_end: bool,
    /// These two say what was dropped before `bytes`: whole lines, and bytes of the first line.
    lines_before: usize,
    bytes_before: usize,
}

/// Where a text may be cut in two without changing how it compares.
#[derive(Clone, Copy)]
pub enum Cut {
    BetweenWords,
    BetweenLines,
}

/// What a diff is made from, and how much of the whole text lies around it.
pub struct Part {
    pub text: Vec<u8>,
    pub position: usize,
    pub lines_before: usize,
    pub lines_after: usize,
    /// How many bytes are missing from the start of its first line, and from the end of its last.
    bytes_before: usize,
    bytes_after: usize,
}

impl Cut {
    /// The offset just after the last place where `text` may be cut, or 0.
    fn last_in(self, text: &[u8]) -> usize {
        let separator = match self {
            Self::BetweenWords => text.iter().rposition(|&byte| is_space(byte)),
            Self::BetweenLines => memrchr(b'\n', text),
        };
        separator.map_or(0, |offset| offset + 1)
    }

    /// The offset of the last word, or of the last line that is not blank. White space may count
    /// as trailing, or not, so a comparison can start afresh only where more than that follows.
    pub fn start_of_last_unit(self, text: &[u8]) -> usize {
        self.last_in(trim_end(text))
    }
}

impl<'a> Viewport<'a> {
    pub fn open(data: &'a Data, history_bytes: usize) -> Result<Self> {
        Ok(Self {
            reader: DataReader::open(data)?,
            bytes: Vec::new(),
            position: 0,
            history_bytes,
            has_end: false,
            lines_before: 0,
            bytes_before: 0,
        })
    }

    /// True if it holds all that is left of the text.
    pub fn has_end(&self) -> bool {
        self.has_end
    }

    /// What follows the position, up to the end of the text or else to the last possible cut.
    pub fn ahead(&self, cut: Cut) -> &[u8] {
        let rest = &self.bytes[self.position..];
        match self.has_end {
            true => rest,
            false => &rest[..cut.last_in(rest)],
        }
    }

    pub fn pass(&mut self, length: usize) {
        self.position += length;
    }

    /// Reads until `length` bytes follow the position, or the text ends.
    pub fn fill(&mut self, length: usize) -> Result<()> {
        self.drop_old_bytes();
        let missing = length.saturating_sub(self.bytes.len() - self.position) as u64;
        self.has_end |= self.reader.copy_to(&mut self.bytes, missing)? < missing;
        Ok(())
    }

    /// It drops whole lines, unless the line of the position is itself too long to keep.
    fn drop_old_bytes(&mut self) {
        if self.position / 2 <= self.history_bytes {
            return;
        }
        let oldest_kept = self.position - self.history_bytes;
        let line_end = memchr(b'\n', &self.bytes[oldest_kept..self.position]);
        self.drop_start(oldest_kept + line_end.map_or(0, |offset| offset + 1));
    }

    fn drop_start(&mut self, length: usize) {
        let dropped = &self.bytes[..length];
        self.lines_before += memchr_iter(b'\n', dropped).count();
        self.bytes_before = match memrchr(b'\n', dropped) {
            Some(line_end) => length - (line_end + 1),
            None => self.bytes_before + length,
        };
        self.bytes.drain(..length);
        self.position -= length;
    }

    /// How many lines it can show from that of the position on. That one always counts.
    pub fn whole_lines_ahead(&self) -> usize {
        if self.has_end {
            return usize::MAX;
        }
        let line_ends = memchr_iter(b'\n', &self.bytes[self.position..]);
        line_ends.count().max(1)
    }

    /// Keeps up to `max_lines` from that of the position on, and only counts the rest.
    pub fn into_part(mut self, max_lines: usize) -> Result<Part> {
        // A line that leads up to the mismatch would be shown as if it started where it is cut.
        if self.bytes_before > 0
            && let Some(line_end) = memchr(b'\n', &self.bytes[..self.position])
        {
            self.drop_start(line_end + 1);
        }
        let last_line_end = memchr_iter(b'\n', &self.bytes[self.position..]).nth(max_lines - 1);
        let (mut bytes_after, mut cut_off) = (0, Vec::new());
        match last_line_end {
            Some(offset) => cut_off = self.bytes.split_off(self.position + offset + 1),
            None => bytes_after = self.skip_rest_of_line()?,
        }
        Ok(Part {
            lines_after: self.count_lines_left(&cut_off)?,
            text: self.bytes,
            position: self.position,
            lines_before: self.lines_before,
            bytes_before: self.bytes_before,
            bytes_after,
        })
    }

    /// Returns the number of bytes that were skipped. The line's end is kept, if it has one.
    fn skip_rest_of_line(&mut self) -> Result<usize> {
        let mut skipped = 0;
        loop {
            let chunk = self.reader.chunk()?;
            let length = chunk.len();
            if let Some(line_end) = memchr(b'\n', chunk) {
                self.reader.consume(line_end + 1);
                self.bytes.push(b'\n');
                return Ok(skipped + line_end);
            }
            if length == 0 {
                return Ok(skipped);
            }
            self.reader.consume(length);
            skipped += length;
        }
    }

    /// The lines of `cut_off` and of what follows it in the reader.
    fn count_lines_left(&mut self, cut_off: &[u8]) -> Result<usize> {
        let mut line_ends = memchr_iter(b'\n', cut_off).count();
        let mut last_byte = cut_off.last().copied().unwrap_or(b'\n');
        loop {
            let chunk = self.reader.chunk()?;
            let Some(&last_of_chunk) = chunk.last() else {
                return Ok(line_ends + usize::from(last_byte != b'\n'));
            };
            line_ends += memchr_iter(b'\n', chunk).count();
            last_byte = last_of_chunk;
            let length = chunk.len();
            self.reader.consume(length);
        }
    }
}

impl Part {
    /// Corrects how much a line of the diff says that it leaves out. `number` counts from 1.
    pub fn add_cut_bytes(&self, line: &mut LineText, number: usize) {
        if let Some(marked) = line.marked.as_mut().filter(|_| number == 1) {
            marked.bytes_before += self.bytes_before;
        }
        // Only the line of the mismatch is ever cut short.
        if number == memchr_iter(b'\n', &self.text[..self.position]).count() + 1 {
            line.bytes_after += self.bytes_after;
        }
    }
}
