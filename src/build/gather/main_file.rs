//! Chooses a program's *main file*, which is the one that `{main}` stands for in a command.

use crate::build::sources::Sources;
use crate::model::{Source, SourceRefusal};
use std::path::{Path, PathBuf};

/// The usual names of a main file, without their extension. An earlier one is preferred.
const USUAL_STEMS: [&str; 4] = ["main", "__main__", "solution", "index"];

/// The name of the main file. The first of these rules that finds a file decides:
///
/// 1. The file that the source names as its entry.
/// 2. A file with one of the usual names.
/// 3. A file that is named like the program's folder.
/// 4. The only source file.
pub fn find(sources: &Sources, source: &Source) -> Option<PathBuf> {
    let mut candidates = sources.compiled.clone();
    // Of two files with the same name, the one nearer to the top is preferred.
    candidates.sort_by_key(|name| name.components().count());

    if let Some(entry) = source.entry.as_deref()
        && let Some(name) = candidates.iter().find(|name| name.as_os_str() == entry)
    {
        return Some(name.clone());
    }
    let folder_stem = source.stem();
    for stem in USUAL_STEMS.into_iter().chain([folder_stem.as_str()]) {
        if let Some(name) = candidates.iter().find(|name| has_stem(name, stem)) {
            return Some(name.clone());
        }
    }
    match &candidates[..] {
        [only] => Some(only.clone()),
        _ => None,
    }
}

/// The refusal of a program that needs a main file and has none.
pub fn not_found(sources: &Sources, source: &Source) -> SourceRefusal {
    let usual_extension = sources.language.extensions.first();
    SourceRefusal::NoMainFile {
        source: source.name.clone(),
        extension: usual_extension.cloned().unwrap_or_default(),
    }
}

/// Whether the file's name without its extension is `stem`, in upper or lower case.
pub fn has_stem(path: &Path, stem: &str) -> bool {
    path.file_stem()
        .is_some_and(|actual| actual.eq_ignore_ascii_case(stem))
}
