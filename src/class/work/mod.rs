//! A student's *work*: the files of a hand-in that may be part of a program.
//!
//! Work that is one plain folder or file is used where it lies. Any other is put together in a
//! temporary folder. A zip becomes a folder there, and keeps its name, as in `lab.zip/main.c`.

mod collect;
mod copies;
mod listing;

pub use listing::MAX_HAND_IN_BYTES;

use super::ClassContext;
use super::archive::{UnpackError, create_file};
use super::download::HandIn;
use crate::model::{FileFault, Review, UnusableFile};
use anyhow::Result;
use collect::Collected;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

pub struct Work {
    /// Each file lies here under its name.
    pub root: PathBuf,
    /// False if `root` holds other students' files too, so that nothing may be imported from it.
    pub has_root_to_itself: bool,
    /// Sorted by name.
    pub files: Vec<WorkFile>,
    pub unusable: Vec<UnusableFile>,
    pub review: Vec<Review>,
}

#[derive(Clone)]
pub struct WorkFile {
    /// Its path within the work, such as `src/sum.c`.
    pub name: PathBuf,
    /// The name as it was handed in, such as `src/sum (1).c`.
    pub given_name: PathBuf,
    /// Where the user finds it. The path may lead through a zip.
    pub origin: PathBuf,
    /// True for a second name of a file, which is there only in case some code imports it.
    pub is_alias: bool,
    /// Where it can be read. `None` if it is too large, and not code.
    content: Option<PathBuf>,
}

impl Work {
    pub fn of(hand_in: &HandIn, context: ClassContext<'_>) -> Result<Self> {
        let Collected {
            files,
            unusable,
            review,
        } = collect::collect(hand_in, context)?;
        let mut work = Self {
            root: PathBuf::new(),
            has_root_to_itself: true,
            files: files.into_values().collect(),
            unusable,
            review,
        };
        match &hand_in.uploads[..] {
            [lone_file] if work.lies_in(lone_file.path.parent()) && lone_file.path.is_file() => {
                work.root = lone_file.path.with_file_name("");
                work.has_root_to_itself = false;
            }
            [folder] if work.lies_in(Some(&folder.path)) => work.root.clone_from(&folder.path),
            _ => work.copy_to(context.scratch.new_folder()?)?,
        }
        work.files.retain(|file| !file.is_alias);
        Ok(work)
    }

    pub fn file_named(&self, name: &Path) -> Option<&WorkFile> {
        let position = self
            .files
            .partition_point(|file| file.name.as_path() < name);
        self.files.get(position).filter(|file| file.name == name)
    }

    fn lies_in(&self, folder: Option<&Path>) -> bool {
        let Some(folder) = folder else {
            return false;
        };
        self.files.iter().all(|file| {
            let content = file.content.as_ref();
            content.is_none_or(|path| *path == folder.join(&file.name))
        })
    }

    fn copy_to(&mut self, root: PathBuf) -> Result<()> {
        for file in std::mem::take(&mut self.files) {
            match file.copy_to(&root) {
                Ok(()) => self.files.push(file),
                Err(error) => {
                    let (name, fault) = (file.shown_name(), error.into_fault()?);
                    self.unusable.push(UnusableFile { name, fault });
                }
            }
        }
        self.root = root;
        Ok(())
    }
}

impl WorkFile {
    pub fn shown_name(&self) -> String {
        self.given_name.to_string_lossy().into()
    }

    fn copy_to(&self, root: &Path) -> Result<(), UnpackError> {
        let Some(content) = &self.content else {
            return Ok(());
        };
        let unreadable = |error: io::Error| FileFault::Unreadable(error.to_string());
        let mut original = File::open(content).map_err(unreadable)?;
        let path = root.join(&self.name);
        let copied = io::copy(&mut original, &mut create_file(&path)?);
        copied
            .map(drop)
            .map_err(|error| UnpackError::cannot_write(&path, error))
    }
}
