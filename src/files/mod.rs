//! File-system chores that every layer shares.

mod draft;
mod hash;
mod listing;
mod optional;
mod paths;
mod read;
mod walk;

pub use draft::*;
pub use hash::*;
pub use listing::*;
pub use optional::*;
pub use paths::*;
pub use read::*;
pub use walk::*;
