//! The files of one program, held in memory.
//!
//! Besides its toolchain, a compiler sees only copies of these files. That is why a hash of them
//! can serve as a key in the cache.
//!
//! A file's *name* is its path from the program's *base* folder, such as `lib/util.c`. Its *place*
//! is that name joined to the base. The place need not be where the file was read from: a file from
//! a library gets a place beside the files that import it.

use super::cargo::CargoPlan;
use super::language::Language;
use crate::files;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct Sources {
    pub language: Arc<Language>,
    /// The program's folder, or the folder that holds its one file. The compiler runs in the copy
    /// of this folder.
    pub base: PathBuf,
    /// The content of every file, by its place. An imported file may lie outside `base`.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The names of the files that `{sources}` stands for.
    pub compiled: Vec<PathBuf>,
    /// The code that the program's author wrote. The rest came from the problem or from a library.
    pub authored: Vec<AuthoredFile>,
    /// The name of the file that `{main}` stands for. It may be empty if no command uses that.
    pub main: PathBuf,
    pub working_folder: WorkingFolder,
    /// Files that are imported by an absolute path, so that the compiler reads the originals.
    pub read_in_place: Vec<PathBuf>,
    /// Set if the program is a Cargo package.
    pub cargo_plan: Option<Arc<CargoPlan>>,
}

/// What a program finds of its own files in the folder that it runs in.
#[derive(Clone, Copy, PartialEq)]
pub enum WorkingFolder {
    Empty,
    HoldsCopyOfBuild,
    /// As before, and the copy of the main file is the one that runs. So a case's files can
    /// replace the modules that it imports.
    RunsCopyOfBuild,
}

#[derive(Clone)]
pub struct AuthoredFile {
    pub name: PathBuf,
    /// Where the file was read from. This stays the same if the file is renamed for the build.
    pub original_path: PathBuf,
}

impl Sources {
    pub(super) fn empty(language: Arc<Language>, base: &Path) -> Self {
        Self {
            language,
            base: base.to_owned(),
            files: BTreeMap::new(),
            compiled: Vec::new(),
            authored: Vec::new(),
            main: PathBuf::new(),
            working_folder: WorkingFolder::Empty,
            read_in_place: Vec::new(),
            cargo_plan: None,
        }
    }

    /// A program of one file that does not exist on disk.
    pub fn single(language: &Arc<Language>, name: &str, text: &str) -> Self {
        let mut sources = Self::empty(language.clone(), Path::new("/"));
        sources.set_text(Path::new(name), format!("{text}\n").into());
        sources.compiled.push(name.into());
        sources.main = name.into();
        sources
    }

    /// The content of a file, which is empty if there is no file of this name.
    pub fn text(&self, name: &Path) -> &[u8] {
        match self.files.get(&self.base.join(name)) {
            Some(text) => text,
            None => &[],
        }
    }

    pub fn set_text(&mut self, name: &Path, text: Vec<u8>) {
        self.files.insert(self.base.join(name), text);
    }

    /// Records a file as the author's. `name` may also be its place.
    pub(super) fn add_authored(&mut self, name: &Path, original_path: &Path) {
        self.authored.push(AuthoredFile {
            name: name.strip_prefix(&self.base).unwrap_or(name).to_owned(),
            original_path: original_path.to_owned(),
        });
    }

    pub fn rename(&mut self, old: &Path, new: &Path) {
        if let Some(text) = self.files.remove(&self.base.join(old)) {
            self.set_text(new, text);
        }
        let update = |name: &mut PathBuf| {
            if name == old {
                *name = new.to_owned();
            }
        };
        for name in &mut self.compiled {
            update(name);
        }
        for file in &mut self.authored {
            update(&mut file.name);
        }
        update(&mut self.main);
    }

    pub(super) fn total_bytes(&self) -> u64 {
        self.files.values().map(|text| text.len() as u64).sum()
    }

    /// The deepest folder that holds `base` and every file. A build's folder is a copy of this one.
    pub fn root(&self) -> &Path {
        for dir in self.base.ancestors() {
            if self.files.keys().all(|place| place.starts_with(dir)) {
                return dir;
            }
        }
        &self.base
    }

    /// Where the copy of `base` lies in the build whose folder is `build_root`.
    pub(super) fn dir_in(&self, build_root: &Path) -> PathBuf {
        let below_root = self.base.strip_prefix(self.root()).unwrap_or(Path::new(""));
        // Joining an empty path leaves a `/` at the end, which going through components removes.
        build_root.join(below_root).components().collect()
    }

    /// A hash of the files' names and contents. It stays the same if the whole program is moved.
    pub fn digest(&self) -> blake3::Hash {
        let root = self.root();
        let mut contents = Vec::new();
        for (place, text) in &self.files {
            contents.push((relative_to(root, place), blake3::hash(text)));
        }
        files::hash_value(&(
            relative_to(root, &self.base),
            as_os_strs(&self.compiled),
            self.main.as_os_str(),
            self.cargo_plan.as_ref().map(|plan| &plan.binary),
            contents,
        ))
    }
}

/// A name that means nothing special to any compiler, and whose stem can name a class:
/// `pair-sum.java` becomes `Programpairsum.java`.
pub(super) fn with_plain_name(name: &Path) -> PathBuf {
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let letters: String = stem.chars().filter(char::is_ascii_alphanumeric).collect();
    name.with_file_name(format!("Program{letters}"))
        .with_extension(name.extension().unwrap_or_default())
}

fn relative_to<'a>(root: &Path, place: &'a Path) -> &'a OsStr {
    place.strip_prefix(root).unwrap_or(place).as_os_str()
}

fn as_os_strs(names: &[PathBuf]) -> Vec<&OsStr> {
    names.iter().map(|name| name.as_os_str()).collect()
}
