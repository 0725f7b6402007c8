//! Makes the file that a program gets as its standard input. It has no path, so it does not tell
//! the program where the cases are kept.

use super::platform;
use crate::files::DataReader;
use crate::model::{Data, MIB};
use anyhow::Result;
use std::fs::File;
use std::io::Seek;
use std::ops::RangeInclusive;

/// Getting fresh memory for an input takes longer than copying it, so one file is written over for
/// inputs of these sizes. A larger one is not kept, since it would tie up too much memory.
const REUSED_BYTES: RangeInclusive<u64> = MIB / 4..=64 * MIB;

#[derive(Default)]
pub struct InputFiles {
    reused: Option<File>,
}

impl InputFiles {
    /// The file is good only until this is called again.
    pub fn with_content(&mut self, data: &Data) -> Result<File> {
        let mut reader = DataReader::open(data)?;
        if !REUSED_BYTES.contains(&reader.stored_length()) {
            let mut file = platform::anonymous_file()?;
            reader.copy_to(&mut file, u64::MAX)?;
            file.rewind()?;
            platform::make_read_only(&file)?;
            return Ok(file);
        }
        let file = match &mut self.reused {
            Some(file) => file,
            none => none.insert(platform::anonymous_file()?),
        };
        // Whatever an earlier program may have done to the file, none of that is left after this.
        file.rewind()?;
        let length = reader.copy_to(file, u64::MAX)?;
        file.set_len(length)?;
        file.rewind()?;
        match platform::reopen_for_reading(file)? {
            Some(reopened) => Ok(reopened),
            None => Ok(self.reused.take().expect("it was just filled")),
        }
    }
}
