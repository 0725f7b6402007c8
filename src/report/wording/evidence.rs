//! The words within the evidence of a failure: hints, and what an excerpt or a diff leaves out.

use crate::model::{Advice, Diff, DiffLine, Evidence, Excerpt, Hint, LineText, Omitted};
use crate::report::document::{DiffLineText, DiffText, EvidenceText, ExcerptText};
use crate::text::{count, shell_word, size, visible};
use std::fmt::{Display, Formatter, Result};

impl From<&Evidence> for EvidenceText {
    fn from(evidence: &Evidence) -> Self {
        let words = |words: &[String]| words.iter().map(|word| visible(shell_word(word))).collect();
        Self {
            arguments: words(&evidence.args),
            given_files: words(&evidence.given_files),
            file: evidence.judged_file.as_ref().map(visible),
            input: (&evidence.input).into(),
            whole_input: evidence.whole_input.clone(),
            diff: evidence.diff.as_ref().map(DiffText::from),
            output: (&evidence.output).into(),
            conversation: (&evidence.transcript).into(),
            message: (&evidence.message).into(),
            stderr: (&evidence.stderr).into(),
            hint: evidence.hint.as_ref().map(Hint::to_string),
            advice: evidence.advice.map(|advice| advice.to_string()),
            for_student: None,
        }
    }
}

impl Display for Hint {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::PrintedNothing => "the solution printed nothing",
            Self::OutputWasRight => "the output was right, but a program must also exit with 0",
            Self::OnlyWhiteSpaceDiffers => "only white space differs",
            Self::OnlyLetterCaseDiffers => "only letter case differs",
            Self::FlushOutput => {
                "both programs were waiting to read: flush the output after each line"
            }
            Self::ReadReplies => "the solution kept writing and did not read the replies",
            Self::PrintedInsteadOfFile => "standard output is not judged here; only the file is",
            Self::CrashedAt(place) => return write!(f, "it crashed at {}", visible(place)),
        })
    }
}

impl Display for Advice {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::SetInputFile => {
                "it did not read standard input; if it should read a file, set input_file in \
                 problem.toml"
            }
            Self::SetOutputFile => {
                "it wrote a file; if that should be judged, set output_file in problem.toml"
            }
            Self::SetBothFiles => {
                "it seems to use files for its input and output; if it should, set input_file and \
                 output_file in problem.toml"
            }
            Self::UseDebug => "judge run --debug can show the file and the line of the crash",
        })
    }
}

impl From<&Excerpt> for ExcerptText {
    fn from(excerpt: &Excerpt) -> Self {
        let mut text = Self {
            lines: excerpt.lines.clone(),
            ..Self::default()
        };
        match excerpt.omitted {
            Omitted::Nothing => {}
            Omitted::Start { bytes } => text.before = Some(format!("{} before this", size(bytes))),
            Omitted::Middle {
                lines_before,
                bytes,
            } => {
                let gap = format!("[…{} left out…]", size(bytes));
                text.lines.insert(lines_before, gap);
            }
            Omitted::End { total_bytes } => {
                text.after = Some(format!("{} in all", size(total_bytes)));
            }
            Omitted::Unrecorded => text.after = Some("the rest was not recorded".into()),
        }
        text
    }
}

impl From<&Diff> for DiffText {
    fn from(diff: &Diff) -> Self {
        let line_text = |line: &DiffLine| DiffLineText {
            expected: line.expected,
            output: line.output,
            text: three_parts(&line.text),
        };
        let omitted = (diff.more_expected > 0 || diff.more_output > 0).then(|| {
            let expected = count(diff.more_expected, "more line");
            format!(
                "not shown: {expected} expected, {} printed",
                diff.more_output
            )
        });
        Self {
            lines: diff.lines.iter().map(line_text).collect(),
            omitted,
        }
    }
}

/// The text before the marked word, the word, and the text after it.
fn three_parts(line: &LineText) -> [String; 3] {
    let mut rest = line.rest.clone();
    if line.bytes_after > 0 {
        rest += &format!("[…{}]", count(line.bytes_after, "byte"));
    }
    if line.lacks_line_end {
        rest += " (no line end)";
    }
    let Some(marked) = &line.marked else {
        return [rest, String::new(), String::new()];
    };
    let before = match marked.bytes_before {
        0 => marked.before.clone(),
        bytes => format!("[{}…]{}", count(bytes, "byte"), marked.before),
    };
    [before, marked.word.clone(), rest]
}
