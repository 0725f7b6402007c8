//! Finds the compiled Java class to start, whatever its source file was called.

use super::recipe::Recipe;
use super::sources::with_plain_name;
use crate::files;
use anyhow::{Context, Result};
use bstr::ByteSlice;
use std::path::Path;

// The name and the type of `main`, as they stand in a class file's pool of constants.
const MAIN_NAME: &str = "\0\x04main";
const MAIN_TYPE: &str = "([Ljava/lang/String;)V";

/// A class that may have a `main` method. The smallest is chosen, so the fields are in order of
/// importance, and each is false for the better class.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    lacks_main_type: bool,
    is_not_problems_driver: bool,
    is_not_named_entry: bool,
    is_not_named_like_file: bool,
    /// The compiler has a public class's file renamed after it, so such a class has its own.
    lacks_own_file: bool,
    /// With its package, such as `lab.Main`.
    name: String,
}

/// `None` if no class in `dir` has a `main` method.
pub fn main_class(dir: &Path, recipe: &Recipe) -> Result<Option<String>> {
    let sources = &recipe.sources;
    let entry = recipe.entry.as_deref().unwrap_or("Main");
    let main_stem = sources.main.file_stem().unwrap_or_default();
    let plain_name = with_plain_name(&sources.main);
    let plain_stem = plain_name.file_stem().unwrap_or_default();
    let is_authors = |name: &Path| sources.authored.iter().any(|file| file.name == name);
    let included = sources.compiled.iter().filter(|file| !is_authors(file));
    let included_stems: Vec<_> = included.filter_map(|file| file.file_stem()).collect();

    let mut candidates = Vec::new();
    for file in files::walk(dir, files::Links::DoNotFollow) {
        let file = file?;
        let path = file.path();
        if path
            .extension()
            .is_none_or(|extension| extension != "class")
        {
            continue;
        }
        let bytes = std::fs::read(path).with_context(|| files::cannot_read(path))?;
        if !bytes.contains_str(MAIN_NAME) {
            continue;
        }
        let without_extension = file.relative_path().with_extension("");
        let name = without_extension.to_string_lossy().replace('/', ".");
        let simple_name = name.rsplit('.').next().unwrap_or_default();
        let is_named = |wanted: &str| name == wanted || simple_name == wanted;
        candidates.push(Candidate {
            lacks_main_type: !bytes.contains_str(MAIN_TYPE),
            is_not_problems_driver: !included_stems.iter().any(|stem| *stem == simple_name),
            is_not_named_entry: !is_named(entry),
            is_not_named_like_file: !is_named(&main_stem.to_string_lossy())
                && !is_named(&plain_stem.to_string_lossy()),
            lacks_own_file: !dir.join(format!("{simple_name}.java")).exists(),
            name,
        });
    }
    Ok(candidates.into_iter().min().map(|best| best.name))
}
