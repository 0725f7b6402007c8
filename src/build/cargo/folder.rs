//! The folder of the cache in which Cargo builds. One build at a time holds its lock.
//!
//! | In the folder | Holds |
//! |---|---|
//! | `sources/` | Copies of the files of the present build, under their whole original paths |
//! | `target/` | What Cargo has compiled, in this build and in earlier ones |
//! | `config.toml`, `registry`, `git` | What makes the folder serve as `CARGO_HOME` |
//!
//! Cargo compiles a file again if it is newer than what was made from it. So a copy is rewritten
//! only when it changes, and a library that many programs use is compiled once.

use super::settings::{SourceSettings, cargo_home};
use crate::files;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The folders of the user's `CARGO_HOME` that hold downloaded packages.
const DOWNLOAD_FOLDERS: [&str; 2] = ["registry", "git"];
/// This file exists only between builds. It has some content, to show that it is whole.
const FINISHED_MARKER: &str = "finished";

pub struct CargoFolder {
    pub home: PathBuf,
    pub sources: PathBuf,
    pub target: PathBuf,
    _lock: File,
}

impl CargoFolder {
    /// Waits until no other build uses the folder.
    pub fn lock(home: &Path) -> io::Result<Self> {
        let lock = File::create(home.join("lock"))?;
        lock.lock()?;
        let folder = Self {
            home: home.to_owned(),
            sources: home.join("sources"),
            target: home.join("target"),
            _lock: lock,
        };
        // After a build that was cut short, or damage to the cache, nothing here can be trusted.
        let marker = home.join(FINISHED_MARKER);
        if !fs::read(&marker).is_ok_and(|text| text == FINISHED_MARKER.as_bytes()) {
            files::if_exists(fs::remove_dir_all(&folder.target))?;
        }
        files::if_exists(fs::remove_file(marker))?;
        fs::create_dir_all(&folder.sources)?;
        fs::create_dir_all(&folder.target)?;
        Ok(folder)
    }

    /// Lets the next build use what has been compiled.
    pub fn finish(self) -> io::Result<()> {
        fs::write(self.home.join(FINISHED_MARKER), FINISHED_MARKER)
    }

    /// Where the copy of the file at this absolute path lies.
    pub fn copy_of(&self, path: &Path) -> PathBuf {
        self.sources.join(path.strip_prefix("/").unwrap_or(path))
    }

    /// Makes `sources/` hold these files, by their original paths, and nothing else.
    pub fn hold_only(&self, files: &BTreeMap<PathBuf, Vec<u8>>) -> io::Result<()> {
        let mut missing: BTreeMap<_, _> = files
            .iter()
            .map(|(path, text)| (self.copy_of(path), text))
            .collect();
        for entry in WalkDir::new(&self.sources)
            .min_depth(1)
            .contents_first(true)
        {
            let entry = entry?;
            let path = entry.path();
            if entry.file_type().is_dir() {
                if fs::read_dir(path)?.next().is_none() {
                    fs::remove_dir(path)?;
                }
            } else if entry.file_type().is_file()
                && missing
                    .get(path)
                    .is_some_and(|text| fs::read(path).is_ok_and(|old| old == **text))
            {
                missing.remove(path);
            } else {
                // This also removes any link that a build script left, before it can be followed.
                fs::remove_file(path)?;
            }
        }
        for (path, text) in missing {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(path, text)?;
        }
        Ok(())
    }

    /// Returns the folders outside the cache that Cargo must then be able to read.
    pub fn set_up_home(&self, settings: SourceSettings) -> io::Result<Vec<PathBuf>> {
        fs::write(self.home.join("config.toml"), settings.table.to_string())?;
        let mut readable = settings.folders;
        for name in DOWNLOAD_FOLDERS {
            let link = self.home.join(name);
            files::if_exists(fs::remove_file(&link))?;
            if let Some(folder) = cargo_home()
                .map(|home| files::real_path(&home.join(name)))
                .filter(|folder| folder.is_dir())
            {
                std::os::unix::fs::symlink(&folder, link)?;
                readable.push(folder);
            }
        }
        Ok(readable)
    }
}
