//! Finds out which headers a C or C++ compiler read from outside the sources.
//!
//! GCC and Clang each append the headers to a file that an environment variable names. Unlike a
//! flag, a variable also reaches a compiler that a workspace's own command or script starts, and
//! every other compiler ignores it.

use crate::files::{self, Links};
use anyhow::Result;
use bstr::ByteSlice;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

/// The lists are named by relative paths, because GCC would cut a path at its first space.
const GCC_LIST: &str = "judge-headers-gcc";
const CLANG_LIST: &str = "judge-headers-clang";

pub const VARIABLES: [(&str, &str); 3] = [
    // GCC's `DEPENDENCIES_OUTPUT` would leave out the system's headers.
    ("SUNPRO_DEPENDENCIES", GCC_LIST),
    ("CC_PRINT_HEADERS", "1"),
    ("CC_PRINT_HEADERS_FILE", CLANG_LIST),
];

/// Removes the lists from the build in `root`, and returns the headers that lie outside it.
pub fn take(root: &Path) -> Result<BTreeSet<PathBuf>> {
    let mut headers = BTreeSet::new();
    // A build script may have started the compiler in any folder.
    for entry in files::walk(root, Links::DoNotFollow) {
        let entry = entry?;
        // A flag such as `-MD` makes GCC write its list to a file of this kind instead.
        if entry
            .path()
            .extension()
            .is_some_and(|extension| extension == "d")
            && entry.file_type().is_file()
        {
            let named = paths_in_make_rules(&fs::read(entry.path())?);
            // The file may also be a source in the language D.
            headers.extend(named.into_iter().filter(|path| path.is_file()));
        }
        let parse = match entry.file_name().to_str() {
            Some(GCC_LIST) => paths_in_make_rules,
            Some(CLANG_LIST) => paths_on_lines,
            _ => continue,
        };
        if entry.file_type().is_file() {
            headers.extend(parse(&fs::read(entry.path())?));
            fs::remove_file(entry.path())?;
        }
    }
    headers.retain(|header| header.is_absolute() && !header.starts_with(root));
    Ok(headers)
}

/// GCC writes rules for Make, such as `a.o: /usr/include/stdio.h /my\ headers/b.h`. The targets
/// are returned too, but their paths are relative.
fn paths_in_make_rules(rules: &[u8]) -> Vec<PathBuf> {
    let rules = rules.replace("\\\n", " ").replace("$$", "$");
    // No path holds a zero byte, so one can stand for an escaped space.
    let rules = rules.replace("\\#", "#").replace("\\ ", "\0");
    let words = rules.split(u8::is_ascii_whitespace);
    words.map(|word| path(word.replace("\0", " "))).collect()
}

/// Clang writes each path on a line, escaped as in a string literal.
fn paths_on_lines(list: &[u8]) -> Vec<PathBuf> {
    let unescaped = list.replace("\\\"", "\"").replace("\\\\", "\\");
    unescaped.lines().map(|line| path(line.to_vec())).collect()
}

fn path(bytes: Vec<u8>) -> PathBuf {
    OsString::from_vec(bytes).into()
}
