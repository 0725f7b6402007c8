//! Writes files and JSON.

use crate::cli::console;
use crate::files::{Draft, Existing};
use anyhow::Result;
use serde::Serialize;
use std::io::Write;
use std::path::Path;

/// Replaces the file only once `fill` has written all of the new content.
pub fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    Draft::new(path, fill)?.publish(Existing::Replace)
}

pub fn write_json(value: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    Ok(writeln!(out)?)
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    console::print_data(|out| {
        if console::is_github_actions() {
            // The runner takes `##[` as the start of a command. With the bracket written as an
            // escape, the JSON still has the same value.
            let json = serde_json::to_string_pretty(value)?;
            return writeln!(out, "{}", json.replace("##[", "##\\u005b"));
        }
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}
