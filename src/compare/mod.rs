//! The built-in comparison of an output with its expected file, and the diff that explains it.
//!
//! `stream` and `viewport` read the two texts part by part. All else is pure, and works on bytes.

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
mod stream;
#[cfg(test)]
mod stream_properties;
mod viewport;
mod white_space;

pub use hint::hint;
pub use number::parse_float;
pub use stream::{difference, matches};
