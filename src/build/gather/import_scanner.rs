//! Finds the imports in the text of a file, with its language's regular expressions.

use crate::build::language::{Import, Language};
use bstr::ByteSlice;
use regex::bytes::Regex;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Scanner<'a> {
    /// Each of the language's kinds of import, with its compiled pattern.
    imports: Vec<(&'a Import, Regex)>,
    package: Option<Regex>,
}

impl<'a> Scanner<'a> {
    pub fn new(language: &'a Language) -> anyhow::Result<Self> {
        let mut imports = Vec::new();
        for import in &language.imports {
            imports.push((import, import.pattern.regex()?));
        }
        let package = language.package.as_ref().map(|pattern| pattern.regex());
        Ok(Self {
            imports,
            package: package.transpose()?,
        })
    }

    /// The paths of the files and folders that the file at `path` may be importing.
    pub fn imported_names(&self, path: &Path, text: &[u8]) -> BTreeMap<String, &'a Import> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut names = BTreeMap::new();
        for (import, regex) in &self.imports {
            for module in modules_in(text, import, regex) {
                for template in &import.files {
                    names.insert(
                        template.replace("{stem}", &stem).replace("{name}", &module),
                        *import,
                    );
                }
            }
        }
        names
    }

    /// The folders of the package that the text declares, such as `a/b` for `package a.b;`.
    pub fn package_folder(&self, text: &[u8]) -> Option<PathBuf> {
        let name = self.package.as_ref()?.captures(text)?.get(1)?.as_bytes();
        Some(name.to_str_lossy().split('.').collect())
    }
}

/// What the imports of one kind name, such as `util` for `mod util;`.
fn modules_in(text: &[u8], import: &Import, regex: &Regex) -> Vec<String> {
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    let mut modules = Vec::new();
    for captures in regex.captures_iter(text) {
        let Some(group) = captures.get(1) else {
            continue;
        };
        let group = group.as_bytes().to_str_lossy();
        if import.each_word {
            modules.extend(group.split(is_separator).map(String::from));
        } else if import.dotted {
            modules.push(group.replace('.', "/"));
        } else if import.each_ending {
            modules.extend(
                group
                    .match_indices('/')
                    .map(|(slash, _)| group[slash + 1..].into()),
            );
        } else {
            modules.push(group.into_owned());
        }
    }
    modules.retain(|module| !module.is_empty());
    modules
}
