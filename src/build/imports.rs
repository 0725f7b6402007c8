//! Brings along the headers and modules that a program names, and only code: never a test file.

use super::environment::BuildEnvironment;
use super::error::BuildError;
use super::sources::{Role, Sources, list};
use crate::files;
use crate::model::{BuildSettings, Source};
use bstr::ByteSlice;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub fn follow(
    sources: &mut Sources,
    source: &Source,
    role: Role,
    build_settings: &BuildSettings,
    environment: &BuildEnvironment,
) -> Result<(), BuildError> {
    let language = sources.language.clone();
    let patterns = language
        .imports
        .iter()
        .map(|import| Ok((import, import.pattern.regex()?)))
        .collect::<anyhow::Result<Vec<_>>>()?;
    let import_root = source
        .import_root
        .as_ref()
        .and_then(|import_root| import_root.canonicalize().ok());
    let may_take = |path: &Path| {
        let Ok(real) = path.canonicalize() else {
            return false;
        };
        let is_private = role == Role::Solution
            && build_settings.private_sources.iter().any(|other| {
                *other != source.path
                    && other
                        .canonicalize()
                        .is_ok_and(|other| real.starts_with(other))
            });
        // Another's link is followed no further than the code that lies beside it anyway.
        let within = |import_root: &PathBuf| {
            real.starts_with(import_root)
                || (!source.untrusted
                    && source
                        .import_root
                        .as_ref()
                        .is_some_and(|import_root| path.starts_with(import_root)))
        };
        import_root.as_ref().is_some_and(within)
            && !is_private
            && language.is_code(path)
            && language.is_code(&real)
    };

    // Each file's place in the build, and the folder that it came from.
    let mut pending: Vec<(PathBuf, Option<PathBuf>)> = sources
        .files
        .keys()
        .map(|place| (place.clone(), None))
        .collect();
    while let Some((place, library_dir)) = pending.pop() {
        let stem = place.file_stem().unwrap_or_default().to_string_lossy();
        let mut names = BTreeSet::new();
        for (import, pattern) in &patterns {
            for found in pattern
                .captures_iter(&sources.files[&place])
                .filter_map(|captures| captures.get(1))
            {
                let found = found.as_bytes().to_str_lossy();
                let words = found
                    .split(|c: char| import.each_word && !c.is_alphanumeric() && c != '_')
                    .filter(|word| !word.is_empty());
                names.extend(words.flat_map(|word| {
                    import
                        .files
                        .iter()
                        .map(|file| file.replace("{stem}", &stem).replace("{name}", word))
                }));
            }
        }
        let dir = place.parent().unwrap_or(&place);
        for name in names.iter().filter(|name| !name.starts_with('/')) {
            let beside = files::normalized(&dir.join(name));
            let mut found: Vec<(PathBuf, PathBuf, bool)> = Vec::new();
            if library_dir.is_none() {
                let package = beside.is_dir()
                    && !sources.base.starts_with(&beside)
                    && beside.starts_with(source.import_root.as_ref().unwrap_or(&sources.base));
                let paths = if package {
                    list(&beside, false).unwrap_or_default()
                } else {
                    vec![beside.clone()]
                };
                found.extend(
                    paths
                        .into_iter()
                        .filter(|path| path.is_file() && may_take(path))
                        .map(|path| (path.clone(), path, false)),
                );
            }
            if found.is_empty() {
                let near = library_dir
                    .iter()
                    .map(|library| (library.join(name), beside.clone()));
                let on_path = environment.include_paths.iter().map(|library| {
                    (
                        library.join(name),
                        files::normalized(&sources.base.join(name)),
                    )
                });
                found.extend(
                    near.chain(on_path)
                        .find(|(path, _)| is_library_file(path, environment))
                        .map(|(path, place)| (path, place, true)),
                );
            }
            for (path, place, in_library) in found {
                if !sources.files.contains_key(&place) {
                    sources.load(&path, place.clone(), build_settings)?;
                    pending.push((
                        place,
                        path.parent().filter(|_| in_library).map(Path::to_owned),
                    ));
                }
            }
        }
    }
    Ok(())
}

/// Within an include path, and not within a problem that happens to lie there.
fn is_library_file(path: &Path, environment: &BuildEnvironment) -> bool {
    let path = files::normalized(path);
    let Ok(real) = path.canonicalize() else {
        return false;
    };
    let serves = |library: &PathBuf| {
        let library_real = library.canonicalize().unwrap_or_default();
        path.starts_with(library)
            && !environment.hidden.iter().any(|secret| {
                real.starts_with(secret)
                    && secret.starts_with(&library_real)
                    && *secret != library_real
            })
    };
    real.is_file() && environment.include_paths.iter().any(serves)
}
