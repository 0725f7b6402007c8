//! Makes two spellings of a name or a heading equal.

use unicode_normalization::UnicodeNormalization;

/// Unicode does not split these into a letter and an accent.
const PLAIN_SPELLINGS: [(char, &str); 9] = [
    ('ø', "o"),
    ('ł', "l"),
    ('đ', "d"),
    ('ð', "d"),
    ('ı', "i"),
    ('ß', "ss"),
    ('æ', "ae"),
    ('œ', "oe"),
    ('þ', "th"),
];

/// In lower case, without accents, spaces and punctuation.
pub fn folded(name: &str) -> String {
    let is_accent = |character: &char| ('\u{300}'..='\u{36f}').contains(character);
    let is_kept = |character: &char| {
        character.is_alphanumeric() || unicode_normalization::char::is_combining_mark(*character)
    };
    let letters = name.nfkd().filter(|c| is_kept(c) && !is_accent(c));
    let mut folded: String = letters.flat_map(char::to_lowercase).collect();
    for (letter, spelling) in PLAIN_SPELLINGS {
        if folded.contains(letter) {
            folded = folded.replace(letter, spelling);
        }
    }
    folded
}
