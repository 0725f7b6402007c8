//! Names each case after its input's path, without the words that only say that it is an input.

use super::role_words::{FileRole, RoleWord, WordedPath};
use super::{Input, Likeness, Pairing};
use std::collections::HashSet;

/// The names of `pairing.inputs`, in order.
pub fn case_names(paths: &[WordedPath], pairing: &Pairing) -> Vec<String> {
    let input_folders = folders_of_inputs_only(paths, pairing);
    let name_of = |input: &Input| {
        let path = &paths[input.file];
        let name = path.without(|word| {
            let all_differ = input.likeness == Likeness::AllWords && word.role == FileRole::Input;
            Some(word) == input.word
                || (all_differ && !path.is_folder(word))
                || (path.is_folder(word) && input_folders.contains(&folder_of(path, word)))
        });
        match input.word {
            // Nothing else is left of a name such as `input.txt`.
            Some(word) if name.is_empty() || name.ends_with('/') => {
                name + &path.text_of(word).to_lowercase()
            }
            _ => name,
        }
    };
    pairing.inputs.iter().map(name_of).collect()
}

/// A folder such as `input/` is no part of a name, unless it holds the expected files too. It is
/// then a group that happens to be called that.
fn folders_of_inputs_only<'a>(paths: &'a [WordedPath], pairing: &Pairing) -> HashSet<&'a [String]> {
    let role_folders = |file: usize| {
        let path = &paths[file];
        let words = path.words.iter().filter(|word| path.is_folder(**word));
        words.map(move |&word| folder_of(path, word))
    };
    let mut folders = HashSet::new();
    for input in &pairing.inputs {
        let is_of_inputs = |folder: &&[String]| {
            let name = &folder[folder.len() - 1];
            match input.expected.first() {
                // In `input/ok/1.in` and `output/ok/1.out`, `ok` is a group.
                Some(&file) => !role_folders(file).any(|other| other.last() == Some(name)),
                // Without a partner, only the plainest name shows that a folder is not a group.
                None => name.eq_ignore_ascii_case("input"),
            }
        };
        folders.extend(role_folders(input.file).filter(is_of_inputs));
    }
    for input in &pairing.inputs {
        for folder in input.expected.iter().flat_map(|&file| role_folders(file)) {
            folders.remove(folder);
        }
    }
    folders
}

/// The path up to and including the part that holds `word`.
fn folder_of(path: &WordedPath, word: RoleWord) -> &[String] {
    &path.parts[..=word.part]
}
