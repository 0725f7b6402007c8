//! Decides whether an output is right: the built-in comparisons and the checkers' protocols.

mod diff;
mod mismatch;
mod number;
pub mod protocol;

pub use diff::{diff, hint};
pub use mismatch::first_mismatch;
pub use number::parse_float;
