//! Decides which language a program is in.

use super::request::Request;
use crate::build::error::BuildError;
use crate::build::language::{CARGO, Language, Languages, PREBUILT, SCRIPTS};
use crate::files;
use crate::model::{Author, Source, SourceRefusal, Unbuildable, UnknownLanguage};
use std::path::PathBuf;
use std::sync::Arc;

/// `paths` are the program's files. Their extensions decide, unless the program has its own
/// scripts or its language was named.
pub fn choose(request: &Request<'_>, paths: &[PathBuf]) -> Result<Arc<Language>, BuildError> {
    let (source, languages) = (request.source, &*request.environment.languages);
    if request.cargo_plan.is_some() {
        return by_name(CARGO, languages);
    }
    // Students and problems have to supply source code.
    if source.author == Author::User
        && languages.of_file(&source.path).is_none()
        && files::is_executable(&source.path)
    {
        return by_name(PREBUILT, languages);
    }
    if uses_scripts(source) {
        return by_name(SCRIPTS, languages);
    }
    match &source.language {
        Some(name) => by_name(name, languages),
        None => by_extensions(source, paths, languages),
    }
}

fn uses_scripts(source: &Source) -> bool {
    let has_file = |name| source.path.join(name).is_file();
    source.may_use_scripts && (has_file("build") || has_file("run"))
}

fn by_name(name: &str, languages: &Languages) -> Result<Arc<Language>, BuildError> {
    match languages.named(name) {
        Some(language) => Ok(language.clone()),
        None => Err(Unbuildable::UnknownLanguage(UnknownLanguage::Named(name.into())).into()),
    }
}

fn by_extensions(
    source: &Source,
    paths: &[PathBuf],
    languages: &Languages,
) -> Result<Arc<Language>, BuildError> {
    if paths.is_empty() {
        let source = source.name.clone();
        return Err(SourceRefusal::NoFiles { source }.into());
    }
    let mut found = languages_among(paths, languages);
    if found.len() > 1 {
        // A shell script beside C files is likely to be a tool of the author's.
        found.retain(|language| !language.auxiliary);
    }
    match found[..] {
        [language] => Ok(language.clone()),
        [] => {
            let known = languages.known_extensions();
            Err(Unbuildable::UnknownLanguage(UnknownLanguage::Extension { known }).into())
        }
        _ => Err(BuildError::from(SourceRefusal::MixedLanguages {
            source: source.name.clone(),
            languages: found.iter().map(|language| language.name.clone()).collect(),
        })),
    }
}

/// Each language that at least one of the files is in, in the order of the language table.
fn languages_among<'a>(paths: &[PathBuf], languages: &'a Languages) -> Vec<&'a Arc<Language>> {
    let mut names = Vec::new();
    for path in paths {
        if let Some(language) = languages.of_file(path) {
            names.push(&language.name);
        }
    }
    languages
        .iter()
        .filter(|language| names.contains(&&language.name))
        .collect()
}
