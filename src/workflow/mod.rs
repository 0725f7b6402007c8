//! What each command does, in terms of the engine. Nothing here prints.

mod audit;
pub mod author;
pub mod doctor;
pub mod generate;
mod plan;
pub mod run;
pub mod scaffold;
mod timing;
mod validate;
pub mod verify;

pub use plan::Context;
