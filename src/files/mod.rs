//! Lists, reads, hashes and writes files, with errors that name the file and say what to do.

mod abandoned;
mod aliases;
mod data;
mod draft;
mod hash;
mod listing;
mod named;
mod optional;
mod paths;
mod read;
mod walk;

pub use abandoned::remove_abandoned_drafts_below;
pub use aliases::Aliases;
pub use data::*;
pub use draft::*;
pub use hash::*;
pub use listing::*;
pub use named::*;
pub use optional::*;
pub use paths::*;
pub use read::*;
pub use walk::*;
