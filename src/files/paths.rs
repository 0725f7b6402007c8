//! Paths, as they are kept and as they are shown.

use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

static CURRENT_DIR: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::current_dir().unwrap_or_default());

/// A path as the user would type it in the current folder.
pub fn shown(path: &Path) -> String {
    let near = CURRENT_DIR
        .ancestors()
        .take(4)
        .filter(|base| base.parent().is_some());
    for (steps, base) in near.enumerate() {
        if let Ok(rest) = path.strip_prefix(base) {
            let relative: PathBuf = std::iter::repeat_n(Component::ParentDir, steps)
                .chain(rest.components())
                .collect();
            let relative = relative.to_string_lossy();
            return if relative.is_empty() {
                ".".into()
            } else {
                relative.into()
            };
        }
    }
    path.to_string_lossy().into()
}

/// `path` from `base`, with forward slashes, as a name.
pub fn name_within(base: &Path, path: &Path) -> String {
    path.strip_prefix(base)
        .unwrap_or(path)
        .to_string_lossy()
        .into()
}

pub fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// Absolute, with `.` and `..` worked out by name alone.
pub fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in CURRENT_DIR.join(path).components() {
        if component == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(component);
        }
    }
    normal
}
