//! Converts between the absolute paths that `judge` works with and the short ones that it prints.

use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

/// A path that would begin with more `..` than this is easier to read as an absolute path.
const MAX_STEPS_UP: usize = 3;

static CURRENT_DIR: LazyLock<PathBuf> = LazyLock::new(|| match std::env::current_dir() {
    Ok(dir) => dir,
    Err(error) => {
        // With an empty base, paths stay as they were written. A command that needs the current
        // folder reports the error when it looks for the workspace.
        tracing::debug!("cannot tell which folder is the current one: {error}");
        PathBuf::new()
    }
});

/// A path as the user would type it: relative to the current folder if it is near, and otherwise
/// absolute.
pub fn shown(path: &Path) -> String {
    for (steps_up, base) in CURRENT_DIR.ancestors().enumerate() {
        let is_root = base.parent().is_none();
        if steps_up > MAX_STEPS_UP || is_root {
            break;
        }
        if let Ok(below_base) = path.strip_prefix(base) {
            let mut relative = PathBuf::new();
            relative.extend(std::iter::repeat_n(Component::ParentDir, steps_up));
            relative.extend(below_base.components());
            if relative.as_os_str().is_empty() {
                return ".".into();
            }
            return relative.to_string_lossy().into();
        }
    }
    path.to_string_lossy().into()
}

/// The part of `path` below `base`, such as `week1/a`. A path outside `base` is returned whole.
pub fn name_within(base: &Path, path: &Path) -> String {
    let relative = path.strip_prefix(base).unwrap_or(path);
    relative.to_string_lossy().into()
}

/// The last part of `path`. It is empty for a path such as `/`, which has none.
pub fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into()
}

/// `path` made absolute, without `.` or `..`. Unlike `canonicalize`, this does not look at the file
/// system, so the path need not exist and links are not followed.
pub fn normalized(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for component in CURRENT_DIR.join(path).components() {
        if component == Component::ParentDir {
            normalized.pop();
        } else {
            normalized.push(component);
        }
    }
    normalized
}
