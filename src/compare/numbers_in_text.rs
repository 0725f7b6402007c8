//! Finds the numbers in a text, for `Layout::Numbers`.
//!
//! Every run of digits is in a number. A number takes in a sign before it, a decimal point, and an
//! exponent, as in `-1.5e3`.

/// Each is a slice of `text`.
pub fn numbers_in(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut searched = 0;
    std::iter::from_fn(move || {
        let first_digit = searched + text[searched..].iter().position(u8::is_ascii_digit)?;
        let start = start_of_number(text, first_digit).max(searched);
        searched = start + length_of_number(&text[start..]);
        Some(&text[start..searched])
    })
}

fn start_of_number(text: &[u8], first_digit: usize) -> usize {
    let mut start = first_digit;
    // The points in `No.5`, `1.2.3` and `wait...5` are not decimal points.
    match text[..start] {
        [.., before, b'.'] if before.is_ascii_alphanumeric() || before == b'.' => {}
        [.., b'.'] => start -= 1,
        _ => {}
    }
    // The dash in `3-5` is not a sign.
    match text[..start] {
        [.., before, b'-' | b'+'] if before.is_ascii_digit() => {}
        [.., b'-' | b'+'] => start -= 1,
        _ => {}
    }
    start
}

/// `text` starts with a number.
fn length_of_number(text: &[u8]) -> usize {
    let after_digits = |from: usize| {
        let digits = text[from..].iter().take_while(|byte| byte.is_ascii_digit());
        from + digits.count()
    };
    let mut end = after_digits(usize::from(matches!(text[0], b'-' | b'+')));
    if let [b'.', b'0'..=b'9', ..] = text[end..] {
        end = after_digits(end + 1);
    }
    match text[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => after_digits(end + 1),
        [b'e' | b'E', b'-' | b'+', b'0'..=b'9', ..] => after_digits(end + 2),
        _ => end,
    }
}
