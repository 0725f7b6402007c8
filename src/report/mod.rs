//! Puts results into words, and renders them in each format. Nothing here judges a solution, and
//! the caller decides where the text goes.
//!
//! A result takes three steps:
//!
//! 1. A command ends with typed results from `model`, which hold no sentences.
//! 2. `describe` turns them into a [`document::Report`]. It takes each sentence from [`wording`].
//!    The commands that judge a solution again come from [`rerun`].
//! 3. A format renders that `Report`, and reads nothing else. The JSON report is the `Report`
//!    itself, which is why `judge merge` can render a saved one in any format.
//!
//! | Format | Is for |
//! |---|---|
//! | [`terminal`] | Standard output, with one file for each command's view |
//! | [`html`] | `--report FILE.html`, and the pages of `--feedback` |
//! | [`markdown`] | `--report FILE.md`, and the job summary of GitHub Actions |
//! | [`junit`] | `--report FILE.xml` |
//! | [`csv`] | `--report FILE.csv` |
//! | [`gradescope`] | `--gradescope FILE` |
//! | [`github`] | The annotations of GitHub Actions |
//!
//! No format imports another. What several of them show is in `common`, and colours and columns
//! are in [`style`]. A format never searches a sentence to learn a fact: if it needs one, give the
//! `Report` a field for it.
//!
//! A command that judges nothing has no `Report`. Its view, such as [`listing`], reads `model`.

mod common;
pub mod csv;
mod describe;
pub mod document;
mod for_student;
pub mod github;
pub mod gradescope;
pub mod html;
pub mod junit;
pub mod listing;
pub mod machine;
pub mod markdown;
pub mod rerun;
pub mod style;
pub mod terminal;
pub mod tried;
pub mod unfinished;
pub mod wording;
pub mod written_files;

pub use common::diff::diff_text;
pub use describe::ResultHeading;
