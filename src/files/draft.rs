//! Writing a file whole or not at all.

use super::{normalized, shown};
use anyhow::{Context, Result, bail};
use std::fs::{self, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    Keep,
    Replace,
}

/// A file that is written in full, but not yet in its place.
pub struct Draft {
    file: tempfile::TempPath,
    path: PathBuf,
}

impl Draft {
    pub fn new(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        // A link stays a link: what it leads to is replaced.
        let target = path.canonicalize().unwrap_or_else(|_| normalized(path));
        let draft = || -> Result<_> {
            // Its own folder is not made until it is needed.
            let dir = target
                .ancestors()
                .skip(1)
                .find(|dir| dir.exists())
                .context("it has no folder")?;
            let permissions = fs::metadata(&target)
                .map_or(Permissions::from_mode(0o666), |old| old.permissions());
            let file = tempfile::Builder::new()
                .prefix(".judge-")
                .permissions(permissions)
                .tempfile_in(dir)?;
            let mut writer = BufWriter::new(file);
            fill(&mut writer)?;
            Ok(writer
                .into_inner()
                .map_err(io::IntoInnerError::into_error)?
                .into_temp_path())
        };
        let file = draft().with_context(|| format!("cannot write {}", shown(path)))?;
        Ok(Self { file, path: target })
    }

    pub fn of(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::new(path, |writer| Ok(writer.write_all(bytes)?))
    }

    pub fn publish(self, existing: Existing) -> Result<()> {
        fs::create_dir_all(self.path.parent().unwrap_or(&self.path))
            .with_context(|| format!("cannot write {}", shown(&self.path)))?;
        let published = match existing {
            Existing::Keep => self.file.persist_noclobber(&self.path),
            Existing::Replace => self.file.persist(&self.path),
        };
        match published {
            Ok(()) => Ok(()),
            Err(failure) => bail!("cannot write {}: {}", shown(&self.path), failure.error),
        }
    }
}
