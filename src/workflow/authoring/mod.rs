//! The commands that write into a problem: `init`, `new`, `add`, `bless` and `gen`.

pub mod add;
pub mod bless;
mod case_paths;
pub mod case_writer;
pub mod generate;
mod pending;
pub mod scaffold;
mod shared_files;
