//! Where the package format names or detects languages differently from `judge`.

use crate::files;
use anyhow::Result;
use bstr::ByteSlice;
use std::io::Read;
use std::path::Path;

/// How much of a script is searched for its `#!` line.
const MAX_SHEBANG_BYTES: u64 = 200;

/// `judge`'s name for one of the format's language codes.
pub fn language_name(code: &str) -> String {
    let name = match code {
        "python3" => "python",
        "bash" => "shell",
        other => other,
    };
    name.to_owned()
}

/// For a code that means a language together with a library, `judge`'s name for the language.
pub fn without_library(code: &str) -> Option<&'static str> {
    match code {
        "cgmp" => Some("c"),
        "cppgmp" => Some("cpp"),
        "javaalgs4" => Some("java"),
        "python3numpy" => Some("python"),
        _ => None,
    }
}

/// Contests run Python with PyPy, and their packages rely on it. NumPy is the exception, because
/// it is installed for the usual Python. `allowed` are the codes that the package lists.
pub fn preferred_variants(allowed: Option<&[String]>) -> Vec<String> {
    if allowed.is_some_and(|codes| codes.iter().any(|code| code == "python3numpy")) {
        return Vec::new();
    }
    vec!["pypy".into()]
}

/// The language of a file or folder, if the format has a rule for it that `judge`'s own extensions
/// lack: `.C` is C++, and a `#!` line can ask for Python 2.
pub fn special_language(path: &Path) -> Option<String> {
    match detect(path) {
        Ok(language) => language,
        Err(error) => {
            // If the program is ever needed, building it reads it again and reports the error.
            tracing::debug!(
                "cannot tell the language of {path:?}: {:?}",
                format!("{error:#}")
            );
            None
        }
    }
}

fn detect(path: &Path) -> Result<Option<String>> {
    if path.is_dir() {
        let children = files::children(path)?;
        let mut inner_files = children.iter().filter(|child| child.is_file());
        return Ok(inner_files.find_map(|file| special_language(file)));
    }
    let extension = path.extension().unwrap_or_default();
    if extension == "C" {
        return Ok(Some("cpp".into()));
    }
    if extension == "py" && asks_for_python2(path)? {
        return Ok(Some("python2".into()));
    }
    Ok(None)
}

fn asks_for_python2(script: &Path) -> Result<bool> {
    let (file, _) = files::open(script, u64::MAX)?;
    let mut start = Vec::new();
    file.take(MAX_SHEBANG_BYTES).read_to_end(&mut start)?;
    let first_line = start.lines().next().unwrap_or_default();
    Ok(first_line.starts_with(b"#!") && first_line.contains_str("python2"))
}
