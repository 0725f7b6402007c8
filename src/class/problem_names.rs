//! Tells whether a file or folder is named after a problem.
//!
//! Letter case and punctuation make no difference, so `Two_Sum.java` is named after `two-sum`.

use super::file_kinds::is_zip;
use std::path::Path;

/// The names of all problems of the workspace, whether or not they are being graded.
pub struct ProblemNames {
    pub(super) all: Vec<ProblemName>,
}

pub(super) struct ProblemName {
    pub name: String,
    whole: String,
    last_part: String,
    words: Vec<String>,
}

/// How closely a path is named after a problem, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    None,
    /// Such as `sum_v2.c` or `AnnSum.java` for the problem `sum`, but not `summer.c`.
    AmongWords,
    /// Such as `sum.c` for the problem `week1/sum`.
    LastPart,
    /// Such as `week1/sum.c` or `Week1-Sum.c`.
    Whole,
    /// Letter for letter, which tells the problem `a-b` from the problem `ab`.
    Exact,
}

/// The parts of a path, without the extension of a file or of a zip.
pub(super) struct PathParts {
    exact: Vec<String>,
    simplified: Vec<String>,
    words: Vec<Vec<String>>,
}

impl ProblemNames {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self {
            all: names.map(ProblemName::new).collect(),
        }
    }

    /// Whether this file or folder, without the folders above it, is named after any problem.
    pub fn any_matches(&self, path: &Path) -> bool {
        let parts = PathParts::of_file_name(path);
        let mut problems = self.all.iter();
        problems.any(|problem| problem.likeness(&parts) >= Likeness::LastPart)
    }
}

impl ProblemName {
    pub fn new(name: &str) -> Self {
        let last_part = name.rsplit('/').next().unwrap_or(name);
        Self {
            name: name.into(),
            whole: simplified(name),
            last_part: simplified(last_part),
            words: words(last_part),
        }
    }

    /// The file counts, and so does any folder above it.
    pub fn likeness(&self, path: &PathParts) -> Likeness {
        let mut runs_of_parts = path.exact.windows(self.name.split('/').count());
        if runs_of_parts.clone().any(|run| run.join("/") == self.name) {
            Likeness::Exact
        } else if path.simplified.contains(&self.whole)
            || runs_of_parts.any(|run| simplified(&run.join("/")) == self.whole)
        {
            Likeness::Whole
        } else if path.simplified.contains(&self.last_part) {
            Likeness::LastPart
        } else if path.words.iter().any(|words| self.is_among(words)) {
            Likeness::AmongWords
        } else {
            Likeness::None
        }
    }

    fn is_among(&self, words: &[String]) -> bool {
        let mut runs = words.windows(self.words.len().max(1));
        runs.any(|run| run == self.words) || words.contains(&self.last_part)
    }
}

impl PathParts {
    /// Without the folders above it.
    pub fn of_file_name(path: &Path) -> Self {
        Self::of(Path::new(path.file_name().unwrap_or_default()))
    }

    pub fn of(file: &Path) -> Self {
        let mut exact = Vec::new();
        for part in file.with_extension("").iter().map(Path::new) {
            let stem = part.file_stem().filter(|_| is_zip(part));
            exact.push(stem.unwrap_or(part.as_os_str()).to_string_lossy().into());
        }
        let simplify = |part: &String| simplified(part);
        Self {
            simplified: exact.iter().map(simplify).collect(),
            words: exact.iter().map(|part| words(part)).collect(),
            exact,
        }
    }
}

/// In lower case. `annSum_v2` has the words `ann`, `sum`, `v` and `2`.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    let mut previous = ' ';
    for character in name.chars() {
        let starts_word = !previous.is_alphanumeric()
            || previous.is_numeric() != character.is_numeric()
            || (previous.is_lowercase() && character.is_uppercase());
        if character.is_alphanumeric() {
            match words.last_mut() {
                Some(word) if !starts_word => word.extend(character.to_lowercase()),
                _ => words.push(character.to_lowercase().collect()),
            }
        }
        previous = character;
    }
    words
}

/// A name in lower case and without punctuation.
pub(super) fn simplified(name: &str) -> String {
    let is_separator = |character: char| !character.is_alphanumeric();
    let mut simplified = String::new();
    for word in name.split(is_separator) {
        // Two numbers are kept apart, so that `q1-1` does not match `q11`.
        if simplified.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            simplified.push('-');
        }
        simplified += &word.to_lowercase();
    }
    simplified
}
