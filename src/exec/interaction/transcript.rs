//! Records a conversation as text, with each line marked by who wrote it.

use crate::exec::pipes::shorten;
use crate::model::{Tail, Transcript};

/// The text may grow to this length before its start is dropped, so that this is rarely done.
const SHORTEN_AT: usize = 1 << 16;

const START_BYTES: usize = 4 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

#[derive(Default)]
pub struct Recorder {
    start: Vec<u8>,
    messages: usize,
    tail: Tail,
    /// Who wrote the last line, if that line has not been ended yet.
    unended_line_of: Option<Speaker>,
}

impl Recorder {
    pub fn record(&mut self, speaker: Speaker, written: &[u8]) {
        self.messages += usize::from(!written.is_empty());
        let text = &mut self.tail.bytes;
        for line in written.split_inclusive(|&byte| byte == b'\n') {
            if self.unended_line_of != Some(speaker) {
                if self.unended_line_of.is_some() {
                    text.push(b'\n');
                }
                text.extend(match speaker {
                    Speaker::Solution => b"> ",
                    Speaker::Interactor => b"< ",
                });
            }
            text.extend(line);
            self.unended_line_of = (!line.ends_with(b"\n")).then_some(speaker);
        }
        if self.start.len() < START_BYTES {
            self.start
                .extend(&text[self.start.len()..text.len().min(START_BYTES)]);
        }
        if text.len() > SHORTEN_AT {
            shorten(&mut self.tail);
        }
    }

    /// A *message* is what one read from a pipe gave.
    pub fn messages(&self) -> usize {
        self.messages
    }

    pub fn into_transcript(self, is_complete: bool) -> Transcript {
        match is_complete {
            true => Transcript::End(self.tail),
            false => Transcript::Start(self.start),
        }
    }
}
