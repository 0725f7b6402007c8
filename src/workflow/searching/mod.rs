//! Looking for the test that a suite lacks: `stress` and `mutate`.
//!
//! Both look for a *counterexample*, which is a valid input on which a program fails. `search`
//! finds one among generated inputs, and `shrink` makes it small with the help of `edits`. From one
//! seed, the counterexample is the same at any number of jobs.

mod budget;
mod edits;
pub mod mutate;
mod search;
mod shrink;
pub mod stress;

pub use budget::{Budget, MAX_SIZE};
