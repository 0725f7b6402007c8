//! Compares two words as numbers, allowing for a tolerance.

use crate::model::Tolerance;
use crate::text::parse_number;

/// Whether both words are numbers, and `output` is close enough to `expected`.
pub fn within(tolerance: Tolerance, expected: &[u8], output: &[u8]) -> bool {
    if tolerance.exact_integers
        && let (Some(expected), Some(output)) = (Integer::parse(expected), Integer::parse(output))
    {
        return expected == output;
    }
    let (Some(expected), Some(output)) = (parse_float(expected), parse_float(output)) else {
        return false;
    };
    let allowed_error = tolerance.absolute.max(tolerance.relative * expected.abs());
    // As decimals, 0.100001 is within 1e-6 of 0.1, but the nearest floats are slightly further
    // apart. So the error of parsing is allowed too. It is capped, so that it cannot outweigh a
    // very small tolerance.
    let parsing_error = f64::EPSILON * expected.abs().max(output.abs());
    (expected - output).abs() <= allowed_error + parsing_error.min(allowed_error / 2.0)
}

/// Reads a finite decimal such as `-1.5e3`, `+.5` or `5.`, but not `inf`, `nan` or hexadecimal.
pub fn parse_float(word: &[u8]) -> Option<f64> {
    // Besides decimals, Rust's parser accepts only the words for infinity and NaN.
    parse_number(word).filter(|number: &f64| number.is_finite())
}

/// An integer kept as text, so that integers of any length can be compared exactly.
#[derive(PartialEq)]
struct Integer<'a> {
    /// False for zero, so that `-0` equals `0`.
    is_negative: bool,
    /// Without leading zeros. Zero has no digits.
    digits: &'a [u8],
}

impl<'a> Integer<'a> {
    fn parse(word: &'a [u8]) -> Option<Self> {
        let unsigned = match word {
            [b'-' | b'+', rest @ ..] => rest,
            _ => word,
        };
        if unsigned.is_empty() || !unsigned.iter().all(u8::is_ascii_digit) {
            return None;
        }
        let leading_zeros = unsigned.iter().take_while(|&&digit| digit == b'0').count();
        let digits = &unsigned[leading_zeros..];
        Some(Self {
            is_negative: word[0] == b'-' && !digits.is_empty(),
            digits,
        })
    }
}
