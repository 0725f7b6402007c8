//! Each file, folder or zip is one hand-in, and is named after its student.

use crate::build::Languages;
use crate::class::download::{HandIn, Upload};
use crate::class::file_kinds::{is_zip, may_hold_work};
use crate::text::visible;
use std::path::{Path, PathBuf};

/// A file that is no program, such as `ann.h` or `ann.pdf`, joins the hand-in of its name.
pub fn read(entries: &[PathBuf], languages: &Languages) -> Vec<HandIn> {
    let (with_work, others): (Vec<_>, Vec<_>) = entries
        .iter()
        .partition(|path| may_hold_work(path, languages));
    let mut hand_ins: Vec<_> = with_work.into_iter().map(|path| hand_in(path)).collect();
    for other in others.into_iter().map(|path| hand_in(path)) {
        match hand_ins.iter_mut().find(|one| one.name == other.name) {
            Some(hand_in) => hand_in.uploads.extend(other.uploads),
            None => hand_ins.push(other),
        }
    }
    hand_ins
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
