//! Turns folders and settings files into [`Problem`](crate::model::Problem)s.
//!
//! A problem's folder has one of three layouts. A *native* problem is in `judge`'s own layout. A
//! *package* is in the ICPC problem package format, and is known by its `problem.yaml`, or it
//! is Polygon's, and is known by its `problem.xml`.
//!
//! | Step | Module | Does |
//! |---|---|---|
//! | 1 | `workspace` | Finds the folder that holds the problems, and reads `judge.toml` |
//! | 2 | `discover` | Finds the folders that are problems, and picks those that are asked for |
//! | 3 | `contest` | In a folder with no reference, makes a problem of each program and its cases |
//! | 4 | `native`, `icpc` or `polygon` | Reads one problem. `pairing` has the rule for which files are a case |
//! | 5 | `links` | Finds the cases that are links to the same files |
//!
//! `problems::load` takes steps 2 to 5. A case gets its fields in `native/cases.rs`, in
//! `icpc/case.rs` or in `polygon/testset.rs`.

mod case_log;
mod contest;
mod discover;
mod errors;
mod icpc;
mod links;
mod names;
mod native;
mod pairing;
mod polygon;
mod problems;
mod purpose;
mod settings;
mod units;
mod workspace;

pub use contest::Arguments;
pub use discover::{ProblemFolder, is_program_named, is_program_selector, name_matcher};
pub use names::{
    CASE_FILES, CASE_OUTFILES, CASE_SETTINGS, is_case_name, is_other_settings_name, is_problem_file,
};
pub use pairing::expected_path;
pub use problems::{Loaded, Overrides, find, load};
pub use purpose::Purpose;
pub use settings::{CaseFileSettings, ProblemSettings, WorkspaceSettings};
pub use units::{Seconds, Size};
pub use workspace::{PROBLEMS_DIR, SETTINGS_FILE, Workspace};
