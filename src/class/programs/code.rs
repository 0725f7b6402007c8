//! The files of one language, in a student's work or in a problem's `include/`.
//!
//! A file is read and parsed only when something is asked about it.

use super::outline::Outline;
use crate::build::{Grammar, Language, MAX_SOURCE_BYTES};
use crate::class::work::{Work, WorkFile};
use crate::files;
use crate::text;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub struct CodeFile {
    /// Its path within the work, or within the folder of included files.
    pub name: PathBuf,
    pub path: PathBuf,
    grammar: Option<Grammar>,
    outline: OnceLock<Outline>,
}

impl CodeFile {
    pub fn new(root: &Path, name: &Path, language: &Language) -> Self {
        Self {
            name: name.to_owned(),
            path: root.join(name),
            grammar: language.grammar,
            outline: OnceLock::new(),
        }
    }

    /// The files in `work` that `is_wanted` picks by their names.
    pub fn all_in(
        work: &Work,
        language: &Language,
        is_wanted: impl Fn(&Path) -> bool,
    ) -> Vec<Self> {
        let wanted = work.files.iter().filter(|file| is_wanted(&file.name));
        let code_file = |file: &WorkFile| Self::new(&work.root, &file.name, language);
        wanted.map(code_file).collect()
    }

    /// As a compiler gets it. It is not kept, since a hand-in may be far larger than its outlines.
    pub fn read_text(&self) -> Vec<u8> {
        clean_text(&self.path)
    }

    /// It is empty in a language that has no grammar.
    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| match self.grammar {
            Some(grammar) => Outline::of(grammar, &self.read_text()),
            None => Outline::default(),
        })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The folder of the whole work, or of all included files.
    pub fn root(&self) -> &Path {
        let depth = self.name.iter().count();
        self.path.ancestors().nth(depth).unwrap_or(self.folder())
    }

    /// How many steps up and down lead from `folder` to this file's folder.
    pub fn distance_from(&self, folder: &Path) -> usize {
        files::relative_path(folder, self.folder()).iter().count()
    }

    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

pub fn clean_text(path: &Path) -> Vec<u8> {
    match files::read(path, MAX_SOURCE_BYTES) {
        Ok(bytes) => text::clean(&bytes),
        Err(error) => {
            // If the file is chosen all the same, building it reports the error.
            tracing::debug!(?path, %error, "choosing a program without this file's content");
            Vec::new()
        }
    }
}
