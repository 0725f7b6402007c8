//! A *hand-in* is all that one person handed in.

use crate::model::{FileFault, Review};
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
pub struct HandIn {
    /// The person's name, as the download has it.
    pub name: String,
    pub id: Option<String>,
    pub email: Option<String>,
    /// True if the name and the id may be a group's, which Moodle writes just like a person's.
    pub may_be_of_group: bool,
    /// `None` if the download does not say.
    pub late: Option<bool>,
    /// Of two with the same name, the later one counts.
    pub uploads: Vec<Upload>,
    /// The name under which the LMS takes a page of feedback back.
    pub feedback_name: Option<String>,
    pub review: Vec<Review>,
    /// Set if the hand-in is one file, folder or zip that is named after its student. This is that
    /// entry's whole name.
    pub own_entry: Option<String>,
}

/// A file or a folder in a hand-in.
#[derive(Clone)]
pub struct Upload {
    /// Its name within the hand-in, without what the LMS added. It is empty for a folder or a zip
    /// that is the whole hand-in.
    pub name: PathBuf,
    pub path: PathBuf,
    /// Where the user finds it, which is not `path` if the download is a zip.
    pub origin: PathBuf,
    /// The files in it that could not be taken out of the download, by their paths.
    pub faults: Vec<(PathBuf, FileFault)>,
}

impl Upload {
    pub(super) fn new(name: &str, path: &Path) -> Self {
        Self {
            name: name.into(),
            path: path.to_owned(),
            origin: path.to_owned(),
            faults: Vec::new(),
        }
    }

    pub(super) fn whole(path: &Path) -> Self {
        Self::new("", path)
    }
}
