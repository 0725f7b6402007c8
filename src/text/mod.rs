//! Users' bytes, on the way in (`clean`) and on the way to a person (`visible`, `excerpt`).

mod clean;
pub mod excerpt;
mod number;
mod points;
mod visible;
mod words;

pub use clean::{clean, copy_clean};
pub use number::parse_number;
pub use points::{format_points, format_score, format_score_of};
pub use visible::{visible, visible_prose};
pub use words::{count, duration, millis, shell_word, size};
