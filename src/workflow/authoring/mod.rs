//! The commands that write into a problem: `init`, `new`, `add`, `bless` and `gen`.

pub mod add;
pub mod bless;
pub mod case_writer;
pub mod generate;
pub mod scaffold;
