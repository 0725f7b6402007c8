//! What `judge stress` shows after the failure: how far the input shrank, and how to repeat the
//! search.

use crate::report::document::Stress;
use crate::report::style::{BOLD, CYAN, paint};
use crate::text::size;

pub fn render(stress: &Stress) -> String {
    let mut text = String::new();
    if let Some(found_bytes) = stress.found_bytes
        && let Some(shrunk_bytes) = stress.shrunk_bytes
        && shrunk_bytes < found_bytes
    {
        text += &format!(
            "{}  from {} to {}\n",
            paint(BOLD, "shrunk"),
            size(found_bytes as u64),
            size(shrunk_bytes as u64)
        );
    }
    let command = paint(CYAN, &stress.repeat);
    text + &format!("{}  {command}\n", paint(BOLD, "repeat"))
}
