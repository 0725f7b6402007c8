//! The nouns of judging. No I/O happens here.

mod authoring;
mod case;
mod comparison;
mod expectation;
mod failure;
mod limits;
mod load_note;
mod observation;
mod problem;
mod report;
mod scoreboard;
mod scoring;
mod search;
mod source;
mod timing;
mod verdict;

pub use authoring::*;
pub use case::*;
pub use comparison::*;
pub use expectation::*;
pub use failure::*;
pub use limits::*;
pub use load_note::*;
pub use observation::*;
pub use problem::*;
pub use report::*;
pub use scoreboard::*;
pub use scoring::*;
pub use search::*;
pub use source::*;
pub use timing::*;
pub use verdict::*;
