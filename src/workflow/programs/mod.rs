//! A problem's own programs, built and ready to use.

pub mod reference;
pub mod validators;
