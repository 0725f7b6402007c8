//! Renders a report, in each format. Reads only the model, computes no score and does no I/O.

pub mod csv;
mod failure;
pub mod github;
pub mod gradescope;
pub mod html;
pub mod junit;
pub mod listing;
pub mod markdown;
mod matrix;
mod scoreboard;
mod search;
pub mod style;
mod table;
pub mod terminal;
mod wording;

pub use failure::diff_text;
