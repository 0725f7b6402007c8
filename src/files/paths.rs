//! Converts between the absolute paths that `judge` works with and the short ones that it prints.

use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

/// A path that would begin with more `..` than this is easier to read as an absolute path.
const MAX_STEPS_UP: usize = 3;

/// Linux takes a path with more links than this for a loop, and refuses to open it.
const MAX_LINKS: usize = 40;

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

/// The steps that lead from `folder` to `path`, such as `../lib/a.c`. Both must be normalized.
pub fn relative_path(folder: &Path, path: &Path) -> PathBuf {
    let pairs = folder.iter().zip(path);
    let shared = pairs.take_while(|(left, right)| left == right).count();
    let steps_up = folder.iter().skip(shared).map(|_| "..".as_ref());
    steps_up.chain(path.iter().skip(shared)).collect()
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

/// `path` made absolute, without `.` or `..`. It leads to the file that the system would open.
///
/// Unlike with `canonicalize`, the path need not exist, and links keep their names. The exception
/// is a link before `..`, since that means the folder above the link's target.
pub fn normalized(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for component in CURRENT_DIR.join(path).components() {
        if component != Component::ParentDir {
            normalized.push(component);
            continue;
        }
        if normalized.is_symlink() {
            normalized = real_path(&normalized);
        }
        normalized.pop();
    }
    normalized
}

/// Like [`normalized`], but for a place in a copy of a folder, where there are no links.
pub fn normalized_ignoring_links(path: &Path) -> PathBuf {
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

/// Where `path` leads once every link is followed, even if there is no file there yet.
pub fn real_path(path: &Path) -> PathBuf {
    let mut links_left = MAX_LINKS;
    follow_links(&CURRENT_DIR.join(path), &mut links_left)
}

fn follow_links(path: &Path, links_left: &mut usize) -> PathBuf {
    let mut real = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            real.pop();
            continue;
        }
        real.push(component);
        // `read_link` fails on whatever is not a link.
        if *links_left > 0
            && let Ok(target) = real.read_link()
        {
            *links_left -= 1;
            real.pop();
            real = follow_links(&real.join(target), links_left);
        }
    }
    real
}
