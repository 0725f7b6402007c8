//! The English for every typed result. The `Display` of each type in `model` is implemented here.
//!
//! Sentences start in lower case and have no full stop, so that they can follow a label.

mod building;
mod class;
mod evidence;
mod faults;
mod loading;
mod notices;
mod running;
mod scoring;
mod verdict;

pub use building::unavailable_language;
pub use running::shortcoming;
