//! File-system chores that every layer shares.

mod draft;
mod optional;
mod paths;
mod read;
mod walk;

pub use draft::*;
pub use optional::*;
pub use paths::*;
pub use read::*;
pub use walk::*;
