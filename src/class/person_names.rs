//! Compares people's names, which every system writes in its own way.

use crate::text::folded;
use unicode_normalization::UnicodeNormalization;

/// The folded name, starting from each of its words. So `Ann Mary Lee` gives `leeannmary` too,
/// which is how Canvas writes it.
pub fn orders_of_name(name: &str) -> Vec<String> {
    let words = words(name);
    let from_word = |first| [&words[first..], &words[..first]].concat().concat();
    (0..words.len()).map(from_word).collect()
}

/// `other` may be written without spaces.
pub fn share_a_word(name: &str, other: &str) -> bool {
    let other = folded(other);
    words(name).iter().any(|word| other.contains(word))
}

/// Like [`share_a_word`], but an initial does not count.
pub fn resembles(name: &str, other: &str) -> bool {
    let other = folded(other);
    let is_initial = |word: &String| word.len() == 1;
    words(name)
        .iter()
        .any(|word| !is_initial(word) && other.contains(word))
}

/// Two names with the same key look alike, or would be one file on some systems.
pub fn appearance(name: &str) -> String {
    let composed = name.nfkc().collect::<String>().to_lowercase();
    let words: Vec<_> = composed.split_whitespace().collect();
    // A page of feedback has `_` in place of `/`.
    words.join(" ").replace('/', "_")
}

fn words(name: &str) -> Vec<String> {
    let words = name.split([' ', ',']).map(folded);
    words.filter(|word| !word.is_empty()).collect()
}
