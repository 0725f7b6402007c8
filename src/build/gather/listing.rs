//! Lists the files in a folder that may belong to a program.

use crate::files::{self, Links};
use crate::model::SourceRefusal;
use std::path::{Path, PathBuf};

/// Build tools fill these folders with sources that the program's author did not write.
const GENERATED_FOLDERS: [&str; 4] = ["CMakeFiles", "node_modules", "target", "venv"];

/// The regular files at any depth below `dir`, sorted by path.
pub fn files_in(dir: &Path, links: Links) -> Result<Vec<PathBuf>, SourceRefusal> {
    let mut paths = Vec::new();
    for entry in files::walk(dir, links) {
        let entry = entry.map_err(|error| SourceRefusal::Unlistable(error.to_string()))?;
        if entry.file_type().is_file() && !is_generated(entry.relative_path()) {
            paths.push(entry.into_path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn is_generated(name: &Path) -> bool {
    name.iter()
        .any(|part| GENERATED_FOLDERS.iter().any(|folder| part == *folder))
}
