//! Compares two texts that need not fit in memory, with the result that their wholes would give.
//!
//! Each text is seen through a [`Viewport`]. What has matched is passed, up to a *restart point*: a
//! place in each text from which comparing afresh changes nothing. A mismatch counts only if it
//! cannot be due to where a viewport happens to end.

use super::diff::diff;
use super::matching::{common_prefix, compare_pairs, offset_in};
use super::mismatch::Mismatch;
use super::viewport::{Cut, Viewport};
use super::white_space::trim_end;
use crate::model::{Comparison, Data, Diff, Layout, LetterCase};
use anyhow::Result;

/// How much of each text is compared at once. A longer word, or run of white space, is held whole.
const STEP_BYTES: usize = 256 << 10;

pub struct Streams<'a> {
    comparison: &'a Comparison,
    expected: Viewport<'a>,
    output: Viewport<'a>,
    step_bytes: usize,
}

pub fn matches(comparison: &Comparison, expected: &Data, output: &Data) -> Result<bool> {
    let mut streams = Streams::open(comparison, expected, output, STEP_BYTES)?;
    Ok(streams.find_mismatch()?.is_none())
}

/// `None` if the output is right.
pub fn difference(comparison: &Comparison, expected: &Data, output: &Data) -> Result<Option<Diff>> {
    Streams::open(comparison, expected, output, STEP_BYTES)?.into_difference()
}

impl<'a> Streams<'a> {
    pub fn open(
        comparison: &'a Comparison,
        expected: &'a Data,
        output: &'a Data,
        step_bytes: usize,
    ) -> Result<Self> {
        Ok(Self {
            comparison,
            expected: Viewport::open(expected, step_bytes)?,
            output: Viewport::open(output, step_bytes)?,
            step_bytes,
        })
    }

    pub fn into_difference(mut self) -> Result<Option<Diff>> {
        let Some(mismatch) = self.find_mismatch()? else {
            return Ok(None);
        };
        let (mut expected, mut output) = (self.expected, self.output);
        expected.pass(mismatch.expected);
        output.pass(mismatch.output);
        expected.fill(self.step_bytes)?;
        output.fill(self.step_bytes)?;
        // With more lines of one text than of the other, the diff would call some missing.
        let max_lines = expected.whole_lines_ahead().min(output.whole_lines_ahead());
        let (expected, output) = (expected.into_part(max_lines)?, output.into_part(max_lines)?);
        let mismatch = Mismatch {
            expected: expected.position,
            output: output.position,
        };
        let mut diff = diff(self.comparison, &expected.text, &output.text, mismatch);
        diff.more_expected += expected.lines_after;
        diff.more_output += output.lines_after;
        for line in &mut diff.lines {
            match (line.expected, line.output) {
                (Some(number), None) => expected.add_cut_bytes(&mut line.text, number),
                (None, Some(number)) => output.add_cut_bytes(&mut line.text, number),
                _ => {}
            }
            line.expected = line.expected.map(|number| number + expected.lines_before);
            line.output = line.output.map(|number| number + output.lines_before);
        }
        Ok(Some(diff))
    }

    /// The offsets are from the viewports' positions.
    fn find_mismatch(&mut self) -> Result<Option<Mismatch>> {
        let cut = self.cut();
        let mut wanted_bytes = match self.comparison.layout {
            // A wildcard may stand for any number of lines.
            Layout::Pattern => usize::MAX,
            _ => self.step_bytes,
        };
        loop {
            self.expected.fill(wanted_bytes)?;
            self.output.fill(wanted_bytes)?;
            let is_last_step = self.expected.has_end() && self.output.has_end();
            let equal_bytes = if is_last_step { 0 } else { self.equal_start() };
            self.expected.pass(equal_bytes);
            self.output.pass(equal_bytes);

            let (expected, output) = (self.expected.ahead(cut), self.output.ahead(cut));
            let mut last_pair = (&expected[..0], &output[..0]);
            let mismatch = compare_pairs(self.comparison, expected, output, |left, right| {
                last_pair = (left, right);
            });
            if is_last_step || mismatch.is_some_and(|mismatch| self.is_certain(mismatch)) {
                return Ok(mismatch);
            }

            let (left, right) = last_pair;
            let matched = common_prefix(self.comparison.letter_case, left, right);
            let within_pair = cut.start_of_last_unit(&left[..matched]);
            let passed_expected = offset_in(expected, left) + within_pair;
            let passed_output = offset_in(output, right) + within_pair;
            self.expected.pass(passed_expected);
            self.output.pass(passed_output);
            wanted_bytes = match equal_bytes + passed_expected + passed_output {
                0 => wanted_bytes * 2,
                _ => self.step_bytes,
            };
        }
    }

    fn cut(&self) -> Cut {
        let compares_lines = matches!(self.comparison.layout, Layout::Lines | Layout::Exact);
        // The end of a line could pass for a number, although the whole line is none.
        if compares_lines && self.comparison.tolerance.is_some() {
            Cut::BetweenLines
        } else {
            Cut::BetweenWords
        }
    }

    /// The last restart point in the bytes that are the same in both, which are quick to find.
    fn equal_start(&self) -> usize {
        const BLOCK_BYTES: usize = 1024;
        let cut = self.cut();
        let (expected, output) = (self.expected.ahead(cut), self.output.ahead(cut));
        let blocks = expected.chunks(BLOCK_BYTES).zip(output.chunks(BLOCK_BYTES));
        let equal_blocks = blocks.take_while(|(left, right)| left == right);
        let length = equal_blocks.map(|(block, _)| block.len()).sum();
        cut.start_of_last_unit(&expected[..length])
    }

    fn is_certain(&self, mismatch: Mismatch) -> bool {
        let is_certain_in = |viewport: &Viewport<'_>, offset: usize| {
            let rest = &viewport.ahead(self.cut())[offset..];
            viewport.has_end() || !trim_end(rest).is_empty()
        };
        is_certain_in(&self.expected, mismatch.expected)
            && is_certain_in(&self.output, mismatch.output)
            && !self.may_be_only_letter_case(mismatch)
    }

    /// A mismatch is placed at the first letter outside ASCII whose case differs, even if the two
    /// lines differ only in that one of them is cut short.
    fn may_be_only_letter_case(&self, mismatch: Mismatch) -> bool {
        let sides = [
            (&self.expected, mismatch.expected),
            (&self.output, mismatch.output),
        ];
        let rests = sides.map(|(viewport, offset)| &viewport.ahead(self.cut())[offset..]);
        let is_at_other_letter = |rest: &&[u8]| rest.first().is_some_and(|byte| !byte.is_ascii());
        let is_cut_short = |(rest, side): (&&[u8], &(&Viewport<'_>, usize))| {
            !side.0.has_end() && !rest.contains(&b'\n')
        };
        self.comparison.letter_case == LetterCase::Ignore
            && rests.iter().any(is_at_other_letter)
            && rests.iter().zip(&sides).any(is_cut_short)
    }
}
