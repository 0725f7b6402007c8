//! A package's validators, included files and submissions, as sources.

use super::Package;
use crate::files;
use crate::model::{Includes, LoadNote, Source};
use anyhow::{Result, ensure};
use bstr::ByteSlice;
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

/// `judge`'s name for one of the format's language codes.
pub fn language_name(code: &str) -> String {
    match code {
        "python3" => "python",
        "bash" => "shell",
        other => other,
    }
    .to_owned()
}

impl Package<'_> {
    pub fn source(&self, path: &Path) -> Source {
        Source {
            path: path.to_owned(),
            name: files::name_within(self.dir, path),
            language: evident_language(path),
            ..Source::default()
        }
    }

    /// Each file or folder in `dir`, but for headers and notes.
    pub fn programs(&mut self, dir: &Path) -> Result<Vec<PathBuf>> {
        let is_aside = |path: &Path| {
            path.is_file()
                && path.extension().is_none_or(|own| {
                    ["h", "hpp", "md", "txt", "yaml"]
                        .iter()
                        .any(|other| own == *other)
                })
        };
        Ok(self
            .children(dir)?
            .into_iter()
            .filter(|path| !is_aside(path))
            .collect())
    }

    fn helper(&self, path: &Path) -> Source {
        Source {
            may_use_scripts: true,
            import_root: path.parent().filter(|_| path.is_file()).map(Path::to_owned),
            ..self.source(path)
        }
    }

    fn helpers(&mut self, folder: &str) -> Result<Vec<Source>> {
        Ok(self
            .programs(&self.dir.join(folder))?
            .iter()
            .map(|path| self.helper(path))
            .collect())
    }

    pub fn input_validators(&mut self) -> Result<Vec<Source>> {
        Ok([
            self.helpers("input_validators")?,
            self.helpers("input_format_validators")?,
        ]
        .concat())
    }

    pub fn output_validators(&mut self) -> Result<Vec<Source>> {
        let dir = self.dir.join("output_validator");
        let found = match &self.children(&dir)?[..] {
            [] => self.helpers("output_validators")?,
            // Drafts put the program in a folder of its own within.
            [inner] if inner.is_dir() => vec![self.helper(inner)],
            _ => vec![self.helper(&dir)],
        };
        let custom = self.metadata.custom_validation;
        ensure!(
            !custom || !found.is_empty(),
            "{} asks for custom validation, but has no output validator; add one to output_validators/",
            files::shown(self.dir)
        );
        if self.metadata.legacy && !custom && !found.is_empty() {
            self.notes
                .push(LoadNote::UnusedChecker(found[0].name.clone()));
            return Ok(Vec::new());
        }
        Ok(found)
    }

    pub fn includes(&mut self) -> Result<Includes> {
        let dirs = self
            .children(&self.dir.join("include"))?
            .into_iter()
            .filter(|path| path.is_dir());
        let mut by_language: BTreeMap<_, _> = dirs
            .map(|dir| (language_name(&files::file_name(&dir)), dir))
            .collect();
        let default = by_language.remove("default");
        Ok(Includes {
            by_language,
            default,
        })
    }
}

/// Where the format tells languages apart by more than `judge`'s extensions do.
fn evident_language(path: &Path) -> Option<String> {
    if path.is_dir() {
        return files::children(path)
            .ok()?
            .iter()
            .filter(|inner| inner.is_file())
            .find_map(|inner| evident_language(inner));
    }
    let is_python2 = || {
        let mut start = Vec::new();
        files::open(path, u64::MAX)
            .ok()?
            .0
            .take(200)
            .read_to_end(&mut start)
            .ok()?;
        Some(start.starts_with(b"#!") && start.lines().next()?.contains_str("python2"))
    };
    match path.extension()?.to_str()? {
        "C" => Some("cpp".into()),
        "py" if is_python2()? => Some("python2".into()),
        _ => None,
    }
}
