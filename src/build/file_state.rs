//! Tells whether a file has changed, without reading it.

use serde::{Deserialize, Serialize};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct FileState {
    pub length: u64,
    inode: u64,
    /// Unlike the time of modification, the time of change cannot be set back by a program.
    pub changed: ChangeTime,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct ChangeTime {
    seconds: i64,
    nanoseconds: i64,
}

impl FileState {
    /// `None` if the file is absent or out of reach. That is a state too, since it differs from
    /// the one that the file has when it appears.
    pub fn of(path: &Path) -> Option<Self> {
        let Ok(metadata) = path.metadata() else {
            return None;
        };
        Some(Self {
            length: metadata.len(),
            inode: metadata.ino(),
            changed: ChangeTime {
                seconds: metadata.ctime(),
                nanoseconds: metadata.ctime_nsec(),
            },
        })
    }
}
