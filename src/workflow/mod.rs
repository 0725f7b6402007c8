//! What each command does, in terms of the engine. Nothing here prints.

mod audit;
pub mod author;
pub mod casebook;
pub mod class;
pub mod doctor;
mod fingerprint;
pub mod generate;
pub mod grade;
pub mod hunt;
pub mod mutate;
mod oracle;
mod plan;
pub mod run;
pub mod scaffold;
pub mod shard;
pub mod slurm;
pub mod stress;
mod timing;
mod validate;
pub mod verify;
pub mod watch;

pub use plan::Context;
