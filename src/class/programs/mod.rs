//! Finds the programs in a student's work, and chooses those to judge for each problem.
//!
//! | Module | Job |
//! |---|---|
//! | `code`, `outline` | The files of one language, and what their syntax trees say |
//! | `driver` | The files that the problem adds |
//! | `starts`, `side_files`, `shortlist` | Where a program may begin |
//! | `assemble` | The files that each start needs |
//! | `program`, `find` | Making a `Program` of each |
//! | `candidate`, `meant`, `choice` | Which programs could be meant for a problem, and are to be judged |

mod assemble;
mod candidate;
mod choice;
mod code;
mod driver;
mod find;
mod meant;
mod outline;
mod program;
mod shortlist;
mod side_files;
mod starts;

pub use choice::{Choice, Chooser, ChosenProgram};
