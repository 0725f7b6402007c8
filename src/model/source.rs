//! Programs as their authors left them, and what a problem adds when they are built.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A program's source code: one file, or one folder.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub path: PathBuf,
    /// What reports call it.
    pub name: String,
    /// The name of its language. `None` leaves that to the files' extensions.
    pub language: Option<String>,
    /// The file or class that it starts from. `None` leaves that to the files' names.
    pub entry: Option<String>,
    /// Its imports are followed only within this folder. With `None`, they are not followed.
    pub import_root: Option<PathBuf>,
    pub author: Author,
    /// True if it is to be built with its language's `debug` command.
    pub debug: bool,
    /// True if `build` and `run` scripts in its folder may take the place of a language.
    pub may_use_scripts: bool,
    /// Set if `path` is only where the program starts, and its other files were chosen for it.
    pub chosen: Option<ChosenFiles>,
    /// Set if `path` is a temporary copy. This is where the user finds the original.
    pub original: Option<PathBuf>,
}

/// The files of one program, chosen among all that a student handed in.
#[derive(Clone, Debug)]
pub struct ChosenFiles {
    /// The folder in whose copy the compiler runs. A file may lie outside it.
    pub base: PathBuf,
    pub files: Vec<ChosenFile>,
    /// True if building `base` as a folder gives the same program.
    pub is_whole_folder: bool,
}

#[derive(Clone, Debug)]
pub struct ChosenFile {
    /// The student's file that it is made from. A file that was added has its `place` here.
    pub path: PathBuf,
    /// Where it lies in the build.
    pub place: PathBuf,
    /// Its content, if that is not what the file at `path` holds.
    pub text: Option<Vec<u8>>,
    /// True if it is named in the compiler's command.
    pub is_compiled: bool,
}

/// Where a program comes from, which decides how far it is trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Author {
    /// It is one of a problem's own programs. Only in these are symbolic links followed.
    #[default]
    Problem,
    /// The user named it on the command line.
    User,
    Student,
}

impl Source {
    /// The `import_root` of a program that may import code from any folder.
    pub fn anywhere() -> Option<PathBuf> {
        Some("/".into())
    }

    /// The path that `--solution` takes for this program. `None` if no path gives the same one.
    pub fn path_for_rerun(&self) -> Option<&Path> {
        if self.original.is_some() || (self.author == Author::Student && self.entry.is_some()) {
            return None;
        }
        match &self.chosen {
            Some(chosen) => chosen.is_whole_folder.then_some(&chosen.base),
            None => Some(&self.path),
        }
    }

    /// The path that reports give.
    pub fn shown_path(&self) -> &Path {
        self.original.as_deref().unwrap_or(&self.path)
    }

    /// The name of the file or folder, without its extension.
    pub fn stem(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default();
        stem.to_string_lossy().into_owned()
    }
}

/// What a problem adds to, and demands of, the programs that are built for it.
#[derive(Clone, Debug, Default)]
pub struct BuildSettings {
    pub includes: Includes,
    pub file_layout: FileLayout,
    pub constants: Vec<Constant>,
    /// The problem's solutions and checkers, which another solution may not import.
    pub private_sources: Vec<PathBuf>,
    /// The only languages that solutions may use. `None` allows all.
    pub languages: Option<Vec<String>>,
    /// The variants of languages, such as `pypy`, that are used if they are installed.
    pub preferred_variants: Vec<String>,
    pub max_source_bytes: Option<u64>,
}

/// Folders of files, such as a driver with `main`, that are built together with every solution.
#[derive(Clone, Debug, Default)]
pub struct Includes {
    pub by_language: BTreeMap<String, PathBuf>,
    /// For a language that has no folder of its own.
    pub default: Option<PathBuf>,
}

impl Includes {
    pub fn for_language(&self, language: &str) -> Option<&Path> {
        let folder = self.by_language.get(language).or(self.default.as_ref());
        folder.map(PathBuf::as_path)
    }

    pub fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.by_language.values().chain(&self.default)
    }

    pub fn is_empty(&self) -> bool {
        self.folders().next().is_none()
    }
}

/// How a program's files and the included ones are laid out for a build.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FileLayout {
    /// Only the program's code is taken. A solution is renamed if an included file has its name.
    #[default]
    CodeOnly,
    /// All files are taken under their own names, and an included file replaces one of the same
    /// name. The files that are not code are copied into the working folder for each run.
    AllFiles,
}

/// Text that is replaced in a problem's sources and settings.
#[derive(Clone, Debug)]
pub struct Constant {
    /// Such as `{{max_n}}`.
    pub placeholder: String,
    pub value: String,
}
