//! Which parts of the file system a sandboxed program is shown.

use std::path::{Path, PathBuf};

/// Software that is installed for everyone. Not `/usr` as a whole: people work in `/usr/src`.
#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/include",
    "/usr/share", "/usr/local/bin", "/usr/local/lib", "/usr/local/lib64", "/usr/local/libexec",
    "/usr/local/include", "/nix/store", "/gnu/store", "/home/linuxbrew/.linuxbrew",
    "/etc/ld.so.cache", "/etc/localtime", "/dev/zero", "/dev/random", "/dev/urandom",
    "/sys/devices/system/cpu",
];

/// The parts of an installation prefix that hold software. A prefix such as `~/.local` holds
/// the user's own files too.
const PREFIX_PARTS: [&str; 8] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "pyvenv.cfg",
    "x86_64-*",
    "aarch64-*",
];

pub fn system() -> impl Iterator<Item = PathBuf> {
    SYSTEM.iter().map(PathBuf::from)
}

pub fn software_in(prefix: &Path) -> impl Iterator<Item = PathBuf> {
    PREFIX_PARTS
        .iter()
        .flat_map(|part| expand(&prefix.join(part)))
}

/// The paths that a pattern names; its last part may end in `*`.
pub fn expand(pattern: &Path) -> Vec<PathBuf> {
    let name = pattern.file_name().unwrap_or_default().to_string_lossy();
    match (pattern.parent(), name.strip_suffix('*')) {
        (Some(dir), Some(start)) => entries(dir)
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(start))
            .map(|entry| entry.path())
            .collect(),
        _ => vec![pattern.to_owned()],
    }
}

/// `wanted`, less everything `hidden`, whose paths are canonical. The sandbox can only grant, so a
/// folder with something hidden inside is replaced by its other contents.
pub fn without(wanted: impl IntoIterator<Item = PathBuf>, hidden: &[PathBuf]) -> Vec<PathBuf> {
    let mut pending: Vec<_> = wanted
        .into_iter()
        .filter_map(|path| path.canonicalize().ok())
        .collect();
    let mut granted = Vec::new();
    while let Some(path) = pending.pop() {
        if !hidden.iter().any(|secret| secret.starts_with(&path)) {
            granted.push(path);
        } else if !hidden.contains(&path) {
            // A link is judged by where it leads, which is granted or not in its own right.
            pending.extend(
                entries(&path)
                    .filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()))
                    .map(|entry| entry.path()),
            );
        }
    }
    granted.sort();
    granted.dedup_by(|inner, outer| inner.starts_with(outer));
    granted
}

fn entries(dir: &Path) -> impl Iterator<Item = std::fs::DirEntry> + use<> {
    std::fs::read_dir(dir).into_iter().flatten().flatten()
}
