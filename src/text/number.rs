//! Reading a number from text that may well be something else.

use std::str::FromStr;

/// The number that `word` spells, or `None` if it spells none.
///
/// Use this where "not a number" is an ordinary answer. Where it is a user's mistake, the caller
/// reports it in its own words, which say more than the parser's error would.
pub fn parse_number<T: FromStr>(word: impl AsRef<[u8]>) -> Option<T> {
    if let Ok(text) = str::from_utf8(word.as_ref())
        && let Ok(number) = text.parse()
    {
        return Some(number);
    }
    None
}
