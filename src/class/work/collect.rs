//! Collects the files of a hand-in, and unpacks the zips among them, within limits.

use super::copies;
use super::listing::{Files, Listing, MAX_HAND_IN_BYTES, name_for_messages};
use crate::class::ClassContext;
use crate::class::archive::{self, Archive, EntryKind, UnpackError};
use crate::class::download::{HandIn, Upload};
use crate::class::file_kinds::{GeneratedFiles, content_matters, is_other_archive, is_zip};
use crate::model::{FileFault, Review, UnusableFile};
use anyhow::Result;
use std::path::Path;

/// In all of one hand-in's zips together.
const MAX_HAND_IN_FILES: usize = 10_000;
const MAX_ZIP_DEPTH: usize = 3;

#[derive(Default)]
pub struct Collected {
    pub files: Files,
    pub unusable: Vec<UnusableFile>,
    pub review: Vec<Review>,
}

struct Collector<'a> {
    context: ClassContext<'a>,
    collected: Collected,
    bytes_left: u64,
    files_left: usize,
}

pub fn collect(hand_in: &HandIn, context: ClassContext<'_>) -> Result<Collected> {
    let mut collector = Collector {
        context,
        collected: Collected::default(),
        bytes_left: MAX_HAND_IN_BYTES,
        files_left: MAX_HAND_IN_FILES,
    };
    match &hand_in.uploads[..] {
        // The name of this zip is its student's, so it says nothing about the files.
        [zip] if is_whole_zip(zip) => collector.add_zip(zip, 1)?,
        // For the same reason, `student-1.c` is not a copy of `student.c`.
        [file] if hand_in.own_entry.is_some() && !file.path.is_dir() => {
            collector.add_files(Listing::of(&hand_in.uploads, context), 0)?;
        }
        uploads => collector.add_uploads(uploads, 0)?,
    }
    Ok(collector.collected)
}

fn is_whole_zip(upload: &Upload) -> bool {
    let is_regular_file = upload.path.is_file() && !upload.path.is_symlink();
    upload.name.as_os_str().is_empty() && is_regular_file && upload.faults.is_empty()
}

impl Collector<'_> {
    /// `depth` is the number of zips around the uploads.
    fn add_uploads(&mut self, uploads: &[Upload], depth: usize) -> Result<()> {
        let mut listing = Listing::of(uploads, self.context);
        let generated = GeneratedFiles::among(listing.files.keys(), self.context.languages);
        listing.files.retain(|name, _| !generated.contains(name));
        listing.faults.retain(|name, _| !generated.contains(name));
        let review = copies::keep_latest(&mut listing.files, self.context.problem_names);
        self.collected.review.extend(review);
        self.add_files(listing, depth)
    }

    fn add_files(&mut self, listing: Listing, depth: usize) -> Result<()> {
        for (name, fault) in listing.faults {
            self.refuse(&name, fault);
        }
        for (name, file) in listing.files {
            if is_other_archive(&name) {
                self.refuse(&file.given_name, FileFault::NotAZip);
            } else if !is_zip(&name) {
                self.collected.files.insert(name, file);
            } else if let Some(path) = file.content.filter(|_| !file.is_alias) {
                let zip = Upload {
                    name,
                    path,
                    origin: file.origin,
                    faults: Vec::new(),
                };
                self.add_zip(&zip, depth + 1)?;
            }
        }
        Ok(())
    }

    fn add_zip(&mut self, zip: &Upload, depth: usize) -> Result<()> {
        let folder = self.context.scratch.new_folder()?;
        let unpacked = if depth > MAX_ZIP_DEPTH {
            let max_depth = MAX_ZIP_DEPTH;
            Err(FileFault::NestedTooDeeply { max_depth }.into())
        } else {
            self.unpack(&zip.path, &folder)
        };
        if let Err(error) = unpacked {
            self.refuse(name_for_messages(zip), error.into_fault()?);
            return Ok(());
        }
        let content = Upload {
            path: folder,
            ..zip.clone()
        };
        self.add_uploads(&[content], depth)
    }

    /// One bad entry makes the whole zip unusable, since a part of a program would not be fair.
    fn unpack(&mut self, zip: &Path, folder: &Path) -> Result<(), UnpackError> {
        let mut archive = Archive::open(zip)?;
        let mut entries = archive.entries()?;
        for entry in &entries {
            if let EntryKind::Escaping(name) = &entry.kind {
                let entry = name.clone();
                return Err(FileFault::Escapes { entry }.into());
            }
        }
        let languages = self.context.languages;
        let generated = GeneratedFiles::among(entries.iter().map(|entry| &entry.name), languages);
        entries.retain(|entry| entry.kind == EntryKind::File && !generated.contains(&entry.name));
        let (needed, only_named): (Vec<_>, Vec<_>) = entries
            .iter()
            .partition(|entry| content_matters(&entry.name, entry.size, languages));

        let sizes = needed.iter().map(|entry| entry.size);
        self.reserve(entries.len(), sizes.fold(0, u64::saturating_add))?;
        for entry in needed {
            archive.extract(entry, folder)?;
        }
        for entry in only_named {
            archive::create_file(&folder.join(&entry.name))?;
        }
        Ok(())
    }

    fn reserve(&mut self, files: usize, bytes: u64) -> Result<(), FileFault> {
        if files > self.files_left {
            let max_files = MAX_HAND_IN_FILES;
            return Err(FileFault::TooManyFiles { max_files });
        }
        if bytes > self.bytes_left {
            let max_bytes = MAX_HAND_IN_BYTES;
            return Err(FileFault::TooLarge { max_bytes });
        }
        self.files_left -= files;
        self.bytes_left -= bytes;
        Ok(())
    }

    fn refuse(&mut self, name: &Path, fault: FileFault) {
        let name = name.to_string_lossy().into();
        self.collected.unusable.push(UnusableFile { name, fault });
    }
}
