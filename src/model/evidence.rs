//! What is kept of a failed case to show why it failed.
//!
//! All of it is short, so that thousands of failures fit in memory. Invisible characters in it are
//! already spelled out, such as a tab as `\t`, except in `whole_input`.

use serde::{Deserialize, Serialize};

/// Evidence is kept for this many of a solution's public failures, and as many private ones.
pub const KEPT_FAILURES: usize = 20;

/// The longest input that is kept whole. A class of 300 in which everyone fails [`KEPT_FAILURES`]
/// public cases then holds at most 24 MiB of inputs.
pub const WHOLE_INPUT_BYTES: usize = 4096;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    pub input: Excerpt,
    /// The input as it is, if the case is public and the input is a short plain text.
    pub whole_input: Option<String>,
    pub args: Vec<String>,
    /// The names of the files that the solution was given.
    pub given_files: Vec<String>,
    /// The file that `diff` or `output` is about. `None` means standard output.
    pub judged_file: Option<String>,
    /// Set if the built-in comparison found a difference.
    pub diff: Option<Diff>,
    /// The solution's output, if a checker decided or the solution crashed.
    pub output: Excerpt,
    /// The end of the conversation with the interactor.
    pub transcript: Excerpt,
    /// What the checker or the interactor said.
    pub message: Excerpt,
    /// The part of `message` that the solution's author may see.
    pub team_message: Excerpt,
    /// True if the input went to an interactor, and so is kept from the solution's author.
    pub is_input_secret: bool,
    /// The solution's standard error.
    pub stderr: Excerpt,
    pub hint: Option<Hint>,
    pub advice: Option<Advice>,
}

/// Unlike a hint, this is for the person who runs `judge`, and students do not see it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Advice {
    SetInputFile,
    SetOutputFile,
    SetBothFiles,
    UseDebug,
}

/// The first or the last few lines of a text, or both.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Excerpt {
    pub lines: Vec<String>,
    pub omitted: Omitted,
}

/// The part of a text that an excerpt leaves out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Omitted {
    #[default]
    Nothing,
    Start {
        bytes: u64,
    },
    Middle {
        lines_before: usize,
        bytes: u64,
    },
    End {
        total_bytes: u64,
    },
    /// The end, of unknown length.
    Unrecorded,
}

/// A likely cause that is easy to overlook.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Hint {
    PrintedNothing,
    /// The solution crashed, or exited with an error, after it had printed the right output.
    OutputWasRight,
    OnlyWhiteSpaceDiffers,
    OnlyLetterCaseDiffers,
    FlushOutput,
    ReadReplies,
    /// The solution printed its answer, but had to write it to a file.
    PrintedInsteadOfFile,
    /// Such as `a.cpp:12`.
    CrashedAt(String),
}

/// The lines around the first difference between the expected file and the output.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diff {
    pub lines: Vec<DiffLine>,
    /// How many lines of the expected file follow those that are shown.
    pub more_expected: usize,
    pub more_output: usize,
}

/// A line that has both numbers is the same on both sides.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DiffLine {
    /// Its number in the expected file, from 1.
    pub expected: Option<usize>,
    /// Its number in the output, from 1.
    pub output: Option<usize>,
    pub text: LineText,
}

/// As much of a line as is shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LineText {
    /// The start of the line, up to and including the word that differs. `None` if the line has
    /// no counterpart to differ from.
    pub marked: Option<MarkedWord>,
    /// What follows the marked word, or else the line from its start.
    pub rest: String,
    /// How many bytes of the line follow `rest`.
    pub bytes_after: usize,
    /// True if the line has no line end and the comparison cares.
    pub lacks_line_end: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MarkedWord {
    /// How many bytes of the line come before `before`.
    pub bytes_before: usize,
    pub before: String,
    pub word: String,
}

impl Diff {
    /// The number of the first line that is not the same on both sides.
    pub fn first_changed_line(&self) -> Option<usize> {
        self.lines
            .iter()
            .find_map(|line| line.expected.xor(line.output))
    }
}
