//! Makes two spellings of a name or a heading equal.

use unicode_normalization::UnicodeNormalization;

/// In lower case, without accents, spaces and punctuation.
pub fn folded(name: &str) -> String {
    let is_accent = |character: &char| ('\u{300}'..='\u{36f}').contains(character);
    let is_kept = |character: &char| {
        character.is_alphanumeric() || unicode_normalization::char::is_combining_mark(*character)
    };
    let letters = name.nfkd().filter(|c| is_kept(c) && !is_accent(c));
    letters.flat_map(char::to_lowercase).collect()
}
