//! Tells whether a file that is part of no case looks like a test, or is plainly none.
//!
//! This knows many more ways of naming tests than `pairing` does, because it never decides what is
//! judged. It only decides what the user is asked about.

use crate::build::Languages;
use crate::files;
use crate::load::pairing::FileRole;
use std::path::Path;

const INPUT_WORDS: [&str; 7] = ["in", "input", "inputs", "inp", "stdin", "dat", "i"];
const EXPECTED_WORDS: [&str; 14] = [
    "out", "output", "outputs", "stdout", "ans", "answer", "answers", "expected", "exp", "res",
    "result", "ok", "sol", "o",
];
/// A folder or an archive holds tests if its name has only these words, and numbers.
const TESTS_WORDS: [&str; 14] = [
    "test",
    "tests",
    "testcase",
    "testcases",
    "testdata",
    "pretests",
    "cases",
    "sample",
    "samples",
    "hidden",
    "secret",
    "private",
    "extra",
    "subtask",
];
const ARCHIVE_EXTENSIONS: [&str; 7] = ["zip", "tar", "gz", "tgz", "xz", "7z", "rar"];

/// Documents, pictures, and what compilers leave behind.
const NO_TEST_EXTENSIONS: [&str; 24] = [
    "md", "rst", "tex", "pdf", "doc", "docx", "odt", "desc", "hint", "png", "jpg", "jpeg", "gif",
    "svg", "webp", "exe", "class", "jar", "pyc", "pdb", "obj", "bat", "ps1", "cmake",
];
const NO_TEST_STEMS: [&str; 10] = [
    "readme",
    "note",
    "notes",
    "todo",
    "license",
    "licence",
    "makefile",
    "cmakelists",
    "manifest",
    "requirements",
];

/// Whether the name shows a note, a picture, source code or a compiler's output.
pub fn is_named_as_no_test(path: &Path, languages: &Languages) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    has_extension_among(path, &NO_TEST_EXTENSIONS)
        || NO_TEST_STEMS
            .iter()
            .any(|name| stem.eq_ignore_ascii_case(name))
        || languages.iter().any(|language| language.is_code(path))
}

/// False for a folder, and for an executable such as `sum` or `main.o`.
pub fn can_be_data(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension != "o")
        || !(path.is_dir() || files::starts_as_program(path))
}

/// Whether a path from the problem's folder starts with a name such as `hidden/` or `tests.zip`.
pub fn is_in_place_for_tests(relative: &Path) -> bool {
    let is_in_folder = relative.iter().count() > 1;
    if !is_in_folder && !has_extension_among(relative, &ARCHIVE_EXTENSIONS) {
        return false;
    }
    is_place_for_tests(relative.iter().next().unwrap_or_default().as_ref())
}

pub fn is_place_for_tests(name: &Path) -> bool {
    let mut words = words_of(&name.to_string_lossy());
    words.retain(|word| !is_number(word) && !ARCHIVE_EXTENSIONS.contains(&word.as_str()));
    !words.is_empty()
        && words
            .iter()
            .all(|word| TESTS_WORDS.contains(&word.as_str()))
}

/// Whether the name is like `1.in`. A name like `config.h.in` is a build system's template.
pub fn is_named_as_input(path: &Path) -> bool {
    let inner_path = path.with_extension("");
    let inner_extension = inner_path.extension().unwrap_or_default().to_string_lossy();
    let is_template = inner_extension.starts_with(char::is_alphabetic);
    has_extension_among(path, &["in", "input"]) && !is_template
}

/// A path, split into the words that give it a role and the words that it would share with the
/// other file of a test. `in/1.txt` and `1.ans` both have the shared word `1`.
pub struct PathWords {
    pub role: Option<FileRole>,
    pub shared: Vec<String>,
}

impl PathWords {
    pub fn of(relative: &Path) -> Self {
        let mut words = words_of(&relative.to_string_lossy());
        let mut role = None;
        // Polygon's answer to `01` is `01.a`.
        let is_polygon_answer = has_extension_among(relative, &["a"]);
        if is_polygon_answer {
            words.pop();
            words.push("ans".into());
        }
        let mut shared = Vec::new();
        for word in words {
            if INPUT_WORDS.contains(&word.as_str()) {
                role = Some(FileRole::Input);
            } else if EXPECTED_WORDS.contains(&word.as_str()) {
                role = Some(FileRole::Expected);
            } else if word != "txt" {
                shared.push(word);
            }
        }
        Self { role, shared }
    }

    /// An input need not say that it is one if it is numbered, as `1.txt` beside `1.ans` is.
    pub fn may_be_input(&self) -> bool {
        match self.role {
            Some(role) => role == FileRole::Input,
            None => self.shared.last().is_some_and(|word| is_number(word)),
        }
    }
}

/// The runs of letters and of digits, in lower case. `sampleInput1.txt` has four.
fn words_of(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for character in text.chars() {
        let starts_word = character.is_numeric() != previous.is_numeric()
            || (character.is_uppercase() && previous.is_lowercase());
        if starts_word {
            spaced.push(' ');
        }
        spaced.push(character);
        previous = character;
    }
    spaced
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn is_number(word: &str) -> bool {
    word.chars().all(char::is_numeric)
}

fn has_extension_among(path: &Path, extensions: &[&str]) -> bool {
    let actual = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|extension| actual.eq_ignore_ascii_case(extension))
}
