//! Records what a build holds and what it was made from, so that a bad one is not used again.
//!
//! A build's *manifest* is a file in its folder. It lists the build's own files, and the headers
//! that its compiler read from outside the sources. The build is *valid* while none of them has
//! changed.

use super::file_state::{ChangeTime, FileState};
use super::header_lists;
use crate::files::{self, Links};
use crate::model::MIB;
use anyhow::{Context, Result, ensure};
use blake3::Hash;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs;
use std::path::Path;

const FILE_NAME: &str = "judge-manifest";
/// A larger file, such as a precompiled header, would take too long to hash at every use.
const MAX_HASHED_BYTES: u64 = 16 * MIB;
/// A header that is added here takes the place of one in `/usr/include`, and no list shows that.
const LOCAL_HEADERS: &str = "/usr/local/include";

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    files: Vec<BuiltFile>,
    headers: Vec<Header>,
}

#[derive(Serialize, Deserialize)]
struct BuiltFile {
    /// Its path within the build.
    name: OsString,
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

    pub fn write(mut self) -> Result<()> {
        let mut header_paths = header_lists::take(self.root)?;
        if !header_paths.is_empty() {
            header_paths.insert(LOCAL_HEADERS.into());
        }
        let files = built_files(self.root)?;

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
        let bytes = postcard::to_stdvec(&Manifest { files, headers })?;
        let checksum = blake3::hash(&bytes);
        fs::write(&path, [checksum.as_bytes(), &bytes[..]].concat()).with_context(cannot_write)
    }
}

impl Manifest {
    /// The manifest of the build in `root`, or an error that says why the build is not valid.
    pub fn of_valid_build(root: &Path) -> Result<Self> {
        let bytes = fs::read(root.join(FILE_NAME)).context("it has no manifest")?;
        let (checksum, bytes) = bytes
            .split_first_chunk::<{ blake3::OUT_LEN }>()
            .context("its manifest is cut short")?;
        ensure!(blake3::hash(bytes) == *checksum, "its manifest is damaged");
        let manifest: Self = postcard::from_bytes(bytes)?;

        for Header { path, state } in &manifest.headers {
            let is_same = FileState::of(Path::new(path)) == *state;
            ensure!(is_same, "{} has changed", path.display());
        }
        for BuiltFile { name, content } in &manifest.files {
            let is_same = content_of(&root.join(name))? == *content;
            ensure!(is_same, "{} is damaged", name.display());
        }
        Ok(manifest)
    }
}

fn built_files(root: &Path) -> Result<Vec<BuiltFile>> {
    let mut built = Vec::new();
    for entry in files::walk(root, Links::DoNotFollow) {
        let entry = entry?;
        if entry.file_type().is_file() && entry.relative_path() != Path::new(FILE_NAME) {
            built.push(BuiltFile {
                name: entry.relative_path().into(),
                content: content_of(entry.path())?,
            });
        }
    }
    Ok(built)
}

fn content_of(path: &Path) -> Result<Content> {
    let state = state_of(path)?;
    if state.length > MAX_HASHED_BYTES {
        return Ok(Content::Large(state));
    }
    let bytes = files::read(path, MAX_HASHED_BYTES)?;
    Ok(Content::Hashed(blake3::hash(&bytes)))
}

fn state_of(path: &Path) -> Result<FileState> {
    FileState::of(path).with_context(|| files::cannot_read(path))
}
