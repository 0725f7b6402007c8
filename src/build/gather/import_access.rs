//! Decides which files a program may import.
//!
//! `judge` reads imported files itself, outside the sandbox. Without these rules, a solution could
//! `#include` a case's expected output or the reference solution.
//!
//! A file's *real path* is its path with all symbolic links resolved.

use super::request::{Request, Role};
use crate::build::environment::BuildEnvironment;
use crate::build::language::Language;
use crate::files;
use std::path::{Path, PathBuf};

/// The rules for the files around the program. Libraries have their own: see [`is_library_file`].
pub struct ImportAccess<'a> {
    request: &'a Request<'a>,
    language: &'a Language,
    real_import_root: Option<PathBuf>,
}

impl<'a> ImportAccess<'a> {
    pub fn new(request: &'a Request<'a>, language: &'a Language) -> Self {
        Self {
            request,
            language,
            real_import_root: request.source.import_root.as_deref().and_then(real_path),
        }
    }

    pub fn allows(&self, path: &Path) -> bool {
        let Some(real) = real_path(path) else {
            return false;
        };
        // Both names are checked, because a link that is named like code could lead to a case.
        let is_code = self.language.is_code(path) && self.language.is_code(&real);
        is_code && self.is_within_import_root(path, &real) && !self.is_private(&real)
    }

    /// A link may lead out of the import root only if the program is trusted.
    fn is_within_import_root(&self, path: &Path, real: &Path) -> bool {
        let source = self.request.source;
        let (Some(root), Some(real_root)) = (&source.import_root, &self.real_import_root) else {
            return false;
        };
        real.starts_with(real_root) || (!source.untrusted && path.starts_with(root))
    }

    /// A solution may not import the problem's other solutions, or its checkers.
    fn is_private(&self, real: &Path) -> bool {
        if self.request.role != Role::Solution {
            return false;
        }
        for private in &self.request.settings.private_sources {
            if *private != self.request.source.path
                && let Some(real_private) = real_path(private)
                && real.starts_with(real_private)
            {
                return true;
            }
        }
        false
    }
}

/// Whether `path` is a file in one of the workspace's `include_paths`, and is not hidden.
pub fn is_library_file(path: &Path, environment: &BuildEnvironment) -> bool {
    let path = files::normalized(path);
    let Some(real) = real_path(&path) else {
        return false;
    };
    if !real.is_file() {
        return false;
    }
    for library in &environment.include_paths {
        if path.starts_with(library)
            && let Some(real_library) = real_path(library)
            && !is_hidden_within(&real_library, &real, environment)
        {
            return true;
        }
    }
    false
}

/// A hidden folder inside a library, such as a problem, stays hidden. A library inside a hidden
/// folder, such as the workspace, was listed on purpose and can be used.
fn is_hidden_within(real_library: &Path, real_file: &Path, environment: &BuildEnvironment) -> bool {
    environment.hidden.iter().any(|hidden| {
        let is_inside_library = hidden.starts_with(real_library) && hidden != real_library;
        is_inside_library && real_file.starts_with(hidden)
    })
}

/// `None` if there is no such file, or if it is out of reach.
fn real_path(path: &Path) -> Option<PathBuf> {
    match files::if_exists(path.canonicalize()) {
        Ok(real) => real,
        Err(error) => {
            // What cannot be reached cannot be read either, so it is as good as absent.
            tracing::debug!(?path, %error, "cannot resolve this path while following imports");
            None
        }
    }
}
