//! Compares two words as numbers, allowing for a tolerance.

use crate::model::Tolerance;
use crate::text::parse_number;
use bstr::ByteSlice;

/// Whether both words are numbers, and `output` is close enough to `expected`.
pub fn within(tolerance: Tolerance, expected: &[u8], output: &[u8]) -> bool {
    if tolerance.exact_integers
        && !expected.contains(&b'.')
        && !output.contains(&b'.')
        && let (Some(expected), Some(output)) = (Decimal::parse(expected), Decimal::parse(output))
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

/// Whether two numbers have the same value, as `3` and `3.00` do.
pub fn equal(expected: &[u8], output: &[u8]) -> bool {
    match (Decimal::parse(expected), Decimal::parse(output)) {
        (Some(expected), Some(output)) => expected == output,
        // One of them has an exponent.
        _ => parse_float(expected).is_some_and(|value| parse_float(output) == Some(value)),
    }
}

/// Reads a finite decimal such as `-1.5e3`, `+.5` or `5.`, but not `inf`, `nan` or hexadecimal.
pub fn parse_float(word: &[u8]) -> Option<f64> {
    // Besides decimals, Rust's parser accepts only the words for infinity and NaN.
    parse_number(word).filter(|number: &f64| number.is_finite())
}

/// A number without an exponent. It is kept as text, so that any length can be compared exactly.
#[derive(PartialEq)]
struct Decimal<'a> {
    /// False for zero, so that `-0` equals `0`.
    is_negative: bool,
    /// Without leading zeros.
    whole: &'a [u8],
    /// Without trailing zeros.
    fraction: &'a [u8],
}

impl<'a> Decimal<'a> {
    fn parse(word: &'a [u8]) -> Option<Self> {
        let unsigned = match word {
            [b'-' | b'+', rest @ ..] => rest,
            _ => word,
        };
        let (whole, fraction) = unsigned.split_once_str(".").unwrap_or((unsigned, b""));
        let mut digits = whole.iter().chain(fraction).peekable();
        if digits.peek().is_none() || !digits.all(u8::is_ascii_digit) {
            return None;
        }
        let whole = whole.trim_start_with(|digit| digit == '0');
        let fraction = fraction.trim_end_with(|digit| digit == '0');
        let is_zero = whole.is_empty() && fraction.is_empty();
        Some(Self {
            is_negative: word[0] == b'-' && !is_zero,
            whole,
            fraction,
        })
    }
}
