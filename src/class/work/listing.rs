//! Lists the files of some uploads, without looking into zips.

use super::WorkFile;
use crate::class::ClassContext;
use crate::class::download::Upload;
use crate::class::file_kinds::{content_matters, is_tool_folder};
use crate::files::{self, Links};
use crate::model::{FileFault, MIB};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The limit for one file, and for what is unpacked from all of one hand-in's zips together.
pub const MAX_HAND_IN_BYTES: u64 = 256 * MIB;

/// By their names within the work.
pub type Files = BTreeMap<PathBuf, WorkFile>;

/// The files of a hand-in, or of one zip in it, before any is left out.
#[derive(Default)]
pub struct Listing {
    pub files: Files,
    pub faults: BTreeMap<PathBuf, FileFault>,
}

pub fn name_for_messages(upload: &Upload) -> &Path {
    if upload.name.as_os_str().is_empty() {
        Path::new(upload.origin.file_name().unwrap_or_default())
    } else {
        &upload.name
    }
}

impl Listing {
    pub fn of(uploads: &[Upload], context: ClassContext<'_>) -> Self {
        let mut listing = Self::default();
        for upload in uploads {
            if upload.path.is_dir() && !upload.path.is_symlink() {
                listing.add_folder(upload, context);
            } else {
                listing.add_file(upload, &upload.path, context);
            }
            for (path, fault) in &upload.faults {
                let name = name_of(upload, path);
                listing.files.remove(&name);
                listing.faults.insert(name, fault.clone());
            }
        }
        listing
    }

    fn add_folder(&mut self, upload: &Upload, context: ClassContext<'_>) {
        for entry in files::walk_except(&upload.path, Links::DoNotFollow, is_tool_folder) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => self.add_file(upload, entry.path(), context),
                Err(error) => {
                    let fault = FileFault::Unreadable(format!("{error:#}"));
                    self.faults.insert(name_for_messages(upload).into(), fault);
                }
            }
        }
    }

    fn add_file(&mut self, upload: &Upload, path: &Path, context: ClassContext<'_>) {
        let name = name_of(upload, path);
        let size = match regular_file_size(path) {
            Ok(size) => size,
            Err(fault) => return drop(self.faults.insert(name, fault)),
        };
        let matters = content_matters(&name, size, context.languages);
        if matters && size > MAX_HAND_IN_BYTES {
            let max_bytes = MAX_HAND_IN_BYTES;
            return drop(self.faults.insert(name, FileFault::TooLarge { max_bytes }));
        }
        let file = WorkFile {
            name: name.clone(),
            given_name: name.clone(),
            origin: upload.origin.iter().chain(below(upload, path)).collect(),
            is_alias: false,
            content: matters.then(|| path.to_owned()),
        };
        self.files.insert(name, file);
    }
}

fn regular_file_size(path: &Path) -> Result<u64, FileFault> {
    match path.symlink_metadata() {
        Ok(metadata) if metadata.is_file() => Ok(metadata.len()),
        // A link could lead to another student's work, or to the reference solution.
        Ok(metadata) if metadata.is_symlink() => Err(FileFault::SymbolicLink),
        Ok(_) => Err(FileFault::NotARegularFile),
        Err(error) => Err(FileFault::Unreadable(error.to_string())),
    }
}

/// The name within the work of `path`, which is the upload or lies in it.
fn name_of(upload: &Upload, path: &Path) -> PathBuf {
    if path == upload.path {
        name_for_messages(upload).to_owned()
    } else {
        upload.name.join(below(upload, path))
    }
}

fn below<'a>(upload: &Upload, path: &'a Path) -> &'a Path {
    path.strip_prefix(&upload.path).unwrap_or(path)
}
