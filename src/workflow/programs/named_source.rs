//! A program that the user names on the command line.

use crate::build::Languages;
use crate::files;
use crate::load::is_program_named;
use crate::model::{Author, Problem, Source};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// If `typed` is one of the problem's own solutions, it is built just as that one is.
pub fn named_source(typed: &Path, problem: &Problem) -> Result<Source> {
    let path = files::normalized(typed);
    if let Err(cause) = typed.metadata() {
        bail!(
            "cannot read {}: {cause}; name a source file, or a folder of them",
            typed.display()
        );
    }
    let name = typed.to_string_lossy().into();
    let references = problem.references.candidates().iter();
    let mut own_solutions = references.chain(&problem.submissions);
    if let Some(own) = own_solutions.find(|own| own.source.path == path) {
        return Ok(Source {
            name,
            ..own.source.clone()
        });
    }
    Ok(Source {
        name,
        import_root: Source::anywhere(),
        path,
        author: Author::User,
        ..Source::default()
    })
}

/// The source file in `dir` that is called `stem`, such as `brute.py`.
pub fn program_named(dir: &Path, stem: &str, languages: &Languages) -> Result<Option<PathBuf>> {
    let is_named = |path: &Path| is_program_named(path, stem, languages) && path.is_file();
    match &files::children_where(dir, is_named)?[..] {
        [] => Ok(None),
        [only] => Ok(Some(only.clone())),
        [first, second, ..] => bail!(
            "{} and {} could both be meant; name one with --generator or --reference",
            files::shown(first),
            files::shown(second)
        ),
    }
}

/// Like [`program_named`], in the folder that holds `file`.
pub fn program_beside(file: &Path, stem: &str, languages: &Languages) -> Result<Option<PathBuf>> {
    program_named(&files::normalized(file).with_file_name(""), stem, languages)
}
