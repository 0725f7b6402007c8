//! File-system chores that every layer shares.

mod draft;
mod paths;
mod read;
mod walk;

pub use draft::*;
pub use paths::*;
pub use read::*;
pub use walk::*;
