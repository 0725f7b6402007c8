//! Finds the folders that are problems, and picks those that the command line asks for.
//!
//! - `contents` looks at one folder and reports what it holds of a problem.
//! - `scan` walks a tree of folders and decides which of them are problems.
//! - `select` matches the command line's arguments against those problems.

mod contents;
mod scan;
mod select;

pub use contents::{Nesting, holds_cases, is_nested_problem, is_program_named};
pub use scan::{ProblemFolder, is_problem_part, is_tool_folder};
pub use select::{Discovery, Selection, is_program_selector, name_matcher, select};
