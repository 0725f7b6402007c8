//! A problem's own programs, built and ready to be used on inputs.

mod error;
mod generator;
mod named_source;
mod reference;
mod validators;
mod writable;

pub use error::ProgramError;
pub use generator::Generator;
pub use named_source::named_source;
pub use reference::Reference;
pub use validators::Validators;
pub use writable::WritableProblem;
