//! Turns a `Source` into a `Program` that can be run.
//!
//! A build has three steps. [`Builder::recipe`] reads the source's files and finds its language's
//! *toolchain*, the compiler or interpreter on this machine; together they are a [`Recipe`]. The
//! recipe's hash is then looked up in the cache. Only if it is not there does the compiler run, on
//! copies of the files and in the sandbox.

mod builder;
mod cache;
mod compile;
mod environment;
mod error;
mod imports;
mod language;
mod main_class;
mod program;
mod recipe;
mod sources;
mod syntax;
mod toolchain;
mod visibility;

pub use builder::{Builder, TemporaryBuild};
pub use cache::Cache;
pub use environment::BuildEnvironment;
pub use error::BuildError;
pub use language::{Grammar, Language, LanguageSettings, Languages};
pub use recipe::Recipe;
pub use sources::Role;
