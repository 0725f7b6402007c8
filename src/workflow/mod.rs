//! What each command does. Nothing here prints, or reads the command line.
//!
//! | Folder | Commands |
//! |---|---|
//! | `running` | `run`, `run --watch`, `try`, `doctor` |
//! | `authoring` | `init`, `new`, `add`, `bless`, `gen` |
//! | `verifying` | `check` |
//! | `grading` | `grade` |
//! | `searching` | `stress`, `mutate` |
//! | `cluster` | `--shard`, `--slurm`, `merge` |
//!
//! The rest is shared by them. [`Context`] is what a command starts from, `planning` gets
//! solutions ready for the engine, and `programs` runs a problem's own programs.

pub mod authoring;
pub mod cluster;
mod context;
pub mod grading;
mod omitted_files;
mod planning;
pub mod programs;
pub mod running;
pub mod searching;
pub mod verifying;

pub use context::Context;
pub use omitted_files::make_omitted_files;
