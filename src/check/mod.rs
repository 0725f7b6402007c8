//! Decides whether an output is right: the built-in comparisons and the checkers' protocols.

mod compare;
mod diff;
mod number;
pub mod protocol;

pub use compare::first_mismatch;
pub use diff::{diff, hint};
pub use number::parse_float;
