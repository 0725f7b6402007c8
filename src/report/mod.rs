//! Renders a report, in each format. Reads only the model, computes no score and does no I/O.

mod failure;
pub mod listing;
mod matrix;
pub mod style;
pub mod terminal;

pub use failure::diff_text;
