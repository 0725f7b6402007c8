//! Where to write the expected file of an input that has none, so that the two will pair.

use super::role_words::{FileRole, WordedPath, role_of_word};
use crate::files;
use std::path::{Path, PathBuf};

/// What a folder of expected files may be called.
const EXPECTED_FOLDERS: [&str; 7] = [
    "output", "out", "outputs", "expected", "ans", "answers", "o",
];

pub fn expected_path(problem_dir: &Path, input: &Path) -> PathBuf {
    let mut name = files::file_name(input);
    let worded = WordedPath::new(Path::new(&name), "");
    let word = worded
        .likely_word()
        .filter(|word| word.role == FileRole::Input);
    if let Some(word) = word {
        let is_extension = name[..word.start].ends_with('.');
        let counterpart = counterpart(worded.text_of(word), is_extension);
        name.replace_range(word.start..word.end, &counterpart);
    }
    let input_dir = input.parent().unwrap_or(input);
    for folder in input_dir.ancestors().take_while(|dir| *dir != problem_dir) {
        let folder_name = files::file_name(folder);
        if role_of_word(&folder_name) != Some(FileRole::Input) {
            continue;
        }
        let below = input.strip_prefix(folder).unwrap_or(input);
        // A folder that has an input of the same name is a group, and its answers are its own.
        let is_for_answers = |dir: &PathBuf| dir.is_dir() && !dir.join(below).exists();
        let usual = folder.with_file_name(counterpart(&folder_name, false));
        let others = EXPECTED_FOLDERS.map(|name| folder.with_file_name(name));
        let existing = std::iter::once(usual.clone())
            .chain(others)
            .find(is_for_answers);
        if let Some(dir) = existing.or(word.is_none().then_some(usual)) {
            return dir.join(below).with_file_name(name);
        }
    }
    if word.is_none() {
        name += ".a";
    }
    if name == "a.out" && files::starts_as_program(&input_dir.join(&name)) {
        name = "a.ans".into();
    }
    input_dir.join(name)
}

fn counterpart(input_word: &str, is_extension: bool) -> String {
    let word = match input_word.to_ascii_lowercase().as_str() {
        "input" if !is_extension => "output",
        "inputs" => "outputs",
        "i" => "o",
        _ => "out",
    };
    if input_word.contains(char::is_lowercase) {
        word.into()
    } else {
        word.to_ascii_uppercase()
    }
}
