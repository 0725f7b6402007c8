//! What each command does, in terms of the engine. Nothing here prints.

pub mod author;
pub mod doctor;
mod plan;
pub mod run;
pub mod scaffold;
mod validate;

pub use plan::Context;
