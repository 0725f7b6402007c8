//! The parts of a report that several formats show, each worked out once.

pub mod class_tables;
pub mod compiler_error;
pub mod diff;
pub mod failure;
pub mod failure_summary;
pub mod group;
pub mod headline;
pub mod overview;
pub mod scoreboard;
pub mod table;
pub mod time_advice;
pub mod totals;
