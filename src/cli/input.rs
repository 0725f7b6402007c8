//! Reads an input that the user names, or types or pipes in.

use super::console;
use crate::files::{self, MAX_DATA_BYTES};
use crate::text::size;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

/// In place of a file's name, this stands for standard input.
pub const STDIN: &str = "-";

/// The path need not be a regular file. It may be a pipe, such as the shell's `<(generator)`.
pub fn read_data(path: &Path) -> Result<Vec<u8>> {
    let source: Box<dyn Read> = if path == STDIN {
        if io::stdin().is_terminal() {
            console::print_to_stderr("Type the input, then press Ctrl-D on a line of its own.\n");
        }
        // The shell's `<` makes a file standard input. A pipe or a terminal has the size 0.
        let stdin_size = rustix::fs::fstat(io::stdin())?.st_size;
        check_size(stdin_size as u64)?;
        Box::new(io::stdin())
    } else if path.is_file() {
        // Its size is known, so one that is too large is refused without being read.
        return files::read(path, MAX_DATA_BYTES);
    } else {
        Box::new(File::open(path).with_context(|| files::cannot_read(path))?)
    };
    let mut bytes = Vec::new();
    source
        .take(MAX_DATA_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| files::cannot_read(path))?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

fn check_size(bytes: u64) -> Result<()> {
    ensure!(
        bytes <= MAX_DATA_BYTES,
        "a case's file may hold at most {}",
        size(MAX_DATA_BYTES)
    );
    Ok(())
}
