//! Lists the files of a hand-in, and unpacks the zips among them, within limits.

use super::{WorkFile, copies};
use crate::class::ClassContext;
use crate::class::archive::{self, Archive, EntryKind};
use crate::class::download::{HandIn, Upload};
use crate::class::file_kinds::{
    GeneratedFiles, content_matters, is_other_archive, is_tool_folder, is_zip,
};
use crate::files::{self, Links};
use crate::model::{FileFault, MIB, Review, UnusableFile};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

// These two limit what is unpacked from all of one hand-in's zips together.
pub const MAX_HAND_IN_BYTES: u64 = 256 * MIB;
const MAX_HAND_IN_FILES: usize = 10_000;
const MAX_ZIP_DEPTH: usize = 3;

/// By their names within the work.
pub type Files = BTreeMap<PathBuf, WorkFile>;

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

/// The files of a hand-in, or of one zip in it, before any is left out.
#[derive(Default)]
struct Listing {
    files: Files,
    faults: BTreeMap<PathBuf, FileFault>,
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
            } else if let Some(path) = file.content.filter(|_| file.is_first_name) {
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
            Err(FileFault::NestedTooDeeply { max_depth })
        } else {
            self.unpack(&zip.path, &folder)?
        };
        if let Err(fault) = unpacked {
            self.refuse(name_for_messages(zip), fault);
            return Ok(());
        }
        let content = Upload {
            path: folder,
            ..zip.clone()
        };
        self.add_uploads(&[content], depth)
    }

    /// One bad entry makes the whole zip unusable, since a part of a program would not be fair.
    fn unpack(&mut self, zip: &Path, folder: &Path) -> Result<Result<(), FileFault>> {
        let opened = Archive::open(zip).and_then(|archive| Ok((archive.entries()?, archive)));
        let (mut entries, mut archive) = match opened {
            Ok(opened) => opened,
            Err(fault) => return Ok(Err(fault)),
        };
        for entry in &entries {
            if let EntryKind::Escaping(name) = &entry.kind {
                let entry = name.clone();
                return Ok(Err(FileFault::Escapes { entry }));
            }
        }
        let languages = self.context.languages;
        let generated = GeneratedFiles::among(entries.iter().map(|entry| &entry.name), languages);
        entries.retain(|entry| entry.kind == EntryKind::File && !generated.contains(&entry.name));
        let (needed, only_named): (Vec<_>, Vec<_>) = entries
            .iter()
            .partition(|entry| content_matters(&entry.name, entry.size, languages));

        let sizes = needed.iter().map(|entry| entry.size);
        if let Err(fault) = self.reserve(entries.len(), sizes.fold(0, u64::saturating_add)) {
            return Ok(Err(fault));
        }
        for entry in needed {
            if let Err(fault) = archive.extract(entry, folder)? {
                return Ok(Err(fault));
            }
        }
        for entry in only_named {
            if let Err(fault) = archive::create_file(&folder.join(&entry.name))? {
                return Ok(Err(fault));
            }
        }
        Ok(Ok(()))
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

fn name_for_messages(upload: &Upload) -> &Path {
    if upload.name.as_os_str().is_empty() {
        Path::new(upload.origin.file_name().unwrap_or_default())
    } else {
        &upload.name
    }
}

impl Listing {
    fn of(uploads: &[Upload], context: ClassContext<'_>) -> Self {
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
            is_first_name: true,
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
