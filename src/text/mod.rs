//! Handles users' text, which may be any bytes.
//!
//! On the way in, [`clean`] removes what an editor may have added. On the way out, [`visible`]
//! spells out characters that cannot be seen, and [`excerpt`] cuts a text to a few lines. The rest
//! reads and formats numbers.

pub mod authorship;
mod clean;
pub mod excerpt;
mod fold;
mod number;
mod points;
mod visible;
mod words;

pub use clean::{CleanReader, buffer_size_for, clean};
pub use fold::folded;
pub use number::parse_number;
pub use points::{format_points, format_score, format_score_of};
pub use visible::{visible, visible_prose};
pub use words::{count, duration, millis, shell_word, short_list, size};
