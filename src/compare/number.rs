//! Compares two words as numbers.

use crate::model::Tolerance;
use crate::text::parse_number;

/// A finite decimal such as `-1.5e3`, `+.5` or `5.`; never `inf`, `nan` or hexadecimal.
pub fn parse_float(word: &[u8]) -> Option<f64> {
    // Beyond such decimals Rust reads only the words for infinity and NaN, which are not finite.
    parse_number(word).filter(|number: &f64| number.is_finite())
}

/// Whether it is negative, and its digits without leading zeros: exact at any length.
fn integer(word: &[u8]) -> Option<(bool, &[u8])> {
    let digits = word
        .strip_prefix(b"-")
        .or(word.strip_prefix(b"+"))
        .unwrap_or(word);
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let significant = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
    Some((word[0] == b'-' && !significant.is_empty(), significant))
}

pub fn within(tolerance: Tolerance, expected: &[u8], output: &[u8]) -> bool {
    if tolerance.exact_integers
        && let (Some(expected), Some(output)) = (integer(expected), integer(output))
    {
        return expected == output;
    }
    let (Some(expected), Some(output)) = (parse_float(expected), parse_float(output)) else {
        return false;
    };
    let allowed = tolerance.absolute.max(tolerance.relative * expected.abs());
    // 0.100001 is within 1e-6 of 0.1, though the nearest floats are a hair further apart.
    let rounding = (f64::EPSILON * expected.abs().max(output.abs())).min(allowed / 2.0);
    (expected - output).abs() <= allowed + rounding
}
