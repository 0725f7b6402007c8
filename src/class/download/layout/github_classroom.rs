//! GitHub Classroom names each repository after the assignment and the user.
//! `gh classroom clone student-repos` puts them in a folder that is named after the assignment:
//!
//! ```text
//! lab-1-submissions/lab-1-annlee/
//! ```

use super::Reading;
use crate::class::download::{HandIn, Upload};
use crate::files;
use std::path::{Path, PathBuf};

/// `origin` is the entries' folder, as the user knows it.
pub fn read(origin: &Path, entries: &[PathBuf]) -> Reading {
    let mut reading = Reading::default();
    let Some(prefix) = prefix_from_folder(origin).or_else(|| prefix_of_clones(entries)) else {
        return reading;
    };
    for path in entries {
        match files::file_name(path).strip_prefix(&prefix) {
            Some(user) if path.is_dir() && !user.is_empty() => reading.hand_ins.push(HandIn {
                name: user.into(),
                id: Some(user.into()),
                uploads: vec![Upload::whole(path)],
                ..HandIn::default()
            }),
            _ => reading.others.push(path.clone()),
        }
    }
    reading
}

fn prefix_from_folder(origin: &Path) -> Option<String> {
    let name = files::file_name(origin);
    let assignment = name.trim_end_matches(".zip").strip_suffix("-submissions")?;
    Some(format!("{assignment}-"))
}

/// The start that the names of all Git repositories share, up to and including a `-`.
fn prefix_of_clones(entries: &[PathBuf]) -> Option<String> {
    let clones = entries.iter().filter(|path| path.join(".git").exists());
    let names: Vec<_> = clones.map(|path| files::file_name(path)).collect();
    let [first, _, ..] = &names[..] else {
        return None;
    };
    let mut longest_first = first.rmatch_indices('-').map(|(dash, _)| &first[..=dash]);
    let shared = longest_first.find(|prefix| names.iter().all(|name| name.starts_with(prefix)));
    shared.map(String::from)
}
