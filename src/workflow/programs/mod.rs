//! A problem's own programs, built and ready to be used on inputs.

mod error;
mod generator;
mod named_source;
mod reference;
mod validators;
mod writable;

pub use error::ProgramError;
pub use generator::{Generator, Generators};
pub use named_source::{named_source, program_beside, program_named};
pub use reference::{AnsweredCase, Reference};
pub use validators::Validators;
pub use writable::WritableProblem;
