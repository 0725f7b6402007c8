//! Records what a build holds and what it was made from, so that a bad one is not used again.
//!
//! A build's *manifest* is a file in its folder. It lists the build's own files, and the headers
//! that its compiler read from outside the sources. The build is *valid* while none of them has
//! changed.

use super::file_state::{ChangeTime, FileState};
use super::header_lists;
use crate::exec::BuildFile;
use crate::files::{self, Links};
use crate::model::{MIB, MachineFault, RunError};
use anyhow::{Context, Result, ensure};
use blake3::Hash;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs;
use std::path::Path;

const FILE_NAME: &str = "judge-manifest";
/// This file lies in a build while it is compiled. Whatever removes or empties the files of the
/// cache meanwhile does the same to it. The sources cannot tell, since a compiler may change them.
const MARKER_NAME: &str = ".judge-marker";
const MARKER_TEXT: &[u8] = b"whole";
/// A larger file, such as a precompiled header, would take too long to hash at every use.
const MAX_HASHED_BYTES: u64 = 16 * MIB;
/// A header that is added here takes the place of one in `/usr/include`, and no list shows that.
const LOCAL_HEADERS: &str = "/usr/local/include";

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    files: Vec<BuiltFile>,
    headers: Vec<Header>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct BuiltFile {
    /// Its path within the build.
    name: OsString,
    length: u64,
    content: Content,
}

#[derive(PartialEq, Serialize, Deserialize)]
enum Content {
    Hashed(Hash),
    Large(FileState),
}

#[derive(Clone, Serialize, Deserialize)]
struct Header {
    path: OsString,
    state: Option<FileState>,
}

/// A manifest whose build has yet to be compiled.
pub struct PendingManifest<'a> {
    root: &'a Path,
    /// By the file system's clock, which may differ from this machine's.
    started: ChangeTime,
    headers: Vec<Header>,
}

impl<'a> PendingManifest<'a> {
    /// `root` is the new, empty folder of the build.
    pub fn begin(root: &'a Path) -> Result<Self> {
        let marker = root.join(MARKER_NAME);
        fs::write(&marker, MARKER_TEXT)
            .with_context(|| format!("cannot write to the cache in {}", root.display()))?;
        Ok(Self {
            root,
            started: state_of(root)?.changed,
            headers: Vec::new(),
        })
    }

    /// A compiler does not list the headers that it gets in precompiled form.
    pub fn inherit_headers(&mut self, precompiled: &Manifest) {
        self.headers.extend_from_slice(&precompiled.headers);
    }

    pub fn require_undamaged(&self) -> Result<(), MachineFault> {
        match fs::read(self.root.join(MARKER_NAME)) {
            Ok(text) if text == MARKER_TEXT => Ok(()),
            _ => Err(MachineFault::Damaged(self.root.to_owned())),
        }
    }

    pub fn write(mut self) -> Result<Manifest, RunError> {
        let mut header_paths = header_lists::take(self.root)?;
        if !header_paths.is_empty() {
            header_paths.insert(LOCAL_HEADERS.into());
        }
        let files = built_files(self.root)?;
        self.require_undamaged()?;

        let path = self.root.join(FILE_NAME);
        let cannot_write = || format!("cannot write {}", path.display());
        // A build script could have left a link of this name, which must not be followed.
        files::if_exists(fs::remove_file(&path)).with_context(cannot_write)?;
        fs::File::create_new(&path).with_context(cannot_write)?;
        let ended = state_of(&path)?.changed;
        for header in header_paths {
            // If a header changed during the build, the compiler may have read either version.
            // Recording it as absent makes the build invalid for the next run.
            let changed_meanwhile =
                |state: &FileState| self.started < state.changed && state.changed <= ended;
            self.headers.push(Header {
                state: FileState::of(&header).filter(|state| !changed_meanwhile(state)),
                path: header.into(),
            });
        }
        let headers = self.headers;
        let manifest = Manifest { files, headers };
        let bytes = postcard::to_stdvec(&manifest).with_context(cannot_write)?;
        fs::write(&path, files::with_checksum(&bytes)).with_context(cannot_write)?;
        Ok(manifest)
    }
}

impl Manifest {
    /// The manifest of the build in `root`, or an error that says why the build is not valid.
    pub fn of_valid_build(root: &Path) -> Result<Self> {
        let bytes = fs::read(root.join(FILE_NAME)).context("it has no manifest")?;
        let manifest: Self = postcard::from_bytes(files::verified(&bytes)?)?;

        for Header { path, state } in &manifest.headers {
            let is_same = FileState::of(Path::new(path)) == *state;
            ensure!(is_same, "{} has changed", path.display());
        }
        for file in &manifest.files {
            let is_same = built_file(root, Path::new(&file.name))? == *file;
            ensure!(is_same, "{} is damaged", file.name.display());
        }
        Ok(manifest)
    }

    /// The files of the build, which lies in `root`.
    pub fn files_in(&self, root: &Path) -> Vec<BuildFile> {
        let located = self.files.iter().map(|file| BuildFile {
            path: root.join(&file.name),
            length: file.length,
        });
        located.collect()
    }
}

fn built_files(root: &Path) -> Result<Vec<BuiltFile>> {
    let mut built = Vec::new();
    for entry in files::walk(root, Links::DoNotFollow) {
        let entry = entry?;
        if entry.file_type().is_file() && entry.relative_path() != Path::new(FILE_NAME) {
            built.push(built_file(root, entry.relative_path())?);
        }
    }
    Ok(built)
}

fn built_file(root: &Path, name: &Path) -> Result<BuiltFile> {
    let path = root.join(name);
    let state = state_of(&path)?;
    let content = if state.length > MAX_HASHED_BYTES {
        Content::Large(state)
    } else {
        Content::Hashed(blake3::hash(&files::read(&path, MAX_HASHED_BYTES)?))
    };
    Ok(BuiltFile {
        name: name.into(),
        length: state.length,
        content,
    })
}

fn state_of(path: &Path) -> Result<FileState> {
    FileState::of(path).with_context(|| files::cannot_read(path))
}
