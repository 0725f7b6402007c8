//! Renders a report, in each format. Reads only the model, computes no score and does no I/O.

pub mod csv;
mod describe;
pub mod document;
mod failure;
pub mod github;
pub mod gradescope;
pub mod html;
pub mod junit;
pub mod listing;
pub mod markdown;
mod matrix;
mod ranking;
pub mod rerun;
mod scoreboard;
mod search;
pub mod style;
mod table;
pub mod terminal;
mod time_advice;
pub mod wording;

pub use describe::ResultHeading;
pub use failure::diff_text;
