//! Builds a Rust program that is a binary target of a Cargo package, with its dependencies.
//!
//! 1. `plan` asks Cargo which targets and local packages there are.
//! 2. `gather/cargo_files` reads the files that the target needs, as for any other program.
//! 3. `folder` copies them into a folder of the cache, in which Cargo keeps what it has compiled.
//! 4. `build` has Cargo fetch what is missing, and then compile offline in the sandbox.
//!
//! Cargo is never run outside the sandbox on a student's files. `settings` has the parts of the
//! user's own Cargo settings that the sandboxed Cargo needs.

mod build;
mod folder;
mod manifest;
mod plan;
mod settings;

pub use build::CargoBuild;
pub use plan::{CargoPlan, make_package_of, plan};

pub const MANIFEST: &str = "Cargo.toml";
pub const LOCK_FILE: &str = "Cargo.lock";
