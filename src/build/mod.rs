//! Turns a `Source` into a `Program` that can be run.
//!
//! A build has three steps. [`Builder::recipe`] reads the source's files and finds its language's
//! *toolchain*, the compiler or interpreter on this machine; together they are a [`Recipe`]. The
//! recipe's hash is then looked up in the cache. Only if it is not there does the compiler run, on
//! copies of the files and in the sandbox.
//!
//! | Module | Job |
//! |---|---|
//! | `builder` | The steps of a build |
//! | `language` | The commands and other settings of each language |
//! | `gather`, `sources` | Finding a program's files, and holding them in memory |
//! | `toolchain`, `tool`, `visibility` | Finding the tools, and what the sandbox lets them read |
//! | `toolchain_check` | Telling a toolchain that does not work from a wrong program |
//! | `cargo` | Rust packages, with their dependencies |
//! | `cache`, `remembered` | Keeping finished builds, and tools' answers |
//! | `slot`, `manifest` | Passing over a kept build that is damaged or out of date |
//! | `header_lists`, `file_state` | Which headers a compiler read, and whether they changed |
//! | `compile`, `syntax` | Running the compiler, after adding a driver if one is needed |
//! | `program`, `main_class` | How to start what was built |

mod builder;
mod cache;
mod cargo;
mod compile;
mod environment;
mod error;
mod file_state;
mod gather;
mod header_lists;
mod language;
mod main_class;
mod manifest;
mod precompiled;
mod program;
mod recipe;
mod remembered;
mod slot;
mod sources;
mod syntax;
mod tool;
mod toolchain;
mod toolchain_check;
mod visibility;

pub use builder::{Builder, TemporaryBuild};
pub use cache::Cache;
pub use environment::BuildEnvironment;
pub use error::BuildError;
pub use file_state::FileState;
pub use gather::{IncludedFiles, MAX_SOURCE_BYTES, Role, SOLUTION_STEM};
pub use language::{Grammar, Language, LanguageSettings, Languages};
pub use precompiled::Precompiled;
pub use recipe::Recipe;
