//! Finds a settings file, whose name may be in any letter case.

use crate::files;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};

/// The file in `dir` that has this name. Two that differ only in letter case are an error.
pub fn locate(dir: &Path, name: &str) -> Result<Option<PathBuf>> {
    locate_among(
        &files::children_named(dir, |actual| actual.eq_ignore_ascii_case(name))?,
        name,
    )
}

/// Like [`locate`], in a folder that has been listed already.
pub fn locate_among(children: &[PathBuf], name: &str) -> Result<Option<PathBuf>> {
    let found: Vec<_> = children
        .iter()
        .filter(|path| has_name(path, name))
        .collect();
    match found[..] {
        [] => Ok(None),
        [path] => Ok(Some(path.clone())),
        [first, second, ..] => bail!(
            "{} and {} are both the settings; keep one",
            files::shown(first),
            files::shown(second)
        ),
    }
}

fn has_name(path: &Path, name: &str) -> bool {
    path.file_name()
        .is_some_and(|actual| actual.eq_ignore_ascii_case(name))
}

/// Whether anything is at `path`. A link that leads nowhere counts, so that reading it reports the
/// mistake. Where the system will not tell, that is an error, since settings must never be missed.
pub fn is_present(path: &Path) -> Result<bool> {
    let metadata = files::if_exists(path.symlink_metadata());
    Ok(metadata
        .with_context(|| files::cannot_read(path))?
        .is_some())
}
