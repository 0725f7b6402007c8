//! The evidence of a failed case as a report stores it: `model::Evidence`, put into words.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Failure {
    /// The start of the input.
    #[serde(skip_serializing_if = "ExcerptText::is_empty")]
    pub input: ExcerptText,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<DiffText>,
    /// The start of the output, when a checker decided.
    #[serde(skip_serializing_if = "ExcerptText::is_empty")]
    pub output: ExcerptText,
    /// The end of the conversation with the interactor.
    #[serde(skip_serializing_if = "ExcerptText::is_empty")]
    pub conversation: ExcerptText,
    /// What the checker or interactor said.
    #[serde(skip_serializing_if = "ExcerptText::is_empty")]
    pub message: ExcerptText,
    /// The end of the solution's standard error.
    #[serde(skip_serializing_if = "ExcerptText::is_empty")]
    pub stderr: ExcerptText,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

impl Failure {
    /// The excerpts that follow the diff, with their labels, leaving out the empty ones.
    pub fn remarks(&self) -> Vec<(&'static str, &ExcerptText)> {
        let all = [
            ("output", &self.output),
            ("dialogue", &self.conversation),
            ("checker", &self.message),
            ("stderr", &self.stderr),
        ];
        all.into_iter()
            .filter(|(_, excerpt)| !excerpt.is_empty())
            .collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "Excerpt")]
pub struct ExcerptText {
    /// What was left out before these lines, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<String>,
    pub lines: Vec<String>,
    /// What was left out after these lines, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
}

impl ExcerptText {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }
}

/// A window on the first difference between the expected file and the output.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Diff")]
pub struct DiffText {
    pub lines: Vec<DiffLineText>,
    /// What lies beyond the window, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub omitted: Option<String>,
}

/// A line that has both numbers is common to both sides.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DiffLine")]
pub struct DiffLineText {
    pub expected: Option<usize>,
    pub output: Option<usize>,
    /// The text before the differing word, the word, and the text after it.
    pub text: [String; 3],
}

impl DiffLineText {
    pub fn sign(&self) -> char {
        match (self.expected, self.output) {
            (Some(_), None) => '-',
            (None, Some(_)) => '+',
            _ => ' ',
        }
    }
}
