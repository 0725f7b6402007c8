//! Looking for the test that a suite lacks: `stress` and `mutate`.
//!
//! Both look for a *counterexample*, which is a valid input on which a program fails. From one
//! seed, the counterexample is the same at any number of jobs.
//!
//! | Module | Job |
//! |---|---|
//! | `searcher` | The problem's programs, and trying one input with them |
//! | `search`, `budget` | Trying inputs until one fails, or it is time to give up |
//! | `inputs`, `own_inputs`, `aims`, `derive` | Where those come from: the generator, and changes to the problem's cases |
//! | `shrink`, `edits` | Making a counterexample small |
//! | `saving` | Keeping it as a case |

mod aims;
mod budget;
mod derive;
mod edits;
mod inputs;
pub mod mutate;
mod own_inputs;
mod saving;
mod search;
mod searcher;
mod shrink;
pub mod stress;

pub use budget::{ArgsTemplate, Budget, MAX_SIZE};
pub use searcher::SearchOptions;
