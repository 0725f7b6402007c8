//! The nouns of judging. No I/O happens here.

mod expectation;
mod failure;
mod limits;
mod observation;
mod problem;
mod report;
mod scoreboard;
mod scoring;
mod search;
mod timing;
mod verdict;

pub use expectation::*;
pub use failure::*;
pub use limits::*;
pub use observation::*;
pub use problem::*;
pub use report::*;
pub use scoreboard::*;
pub use scoring::*;
pub use search::*;
pub use timing::*;
pub use verdict::*;
