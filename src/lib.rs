//! A grader in the style of an online judge. `docs/architecture.md` has the map.

mod assess;
mod build;
mod cli;
mod compare;
mod engine;
mod exec;
mod files;
mod load;
mod model;
#[cfg(test)]
mod properties;
mod report;
mod text;
mod workflow;

pub use cli::main;
pub use exec::serve_if_launcher;
