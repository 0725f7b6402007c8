//! Writes a file completely or not at all.
//!
//! A *draft* is a temporary file near the destination. *Publishing* renames it into place, which is
//! atomic, so nobody sees half a file. A draft that is dropped is deleted. If its process is
//! killed, the next process that makes a draft in that folder deletes it.

use super::abandoned::{draft_prefix, remove_abandoned_drafts};
use super::paths::{normalized, shown};
use anyhow::{Context, Result, bail};
use std::fs::{self, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// The usual mode of a new file, before the umask is applied.
const NEW_FILE_MODE: u32 = 0o666;

/// What publishing does if there is already a file at the destination.
#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    /// Leave that file as it is, and fail.
    Keep,
    Replace,
}

pub struct Draft {
    temporary: TempPath,
    destination: PathBuf,
}

impl Draft {
    /// A draft of the file `path`, with the contents that `fill` writes.
    pub fn new(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        // If `path` is a link, the file that it leads to is replaced and the link is kept. A path
        // that does not exist yet cannot be resolved, and is used as it is.
        let destination = path.canonicalize().unwrap_or_else(|_| normalized(path));
        let temporary = write_temporary(&destination, fill).with_context(|| cannot_write(path))?;
        Ok(Self {
            temporary,
            destination,
        })
    }

    pub fn of(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::new(path, |writer| Ok(writer.write_all(bytes)?))
    }

    /// Moves the draft to its destination, and creates the folders above that if need be.
    pub fn publish(self, existing: Existing) -> Result<()> {
        let destination = &self.destination;
        let dir = destination.parent().unwrap_or(destination);
        fs::create_dir_all(dir).with_context(|| cannot_write(destination))?;
        let renamed = match existing {
            Existing::Keep => self.temporary.persist_noclobber(destination),
            Existing::Replace => self.temporary.persist(destination),
        };
        if let Err(failure) = renamed {
            bail!("{}: {}", cannot_write(destination), failure.error);
        }
        Ok(())
    }
}

fn write_temporary(
    destination: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<TempPath> {
    // A rename works only within one file system, so the draft goes in the nearest folder that
    // exists. Missing folders are not created yet, in case the draft is never published.
    let dir = destination
        .ancestors()
        .skip(1)
        .find(|dir| dir.exists())
        .context("it has no folder")?;
    remove_abandoned_drafts(dir);
    let permissions = match fs::metadata(destination) {
        Ok(replaced) => replaced.permissions(),
        // The file is new. If it is out of reach instead, writing it will report that.
        Err(_) => Permissions::from_mode(NEW_FILE_MODE),
    };
    let file = tempfile::Builder::new()
        .prefix(&draft_prefix())
        .permissions(permissions)
        .tempfile_in(dir)?;
    let mut writer = BufWriter::new(file);
    fill(&mut writer)?;
    let file = writer
        .into_inner()
        .map_err(io::IntoInnerError::into_error)?;
    Ok(file.into_temp_path())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}
