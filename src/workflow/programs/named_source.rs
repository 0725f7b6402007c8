//! A program that the user names on the command line.

use crate::files;
use crate::model::{Author, Problem, Source};
use anyhow::{Result, bail};
use std::path::Path;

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
