//! Finds the numbers in a text, for `Layout::Numbers`.
//!
//! Every run of digits is in a number. A number takes in a sign before it, a decimal point, and an
//! exponent, as in `-1.5e3`. A currency symbol may stand between the sign and the digits.

const MINUS_SIGNS: [&str; 2] = ["-", "\u{2212}"];
const CURRENCY_SYMBOLS: [&str; 4] = ["$", "€", "£", "¥"];

/// Each is a slice of `text`.
pub fn numbers_in(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut searched = 0;
    std::iter::from_fn(move || {
        let first_digit = searched + text[searched..].iter().position(u8::is_ascii_digit)?;
        let unsigned = start_of_digits(text, first_digit).max(searched);
        let start = start_of_sign(text, unsigned).max(searched);
        searched = unsigned + length_of_number(&text[unsigned..]);
        Some(&text[start..searched])
    })
}

/// One of the numbers, with an ASCII sign and no currency symbol.
pub fn plain_spelling(number: &[u8]) -> Vec<u8> {
    let start = number
        .iter()
        .position(|byte| byte.is_ascii_digit() || *byte == b'.')
        .unwrap_or(0);
    let sign: &[u8] = if start > 0 { b"-" } else { b"" };
    [sign, &number[start..]].concat()
}

/// The points in `No.5`, `1.2.3` and `wait...5` are not decimal points.
fn start_of_digits(text: &[u8], first_digit: usize) -> usize {
    match text[..first_digit] {
        [.., before, b'.'] if before.is_ascii_alphanumeric() || before == b'.' => first_digit,
        [.., b'.'] => first_digit - 1,
        _ => first_digit,
    }
}

/// The dash in `3-5` is not a sign. A plus changes no value, so it is left out.
fn start_of_sign(text: &[u8], unsigned: usize) -> usize {
    let before = &text[..unsigned];
    let before = without_any_suffix(before, &CURRENCY_SYMBOLS).unwrap_or(before);
    match without_any_suffix(before, &MINUS_SIGNS) {
        Some(rest) if !rest.last().is_some_and(u8::is_ascii_digit) => rest.len(),
        _ => unsigned,
    }
}

fn without_any_suffix<'a>(text: &'a [u8], suffixes: &[&str]) -> Option<&'a [u8]> {
    suffixes
        .iter()
        .find_map(|suffix| text.strip_suffix(suffix.as_bytes()))
}

/// `text` starts with a number that has no sign.
fn length_of_number(text: &[u8]) -> usize {
    let after_digits = |from: usize| {
        let digits = text[from..].iter().take_while(|byte| byte.is_ascii_digit());
        from + digits.count()
    };
    let mut end = after_digits(0);
    if let [b'.', b'0'..=b'9', ..] = text[end..] {
        end = after_digits(end + 1);
    }
    match text[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => after_digits(end + 1),
        [b'e' | b'E', b'-' | b'+', b'0'..=b'9', ..] => after_digits(end + 2),
        _ => end,
    }
}
