//! Decides which files make up a case, from their paths alone.
//!
//! The rule is that an input and its expected file have the same path, but for the words that say
//! which is which. If that fits several inputs, the expected file goes to the one whose path is
//! most like its own. If several are equally like it, that is an *ambiguity*, and nothing is chosen.
//!
//! | Module | Job |
//! |---|---|
//! | `role_words` | The words that say which is which |
//! | `naming` | The name of each case |
//! | `counterpart` | Where to write an expected file that is missing |

mod counterpart;
mod naming;
#[cfg(test)]
mod properties;
mod role_words;

pub use counterpart::expected_path;
pub use naming::case_names;
pub use role_words::{
    FileRole, WordedPath, ends_a_name, is_plain_folder_name, role_of_word, standard_role,
};

use role_words::RoleWord;
use std::collections::{BTreeMap, HashMap};

/// Every file is in exactly one of these lists, as its index among the paths.
#[derive(Default)]
pub struct Pairing {
    /// An input that has no partner is here too, with no expected file.
    pub inputs: Vec<Input>,
    pub expected_without_input: Vec<usize>,
    /// The files of each ambiguity.
    pub ambiguities: Vec<Vec<usize>>,
    pub without_role: Vec<usize>,
}

pub struct Input {
    pub file: usize,
    /// There may be several, such as `1.out` and `1.ans`.
    pub expected: Vec<usize>,
    /// The word that makes it an input. Polygon's `01` has none.
    word: Option<RoleWord>,
    likeness: Likeness,
}

/// What two partners may differ in, from the least to the most.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Likeness {
    /// `1.in` and `1.out`.
    OneWord,
    /// `A.in` and `a.out`.
    LetterCaseToo,
    /// `input/1.in` and `output/1.out`.
    PlainFoldersToo,
    /// `in/1.in` and `ans/1.ans`.
    FoldersToo,
    /// `in1.in` and `out1.out`.
    AllWords,
    /// `01` and `01.a`.
    InputHasNoWord,
}

/// An expected file, and an input that fits it.
struct Fit {
    expected: usize,
    input: usize,
    input_word: Option<RoleWord>,
}

struct Pairer<'a> {
    paths: &'a [WordedPath],
    can_be_data: &'a dyn Fn(usize) -> bool,
    /// By file. `None` until the file has a partner, or is in an ambiguity.
    states: Vec<Option<State>>,
    inputs: BTreeMap<usize, Input>,
    ambiguities: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Input,
    Expected,
    Ambiguous,
}

/// `can_be_data` is false for an executable. It is asked only about files that would otherwise be
/// paired under a name that is not standard.
pub fn pair(paths: &[WordedPath], can_be_data: &dyn Fn(usize) -> bool) -> Pairing {
    let mut pairer = Pairer {
        paths,
        can_be_data,
        states: vec![None; paths.len()],
        inputs: BTreeMap::new(),
        ambiguities: Vec::new(),
    };
    for likeness in [
        Likeness::OneWord,
        Likeness::LetterCaseToo,
        Likeness::PlainFoldersToo,
        Likeness::FoldersToo,
        Likeness::AllWords,
        Likeness::InputHasNoWord,
    ] {
        if pairer.states.contains(&None) {
            let fits = pairer.find_fits(likeness);
            pairer.settle(&fits, likeness);
        }
    }
    pairer.finish()
}

/// What is left of a path once `word` and all else that may differ is taken out.
fn key(path: &WordedPath, word: Option<RoleWord>, likeness: Likeness) -> String {
    let key = path.without(|other| {
        let is_role_folder = path.is_folder(other) && !other.is_weak;
        Some(other) == word
            || match likeness {
                Likeness::PlainFoldersToo => {
                    is_role_folder && is_plain_folder_name(path.text_of(other))
                }
                Likeness::FoldersToo => is_role_folder,
                Likeness::AllWords => {
                    is_role_folder || word.is_some_and(|word| word.role == other.role)
                }
                _ => false,
            }
    });
    if likeness == Likeness::OneWord {
        key
    } else {
        key.to_lowercase()
    }
}

impl Pairer<'_> {
    /// The fits of the files that have no partner yet, in the order of the expected files.
    fn find_fits(&self, likeness: Likeness) -> Vec<Fit> {
        let mut inputs_by_key = HashMap::<String, Vec<_>>::new();
        for file in 0..self.paths.len() {
            for word in self.input_words(file, likeness) {
                let key = key(&self.paths[file], word, likeness);
                inputs_by_key.entry(key).or_default().push((file, word));
            }
        }
        let mut fits = Vec::new();
        for (expected, path) in self.paths.iter().enumerate() {
            let mut own_fits = Vec::new();
            let words = path.candidate_words().iter();
            let is_free = self.states[expected].is_none();
            for &word in words.filter(|word| is_free && word.role == FileRole::Expected) {
                let inputs = inputs_by_key.get(&key(path, Some(word), likeness));
                for &(input, input_word) in inputs.into_iter().flatten() {
                    if input != expected && self.may_pair(input) && self.may_pair(expected) {
                        own_fits.push(Fit {
                            expected,
                            input,
                            input_word,
                        });
                    }
                }
            }
            // An input that has no partner yet is a better fit than one that has.
            let is_single = |fit: &Fit| self.states[fit.input].is_none();
            if own_fits.iter().any(is_single) {
                own_fits.retain(is_single);
            }
            fits.append(&mut own_fits);
        }
        fits
    }

    /// The words by which this file could be an input.
    fn input_words(&self, file: usize, likeness: Likeness) -> Vec<Option<RoleWord>> {
        let path = &self.paths[file];
        match (self.states[file], likeness) {
            (None, Likeness::InputHasNoWord) if path.standard_word.is_none() => vec![None],
            (None, Likeness::InputHasNoWord) | (Some(State::Expected | State::Ambiguous), _) => {
                Vec::new()
            }
            (Some(State::Input), _) => vec![self.inputs[&file].word],
            (None, _) => {
                let words = path.candidate_words().iter();
                words
                    .filter(|word| word.role == FileRole::Input)
                    .map(|&word| Some(word))
                    .collect()
            }
        }
    }

    fn may_pair(&self, file: usize) -> bool {
        self.paths[file].standard_word.is_some() || (self.can_be_data)(file)
    }

    fn settle(&mut self, fits: &[Fit], likeness: Likeness) {
        let mut is_wanted_as_input = vec![false; self.paths.len()];
        for fit in fits {
            is_wanted_as_input[fit.input] = true;
        }
        let by_expected_file = || fits.chunk_by(|left, right| left.expected == right.expected);
        for fits in by_expected_file() {
            let has_several_inputs = fits.iter().any(|fit| fit.input != fits[0].input);
            if has_several_inputs || is_wanted_as_input[fits[0].expected] {
                self.add_ambiguity(fits);
            }
        }
        for fits in by_expected_file() {
            let Fit {
                expected,
                input,
                input_word,
            } = fits[0];
            if self.states[input] == Some(State::Ambiguous) {
                self.add_ambiguity(fits);
            } else if self.states[expected].is_none() {
                self.states[expected] = Some(State::Expected);
                self.states[input] = Some(State::Input);
                let new = Input {
                    file: input,
                    expected: Vec::new(),
                    word: input_word,
                    likeness,
                };
                self.inputs
                    .entry(input)
                    .or_insert(new)
                    .expected
                    .push(expected);
            }
        }
    }

    /// Files that already have a partner, or are in another ambiguity, stay where they are.
    fn add_ambiguity(&mut self, fits: &[Fit]) {
        let mut files = Vec::new();
        for file in fits.iter().flat_map(|fit| [fit.expected, fit.input]) {
            if self.states[file].is_none() {
                self.states[file] = Some(State::Ambiguous);
                files.push(file);
            }
        }
        if !files.is_empty() {
            self.ambiguities.push(files);
        }
    }

    fn finish(self) -> Pairing {
        let mut pairing = Pairing {
            inputs: self.inputs.into_values().collect(),
            ambiguities: self.ambiguities,
            ..Pairing::default()
        };
        for (file, path) in self.paths.iter().enumerate() {
            match path.likely_word() {
                _ if self.states[file].is_some() => {}
                None => pairing.without_role.push(file),
                Some(word) if word.role == FileRole::Expected => {
                    pairing.expected_without_input.push(file)
                }
                word => pairing.inputs.push(Input {
                    file,
                    expected: Vec::new(),
                    word,
                    likeness: Likeness::OneWord,
                }),
            }
        }
        pairing
    }
}
