//! The evidence kept for a failed case: short, and with every byte already made visible.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Failure {
    /// The start of the input.
    #[serde(skip_serializing_if = "Excerpt::is_empty")]
    pub input: Excerpt,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<Diff>,
    /// The start of the output, when a checker decided.
    #[serde(skip_serializing_if = "Excerpt::is_empty")]
    pub output: Excerpt,
    /// The end of the conversation with the interactor.
    #[serde(skip_serializing_if = "Excerpt::is_empty")]
    pub conversation: Excerpt,
    /// What the checker or interactor said.
    #[serde(skip_serializing_if = "Excerpt::is_empty")]
    pub message: Excerpt,
    /// The end of the solution's standard error.
    #[serde(skip_serializing_if = "Excerpt::is_empty")]
    pub stderr: Excerpt,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

impl Failure {
    /// The excerpts that follow the diff, with their labels, leaving out the empty ones.
    pub fn remarks(&self) -> Vec<(&'static str, &Excerpt)> {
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
pub struct Excerpt {
    /// What was left out before these lines, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<String>,
    pub lines: Vec<String>,
    /// What was left out after these lines, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
}

impl Excerpt {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }
}

/// A window on the first difference between the expected file and the output.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Diff {
    pub lines: Vec<DiffLine>,
    /// What lies beyond the window, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub omitted: Option<String>,
}

/// A line that has both numbers is common to both sides.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct DiffLine {
    pub expected: Option<usize>,
    pub output: Option<usize>,
    /// The text before the differing word, the word, and the text after it.
    pub text: [String; 3],
}

impl DiffLine {
    pub fn sign(&self) -> char {
        match (self.expected, self.output) {
            (Some(_), None) => '-',
            (None, Some(_)) => '+',
            _ => ' ',
        }
    }
}
