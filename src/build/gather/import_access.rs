//! Decides which files a program may import.
//!
//! `judge` reads imported files itself, outside the sandbox. Without these rules, a solution could
//! `#include` a case's expected output or the reference solution.
//!
//! A file's *real path* is its path with all symbolic links resolved.

use super::request::{Request, Role};
use crate::build::environment::BuildEnvironment;
use crate::build::language::{Grammar, Language};
use crate::files;
use crate::model::{Author, MIB};
use regex::bytes::Regex;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const MAX_HEADER_BYTES: u64 = 4 * MIB;
static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m-u)^\s*#(\s*include\s*["<]|define |ifndef |pragma )"#)
        .expect("the pattern is fixed, and valid")
});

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

    /// Whether `path`, which is among the files around the program, may be imported.
    pub fn allows(&self, path: &Path) -> bool {
        let Some(real) = real_path(path) else {
            return false;
        };
        // Both names are checked, because a link that is named like code could lead to a case.
        self.is_within_import_root(path, &real)
            && self.is_code(path)
            && self.is_code(&real)
            && !self.is_private(&real)
    }

    /// Whether `path` is code in one of the workspace's `include_paths`, and is not hidden.
    pub fn allows_from_library(&self, path: &Path) -> bool {
        let path = files::normalized(path);
        let Some(real) = real_path(&path) else {
            return false;
        };
        real.is_file()
            && self.is_within_library(&path, &real)
            && self.is_code(&path)
            && self.is_code(&real)
            && !self.is_private(&real)
    }

    fn is_within_library(&self, path: &Path, real: &Path) -> bool {
        let environment = self.request.environment;
        for library in &environment.include_paths {
            if path.starts_with(library)
                && let Some(real_library) = real_path(library)
                && !is_hidden_within(&real_library, real, environment)
            {
                return true;
            }
        }
        false
    }

    fn is_code(&self, path: &Path) -> bool {
        let has_preprocessor = matches!(self.language.grammar, Some(Grammar::C | Grammar::Cpp));
        self.language.is_code(path) || (has_preprocessor && is_header_without_extension(path))
    }

    /// A link may lead out of the import root only if the program is trusted.
    fn is_within_import_root(&self, path: &Path, real: &Path) -> bool {
        let source = self.request.source;
        let (Some(root), Some(real_root)) = (&source.import_root, &self.real_import_root) else {
            return false;
        };
        real.starts_with(real_root) || (source.author == Author::Problem && path.starts_with(root))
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

/// C++ libraries have headers without an extension, such as `atcoder/all`. Only a line for the
/// preprocessor tells those from other files.
fn is_header_without_extension(path: &Path) -> bool {
    if path.extension().is_some() {
        return false;
    }
    match files::read(path, MAX_HEADER_BYTES) {
        Ok(text) => DIRECTIVE.is_match(&text),
        Err(error) => {
            // The compiler reports the header as missing.
            tracing::debug!(?path, %error, "cannot tell whether this is a header");
            false
        }
    }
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
