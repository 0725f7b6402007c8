//! Reads a class: who the students are, and which of their files are programs.
//!
//! ```text
//! zip or folder ─download─▶ HandIn ─students─▶ Student ─work─▶ Work ─programs─▶ Choice
//!                                      ▲
//!                          CSV ─roster─┘
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `download` | Opens what the teacher names, and finds one *hand-in* for each person in it |
//! | `roster` | Reads the class list, matches hand-ins to it, and fills in its marks |
//! | `students` | One student for each person in either, under a name of their own |
//! | `work` | A hand-in's files, with zips opened and without what tools generated |
//! | `programs` | The programs among those files, and which could be meant for a problem |
//! | `archive`, `scratch` | Reading zips, and the temporary folder that they are unpacked in |
//! | `file_kinds`, `problem_names` | What a file's name says about it |
//! | `person_names` | Compares the names of people |

mod archive;
mod download;
mod file_kinds;
mod person_names;
mod problem_names;
mod programs;
mod roster;
mod scratch;
mod students;
mod work;

pub use download::Download;
pub use file_kinds::is_zip;
pub use problem_names::ProblemNames;
pub use programs::{Choice, Chooser, ChosenProgram};
pub use roster::{Gradebook, Mark, Roster};
pub use scratch::Scratch;
pub use students::{Student, list_students};

use crate::build::Languages;

/// What every step of reading a class needs.
#[derive(Clone, Copy)]
pub struct ClassContext<'a> {
    pub languages: &'a Languages,
    pub problem_names: &'a ProblemNames,
    pub scratch: &'a Scratch,
}
