//! The built-in comparison of an output with its expected file, and the diff that explains it.
//!
//! Everything here is pure, and works on bytes.

mod diff;
mod first_difference;
mod hint;
mod line_text;
mod matching;
mod mismatch;
mod number;
mod numbers_in_text;
mod pattern;
#[cfg(test)]
mod pattern_properties;
#[cfg(test)]
mod properties;
mod white_space;

pub use diff::diff;
pub use hint::hint;
pub use matching::first_mismatch;
pub use number::parse_float;
