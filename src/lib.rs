//! A grader in the style of an online judge.
//!
//! A command starts in `cli`. `docs/architecture.md` follows one case from there through the other
//! modules. The library exists only for the `judge` binary, and is not meant for other crates.

mod assess;
mod build;
mod class;
mod cli;
mod compare;
mod engine;
mod exec;
mod files;
mod load;
mod model;
#[cfg(test)]
mod proptest_config;
mod report;
mod text;
mod workflow;

pub use cli::main;
pub use exec::serve_if_launcher;
