//! A problem's *included files* for one language. They are a *driver* if a program starts in them.

use super::code::CodeFile;
use crate::build::{self, Language};
use crate::model::{BuildSettings, Unbuildable};
use anyhow::Result;
use std::collections::HashSet;
use std::path::Path;

#[derive(Default)]
pub struct Included {
    pub files: Vec<CodeFile>,
    pub is_driver: bool,
}

impl Included {
    pub fn of(settings: &BuildSettings, language: &Language) -> Result<Self> {
        let Some(folder) = settings.includes.for_language(language.family()) else {
            return Ok(Self::default());
        };
        let included = build::IncludedFiles::list(folder).map_err(Unbuildable::Refused)?;
        let mut files = Vec::new();
        for name in included.names_except_templates() {
            if language.is_code(name) {
                files.push(CodeFile::new(folder, name, language));
            }
        }
        let is_driver = if language.mentions("{main}") {
            included.driver(language).is_some()
        } else {
            files.iter().any(|file| file.outline().is_entry_point)
        };
        Ok(Self { files, is_driver })
    }

    pub fn file_named(&self, name: &Path) -> Option<&CodeFile> {
        self.files.iter().find(|file| file.name == name)
    }

    /// The names that these files use, and leave to the student to define.
    pub fn missing_names(&self) -> HashSet<&String> {
        let outlines = self.files.iter().map(CodeFile::outline);
        let defined: HashSet<_> = outlines.clone().flat_map(|file| &file.defined).collect();
        let wanted = outlines.flat_map(|file| &file.wanted);
        wanted.filter(|name| !defined.contains(name)).collect()
    }
}
