//! A package while it is being loaded.

use super::metadata::Metadata;
use super::version::Version;
use crate::files;
use crate::load::case_log;
use crate::model::LoadNote;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub const DATA_DIR: &str = "data";

pub struct Package<'a> {
    pub dir: &'a Path,
    pub metadata: Metadata,
    pub notes: Vec<LoadNote>,
}

impl<'a> Package<'a> {
    pub fn open(dir: &'a Path, package_file: &Path) -> Result<Self> {
        Ok(Self {
            dir,
            metadata: Metadata::read(dir, package_file)?,
            notes: Vec::new(),
        })
    }

    pub fn is_legacy(&self) -> bool {
        self.metadata.version == Version::Legacy
    }

    pub fn data_dir(&self) -> PathBuf {
        self.dir.join(DATA_DIR)
    }

    /// What is directly in `dir`, in the format's order, which is byte by byte. A name that the
    /// format forbids is left out, with a note.
    pub fn children(&mut self, dir: &Path) -> Result<Vec<PathBuf>> {
        let is_data = dir.starts_with(self.data_dir());
        if is_data {
            case_log::clutter_in(dir);
        }
        let mut paths = Vec::new();
        for path in files::children(dir)? {
            if is_allowed_name(&files::file_name(&path)) {
                paths.push(path);
                continue;
            }
            if is_data {
                case_log::not_taken(&path, "the package format forbids its name");
            }
            self.notes.push(LoadNote::ForbiddenName(path));
        }
        paths.sort();
        Ok(paths)
    }
}

fn is_allowed_name(name: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-+".contains(&byte);
    !name.starts_with('-') && name.bytes().all(is_allowed)
}
