//! Finds a package's validators, and the files in its `include/`.
//!
//! In the format, a *program* is one file or one folder of files.

use super::languages::{language_name, special_language, without_library};
use super::package::Package;
use crate::files;
use crate::model::{Includes, LoadNote, Source, Validator};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// The extensions of headers, notes and settings.
const NON_PROGRAM_EXTENSIONS: [&str; 5] = ["h", "hpp", "md", "txt", "yaml"];
const VALID_INPUT_CODES: &[i32] = &[42];

pub fn input_validators(package: &mut Package<'_>) -> Result<Vec<Validator>> {
    let mut validators = Vec::new();
    // The second name is the one that older packages use.
    for folder_name in ["input_validators", "input_format_validators"] {
        for source in helpers_in(package, folder_name)? {
            validators.push(Validator {
                source,
                valid_exit_codes: VALID_INPUT_CODES,
            });
        }
    }
    Ok(validators)
}

/// Empty if the package uses the default output validator.
pub fn output_validators(package: &mut Package<'_>) -> Result<Vec<Source>> {
    // In 2025-09, the folder `output_validator` is itself the program.
    let modern_dir = package.dir.join("output_validator");
    let validators = match &package.children(&modern_dir)?[..] {
        [] => helpers_in(package, "output_validators")?,
        // Drafts put the program in a further folder within it.
        [subfolder] if subfolder.is_dir() => vec![helper(package, subfolder)],
        _ => vec![helper(package, &modern_dir)],
    };

    if package.metadata.has_custom_validation {
        if validators.is_empty() {
            bail!(
                "{} asks for custom validation, but has no output validator; \
                 add one to output_validators/",
                files::shown(package.dir)
            );
        }
    } else if package.is_legacy()
        && let Some(unused) = validators.first()
    {
        package
            .notes
            .push(LoadNote::UnusedChecker(unused.name.clone()));
        return Ok(Vec::new());
    }
    Ok(validators)
}

pub fn includes(package: &mut Package<'_>) -> Result<Includes> {
    let mut includes = Includes::default();
    for dir in package.children(&package.dir.join("include"))? {
        if !dir.is_dir() {
            continue;
        }
        let code = files::file_name(&dir);
        if code == "default" {
            includes.default = Some(dir);
        } else {
            // Where `languages` lists `cppgmp`, a C++ solution is one in that language. The folder
            // `cpp` comes first in the listing, and is kept if there are both.
            let mut allowed = package.metadata.languages.iter().flatten();
            if let Some(plain) = without_library(&code)
                && allowed.any(|name| *name == code)
            {
                includes
                    .by_language
                    .entry(plain.to_owned())
                    .or_insert(dir.clone());
            }
            includes.by_language.insert(language_name(&code), dir);
        }
    }
    Ok(includes)
}

pub fn programs_in(package: &mut Package<'_>, dir: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = package.children(dir)?;
    paths.retain(|path| !path.is_file() || has_program_extension(path));
    Ok(paths)
}

pub fn source(package: &Package<'_>, path: &Path) -> Source {
    Source {
        path: path.to_owned(),
        name: files::name_within(package.dir, path),
        language: special_language(path),
        ..Source::default()
    }
}

fn has_program_extension(path: &Path) -> bool {
    let Some(extension) = path.extension() else {
        return false;
    };
    !NON_PROGRAM_EXTENSIONS
        .iter()
        .any(|other| extension == *other)
}

fn helpers_in(package: &mut Package<'_>, folder_name: &str) -> Result<Vec<Source>> {
    let dir = package.dir.join(folder_name);
    let paths = programs_in(package, &dir)?;
    Ok(paths.iter().map(|path| helper(package, path)).collect())
}

fn helper(package: &Package<'_>, path: &Path) -> Source {
    let mut helper = source(package, path);
    helper.may_use_scripts = true;
    // A single file may import what lies beside it, such as `validate.h`.
    if path.is_file() {
        helper.import_root = path.parent().map(Path::to_owned);
    }
    helper
}
