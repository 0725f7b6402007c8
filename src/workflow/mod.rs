//! What each command does, in terms of the engine. Nothing here prints.

mod audit;
pub mod author;
pub mod class;
pub mod doctor;
mod fingerprint;
pub mod generate;
pub mod grade;
mod plan;
pub mod run;
pub mod scaffold;
pub mod shard;
pub mod slurm;
mod timing;
mod validate;
pub mod verify;

pub use plan::Context;
