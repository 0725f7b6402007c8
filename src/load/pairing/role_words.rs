//! The words in a path that say whether its file is an input or an expected file.
//!
//! A *role word* may be a folder, a prefix, an infix or an extension, in any letter case. A name
//! such as `log-in.ok` has several, and any of them may be the one that is meant. But a name in one
//! of the *standard forms* is never in doubt:
//!
//! | Role | Standard forms |
//! |---|---|
//! | Input | `X.in`, `X.input`, `X.inp`, `inputX.txt` |
//! | Expected | `X.out`, `X.output`, `X.ans`, `X.expected`, `outputX.txt`, `expectedX.txt` |
//!
//! A `.txt` at the end means nothing, since Notepad adds one to any name.

use std::path::Path;

const INPUT_WORDS: [&str; 6] = ["in", "input", "inputs", "inp", "dat", "i"];
const EXPECTED_WORDS: [&str; 10] = [
    "out", "output", "outputs", "ans", "answer", "answers", "expected", "ok", "sol", "o",
];
/// These often mean something else, so they count for little in a file that has no partner.
const WEAK_WORDS: [&str; 6] = ["dat", "i", "ok", "sol", "o", POLYGON_EXTENSION];
/// These are long enough to be recognised at either end of a longer word, as in `sampleinput`.
const LONG_WORDS: [&str; 4] = ["input", "output", "expected", "answer"];
const STANDARD_EXTENSIONS: [&str; 7] = ["in", "input", "inp", "out", "output", "ans", "expected"];
const STANDARD_PREFIXES: [&str; 3] = ["input", "output", "expected"];
/// Polygon's answer to `01` is `01.a`.
const POLYGON_EXTENSION: &str = "a";
const SEPARATORS: [char; 4] = ['_', '-', '.', ' '];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileRole {
    Input,
    Expected,
}

#[derive(Clone, Copy, PartialEq)]
pub struct RoleWord {
    pub role: FileRole,
    pub is_weak: bool,
    /// Which part of the path it is in, and where in that part.
    pub part: usize,
    pub start: usize,
    pub end: usize,
}

/// A file's path from the place where cases are looked for.
pub struct WordedPath {
    /// The folders, and then the file's name without `.txt`.
    pub parts: Vec<String>,
    /// In the order in which they stand.
    pub words: Vec<RoleWord>,
    pub standard_word: Option<RoleWord>,
}

impl WordedPath {
    /// In a name that starts with `program`, the words of that start are not role words.
    pub fn new(path: &Path, program: &str) -> Self {
        let mut parts: Vec<String> = path
            .iter()
            .map(|part| part.to_string_lossy().into())
            .collect();
        let last = parts.len() - 1;
        let is_txt = parts[last].to_ascii_lowercase().ends_with(".txt");
        if is_txt {
            let name = &mut parts[last];
            name.truncate(name.len() - ".txt".len());
        }
        let mut words = Vec::new();
        let mut standard_word = None;
        for (part, text) in parts.iter().enumerate() {
            let skipped = if starts_with_name(text, program) {
                program.len()
            } else {
                0
            };
            let mut spans = letter_runs(text);
            spans.retain(|&(start, _)| start >= skipped);
            let mut found: Vec<_> = spans
                .iter()
                .filter_map(|&span| word_in(text, part, span))
                .collect();
            if part == last {
                let prefix = standard_prefix(text, part).filter(|_| is_txt && skipped == 0);
                standard_word = standard_extension(text, part).or(prefix);
                if let Some(standard) = standard_word {
                    found.retain(|word| word.end <= standard.start || word.start >= standard.end);
                    found.push(standard);
                    found.sort_by_key(|word| word.start);
                }
            }
            words.append(&mut found);
        }
        Self {
            parts,
            words,
            standard_word,
        }
    }

    /// The words that may be the one which gives the file its role.
    pub fn candidate_words(&self) -> &[RoleWord] {
        match self.standard_word {
            Some(_) => self.standard_word.as_slice(),
            None => &self.words,
        }
    }

    /// The word that gives a file its role if no partner says otherwise.
    pub fn likely_word(&self) -> Option<RoleWord> {
        let candidates = self.candidate_words();
        let last_strong = candidates.iter().rfind(|word| !word.is_weak);
        last_strong.or(candidates.last()).copied()
    }

    pub fn text_of(&self, word: RoleWord) -> &str {
        &self.parts[word.part][word.start..word.end]
    }

    /// Whether the word is the whole name of a folder.
    pub fn is_folder(&self, word: RoleWord) -> bool {
        word.part + 1 < self.parts.len() && self.text_of(word) == self.parts[word.part]
    }

    /// The path without some of its words. A folder of which nothing is left goes too.
    pub fn without(&self, is_removed: impl Fn(RoleWord) -> bool) -> String {
        let mut parts = self.parts.clone();
        for &word in self.words.iter().rev().filter(|word| is_removed(**word)) {
            parts[word.part] = cut_out(&parts[word.part], word);
        }
        let name = parts.pop().expect("a path has a last part");
        parts.retain(|folder| !folder.is_empty());
        parts.push(name);
        parts.join("/")
    }
}

/// The role that a folder's whole name gives to its files.
pub fn role_of_word(word: &str) -> Option<FileRole> {
    let is_among = |words: &[&str]| words.iter().any(|known| word.eq_ignore_ascii_case(known));
    if is_among(&INPUT_WORDS) {
        Some(FileRole::Input)
    } else if is_among(&EXPECTED_WORDS) {
        Some(FileRole::Expected)
    } else {
        None
    }
}

/// Whatever is in a folder of this name is meant for a case. Others, such as `out`, have more uses.
pub fn is_plain_folder_name(name: &str) -> bool {
    name.eq_ignore_ascii_case("input") || name.eq_ignore_ascii_case("output")
}

/// The role of a file whose name has a standard form.
pub fn standard_role(file_name: &str) -> Option<FileRole> {
    if file_name.is_empty() {
        return None;
    }
    Some(
        WordedPath::new(Path::new(file_name), "")
            .standard_word?
            .role,
    )
}

/// Whether `text` starts with `name`, in any letter case, and a new word or number follows.
pub fn starts_with_name(text: &str, name: &str) -> bool {
    let Some((start, rest)) = text.split_at_checked(name.len()) else {
        return false;
    };
    !name.is_empty() && start.to_lowercase() == name && ends_a_name(start, rest)
}

/// `a1` is named after `a`, but `ab` is not, and nor is `12` after `1`.
pub fn ends_a_name(start: &str, rest: &str) -> bool {
    let goes_on = |next: char| {
        next.is_alphabetic() || (next.is_numeric() && start.ends_with(char::is_numeric))
    };
    !rest.starts_with(goes_on)
}

/// The start and end of each run of letters. `sampleInput1` has two.
fn letter_runs(text: &str) -> Vec<(usize, usize)> {
    let mut runs: Vec<(usize, usize)> = Vec::new();
    let mut previous = ' ';
    for (offset, character) in text.char_indices() {
        let end = offset + character.len_utf8();
        let goes_on =
            previous.is_alphabetic() && !(character.is_uppercase() && previous.is_lowercase());
        match runs.last_mut() {
            _ if !character.is_alphabetic() => {}
            Some(run) if goes_on => run.1 = end,
            _ => runs.push((offset, end)),
        }
        previous = character;
    }
    runs
}

fn word_in(text: &str, part: usize, (start, end): (usize, usize)) -> Option<RoleWord> {
    let run = text[start..end].to_ascii_lowercase();
    let is_extension = end == text.len() && text[..start].ends_with('.');
    if role_of_word(&run).is_some() || (run == POLYGON_EXTENSION && is_extension) {
        return Some(word_at(text, part, start, end));
    }
    LONG_WORDS.iter().find_map(|long| {
        if run.starts_with(long) {
            Some(word_at(text, part, start, start + long.len()))
        } else {
            run.ends_with(long)
                .then(|| word_at(text, part, end - long.len(), end))
        }
    })
}

fn word_at(text: &str, part: usize, start: usize, end: usize) -> RoleWord {
    let word = &text[start..end];
    RoleWord {
        // The only word that is not in the lists is Polygon's.
        role: role_of_word(word).unwrap_or(FileRole::Expected),
        is_weak: WEAK_WORDS
            .iter()
            .any(|weak| word.eq_ignore_ascii_case(weak)),
        part,
        start,
        end,
    }
}

fn standard_extension(name: &str, part: usize) -> Option<RoleWord> {
    let (stem, extension) = name.rsplit_once('.')?;
    let is_standard = STANDARD_EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known));
    is_standard.then(|| word_at(name, part, stem.len() + 1, name.len()))
}

fn standard_prefix(name: &str, part: usize) -> Option<RoleWord> {
    let lowercase = name.to_ascii_lowercase();
    let prefix = STANDARD_PREFIXES
        .iter()
        .find(|prefix| lowercase.starts_with(*prefix))?;
    Some(word_at(name, part, 0, prefix.len()))
}

/// Takes out a word and the separator that went with it: `sum.in.1a` becomes `sum.1a`.
fn cut_out(text: &str, word: RoleWord) -> String {
    // Cutting out a later word may have taken a separator, but never a letter of this one.
    let (before, after) = (&text[..word.start], &text[word.end..]);
    if before.is_empty() {
        return after.trim_start_matches(SEPARATORS).into();
    }
    match before.strip_suffix(SEPARATORS) {
        Some(shorter) if after.is_empty() || after.starts_with(SEPARATORS) => {
            [shorter, after].concat()
        }
        _ => [before, after].concat(),
    }
}
