//! Each file, folder or zip is one hand-in, and is named after its student.

use crate::class::download::{HandIn, Upload};
use crate::class::file_kinds::is_zip;
use crate::text::visible;
use std::path::{Path, PathBuf};

pub fn read(entries: &[PathBuf]) -> Vec<HandIn> {
    entries.iter().map(|path| hand_in(path)).collect()
}

fn hand_in(path: &Path) -> HandIn {
    let entry = path.file_name().unwrap_or_default();
    // A dot in the name of a folder does not start an extension.
    let name = if path.is_dir() {
        entry
    } else {
        path.file_stem().unwrap_or_default()
    };
    let mut upload = Upload::whole(path);
    if !path.is_dir() && !is_zip(path) {
        upload.name = entry.into();
    }
    HandIn {
        name: visible(name.as_encoded_bytes()),
        uploads: vec![upload],
        own_entry: Some(visible(entry.as_encoded_bytes())),
        ..HandIn::default()
    }
}
