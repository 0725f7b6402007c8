//! `judge grade`, which marks a class.
//!
//! | Module | Job |
//! |---|---|
//! | `grade` | The steps of the command |
//! | `submission` | One student's programs for one problem, and the result that counts |
//! | `reference` | The reference, which is judged first |
//! | `misplaced_class` | Noticing a whole class in the place of one student |

mod grade;
mod misplaced_class;
mod reference;
mod submission;

pub use grade::{GradeRequest, grade};
