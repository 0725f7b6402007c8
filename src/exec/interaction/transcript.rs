//! The end of a conversation as text, with each line marked by who wrote it.

use crate::exec::pipes::shorten;
use crate::model::Tail;

/// The text may grow to this length before its start is dropped, so that this is rarely done.
const SHORTEN_AT: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

#[derive(Default)]
pub struct Transcript {
    tail: Tail,
    /// Who wrote the last line, if that line has not been ended yet.
    unended_line_of: Option<Speaker>,
}

impl Transcript {
    pub fn record(&mut self, speaker: Speaker, written: &[u8]) {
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
        if text.len() > SHORTEN_AT {
            shorten(&mut self.tail);
        }
    }

    pub fn into_tail(self) -> Tail {
        self.tail
    }
}
