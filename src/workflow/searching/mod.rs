//! Looking for the test that a suite lacks: `stress` and `mutate`.

mod edits;
pub mod mutate;
pub mod search;
pub mod stress;
