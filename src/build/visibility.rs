//! Works out which files and folders a sandboxed program may read.
//!
//! The sandbox denies everything except a list of *granted* paths, and granting a folder grants all
//! that is below it. A program needs the system's software and its own toolchain, but must not see
//! the *hidden* paths, such as a problem's expected files.

use crate::files;
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

/// Software that is installed for everyone, and the system files that runtimes read. `/usr` is not
/// granted as a whole, because people keep their own work in `/usr/src`.
const SYSTEM_PATHS: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/include",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/local/libexec",
    "/usr/local/include",
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/sys/devices/system/cpu",
];

/// The parts of an installation prefix that hold software. The prefix is not granted as a whole,
/// because one such as `~/.local` holds the user's own files too.
const PREFIX_PARTS: [&str; 9] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "pyvenv.cfg",
    "build.txt",
    "x86_64-*",
    "aarch64-*",
];

/// The paths that every program needs. Not all of them exist on any one machine.
pub fn system() -> impl Iterator<Item = PathBuf> {
    SYSTEM_PATHS.iter().map(PathBuf::from)
}

/// The paths that a tool needs if it is installed under `prefix`, as `PREFIX/bin/TOOL`.
pub fn software_in(prefix: &Path) -> impl Iterator<Item = PathBuf> {
    PREFIX_PARTS
        .iter()
        .flat_map(|part| expand(&prefix.join(part)))
}

/// The paths that match `pattern`, whose only wildcard is a `*` at the very end. A pattern without
/// one is returned as it is, whether or not it exists.
pub fn expand(pattern: &Path) -> Vec<PathBuf> {
    let name = files::file_name(pattern);
    let (Some(dir), Some(name_start)) = (pattern.parent(), name.strip_suffix('*')) else {
        return vec![pattern.to_owned()];
    };
    readable_entries(dir)
        .iter()
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(name_start))
        .map(DirEntry::path)
        .collect()
}

/// The paths to grant so that everything in `wanted` can be read, except what is in `hidden`. The
/// paths in `hidden` must be canonical.
///
/// The sandbox cannot make an exception inside a granted folder. So a folder that has something
/// hidden in it is not granted, and its other contents are granted one by one.
pub fn without(wanted: impl IntoIterator<Item = PathBuf>, hidden: &[PathBuf]) -> Vec<PathBuf> {
    let mut pending = Vec::new();
    for path in wanted {
        match path.canonicalize() {
            Ok(canonical) => pending.push(canonical),
            Err(error) => log_not_granted(&path, &error),
        }
    }

    let mut granted = Vec::new();
    while let Some(path) = pending.pop() {
        if hidden.contains(&path) {
            continue;
        }
        if hidden.iter().any(|secret| secret.starts_with(&path)) {
            pending.extend(children_except_links(&path));
        } else {
            granted.push(path);
        }
    }
    // Sorting puts a folder just before its contents, which need no grant of their own.
    granted.sort();
    granted.dedup_by(|inner, outer| inner.starts_with(outer));
    granted
}

/// Granting a link would grant whatever it leads to, which may be hidden. A link that is left out
/// still works if its target is granted.
fn children_except_links(dir: &Path) -> Vec<PathBuf> {
    let mut children = Vec::new();
    for entry in readable_entries(dir) {
        match entry.file_type() {
            Ok(file_type) if file_type.is_symlink() => {}
            Ok(_) => children.push(entry.path()),
            Err(error) => log_not_granted(&entry.path(), &error),
        }
    }
    children
}

fn readable_entries(dir: &Path) -> Vec<DirEntry> {
    let listing = match fs::read_dir(dir) {
        Ok(listing) => listing,
        Err(error) => {
            log_not_granted(dir, &error);
            return Vec::new();
        }
    };
    let mut entries = Vec::new();
    for entry in listing {
        match entry {
            Ok(entry) => entries.push(entry),
            Err(error) => log_not_granted(dir, &error),
        }
    }
    entries
}

/// A path that `judge` cannot read is left out, which errs on the safe side. Many of the
/// usual paths do not exist on any one machine, and those are not worth a line.
fn log_not_granted(path: &Path, error: &io::Error) {
    if error.kind() != io::ErrorKind::NotFound {
        tracing::debug!("the sandbox does not grant {}: {error}", path.display());
    }
}
