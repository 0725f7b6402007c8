//! The evidence of a failed case as a report stores it: `model::Evidence`, put into words.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The evidence of a failed case. A part is absent if it is empty or does not apply.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "Failure")]
pub struct EvidenceText {
    /// The arguments that the solution was given, each quoted as for a shell.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<String>,
    /// The names of the first files that lay in its working folder, quoted in the same way.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub given_files: Vec<String>,
    /// The file that `diff` or `output` is about. If absent, they are about standard output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The start of the input.
    #[serde(skip_serializing_if = "ExcerptText::is_empty")]
    pub input: ExcerptText,
    /// For a public case: the whole input, with nothing escaped, if it is plain text of at most
    /// 4 KiB. A student's feedback page shows it in place of `input`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub whole_input: Option<String>,
    /// Where the output first differs from the expected file, if `judge` compared the two itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<DiffText>,
    /// The start of the solution's output, if a checker judged it or the solution crashed.
    #[serde(skip_serializing_if = "ExcerptText::is_empty")]
    pub output: ExcerptText,
    /// The end of the conversation with the interactor. The lines of the solution start with `>`,
    /// and those of the interactor with `<`.
    #[serde(skip_serializing_if = "ExcerptText::is_empty")]
    pub conversation: ExcerptText,
    /// The message of the checker or the interactor.
    #[serde(skip_serializing_if = "ExcerptText::is_empty")]
    pub message: ExcerptText,
    /// The start and the end of the solution's standard error.
    #[serde(skip_serializing_if = "ExcerptText::is_empty")]
    pub stderr: ExcerptText,
    /// A likely cause of the failure, such as "only white space differs".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// A setting or an option of `judge` that may help. A student's feedback leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
    /// For a public case: what a student's feedback shows in place of `input`, `message` and
    /// `stderr`. If this is absent, feedback shows none of the three.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub for_student: Option<StudentEvidence>,
}

/// What a student may see of the parts of the evidence that can hold the problem's secrets.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct StudentEvidence {
    /// False if the input went to an interactor, and not to the solution.
    pub shows_input: bool,
    /// What the checker or the interactor wrote for the solution's author.
    #[serde(skip_serializing_if = "ExcerptText::is_empty")]
    pub message: ExcerptText,
    /// Standard error, without what may come from the files that the problem adds to a solution.
    #[serde(skip_serializing_if = "ExcerptText::is_empty")]
    pub stderr: ExcerptText,
}

impl EvidenceText {
    /// Every field is named, so that a new one cannot reach students by default.
    pub(super) fn redacted(self) -> Self {
        let for_student = self.for_student.unwrap_or_default();
        Self {
            input: if for_student.shows_input {
                self.input
            } else {
                ExcerptText::default()
            },
            whole_input: self.whole_input.filter(|_| for_student.shows_input),
            arguments: self.arguments,
            given_files: self.given_files,
            file: self.file,
            advice: None,
            diff: self.diff,
            output: self.output,
            conversation: self.conversation,
            message: for_student.message,
            stderr: for_student.stderr,
            hint: self.hint,
            for_student: None,
        }
    }
}

/// A few lines from the start or the end of a text. Long lines are cut short.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "Excerpt")]
pub struct ExcerptText {
    /// A phrase that says how much was left out before these lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<String>,
    pub lines: Vec<String>,
    /// If the text goes on after these lines: a phrase that gives its whole size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
}

impl ExcerptText {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }
}

/// The lines around the first difference between the expected file and the output.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Diff")]
pub struct DiffText {
    pub lines: Vec<DiffLineText>,
    /// A phrase that says how many lines of each side follow those that are shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub omitted: Option<String>,
}

/// One line of a diff. It has both line numbers if it is in both the expected file and the output.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DiffLine")]
pub struct DiffLineText {
    /// The line's number in the expected file, from 1. Null if only the output has it.
    pub expected: Option<usize>,
    /// The line's number in the output, from 1. Null if only the expected file has it.
    pub output: Option<usize>,
    /// The text before the differing word, the word, and the text after it. If no word is marked,
    /// the first string is the whole line.
    pub text: [String; 3],
}

/// Which of the two compared texts has a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DiffSide {
    Expected,
    Output,
    Both,
}

impl DiffLineText {
    pub fn side(&self) -> DiffSide {
        match (self.expected, self.output) {
            (Some(_), None) => DiffSide::Expected,
            (None, Some(_)) => DiffSide::Output,
            _ => DiffSide::Both,
        }
    }

    pub fn has_marked_word(&self) -> bool {
        let [_, word, _] = &self.text;
        !word.is_empty()
    }
}

impl DiffSide {
    pub fn sign(self) -> char {
        match self {
            Self::Expected => '-',
            Self::Output => '+',
            Self::Both => ' ',
        }
    }
}
