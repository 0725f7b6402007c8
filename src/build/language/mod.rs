//! What `judge` knows about each programming language.
//!
//! No language but Cargo has code of its own. Each is an entry in `languages.toml`, and a workspace can
//! change those entries or add more.
//!
//! | Module | Job |
//! |---|---|
//! | `definition` | One language, as the rest of `judge` sees it |
//! | `settings` | The keys of a `[languages.NAME]` table, and what each means |
//! | `values` | The types of those keys' values, and how they are checked |
//! | `table` | All languages, from the built-in settings and the workspace's |

mod definition;
mod settings;
mod table;
mod values;

pub use definition::{CARGO, Language, PREBUILT, SCRIPTS};
pub use settings::LanguageSettings;
pub use table::{Languages, LocationQuery};
pub use values::{Grammar, Import};
