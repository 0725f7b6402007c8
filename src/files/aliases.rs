//! Finds all the paths that lead to one file. Each such path is an *alias* of the file.

use super::paths::real_path;
use super::walk::walk_with_folders;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

/// Knows the aliases that lie within some folders.
#[derive(Default)]
pub struct Aliases {
    /// Those folders and the symbolic links in them, by where each one leads.
    by_target: HashMap<PathBuf, Vec<PathBuf>>,
}

impl Aliases {
    pub fn add_folder(&mut self, dir: &Path) {
        self.add(dir);
        for entry in walk_with_folders(dir) {
            match entry {
                Ok(entry) if entry.path_is_symlink() => self.add(entry.path()),
                Ok(_) => {}
                Err(error) => match error.path() {
                    // A link that leads nowhere is an alias of a file that may yet be written.
                    Some(path) if path.is_symlink() && !path.exists() => self.add(path),
                    // No case can be read through a loop, or from a folder that cannot be listed.
                    _ => tracing::debug!(%error, "while looking for links"),
                },
            }
        }
    }

    fn add(&mut self, path: &Path) {
        let paths = self.by_target.entry(real_path(path)).or_default();
        paths.push(path.to_owned());
    }

    /// `real` must have no links in it. The file need not exist.
    pub fn of(&self, real: &Path) -> BTreeSet<PathBuf> {
        let mut aliases = BTreeSet::new();
        for (steps_up, target) in real.ancestors().enumerate() {
            let Some(paths) = self.by_target.get(target) else {
                continue;
            };
            let parts_of_target = real.components().count() - steps_up;
            for path in paths {
                let mut alias = path.clone();
                alias.extend(real.components().skip(parts_of_target));
                aliases.insert(alias);
            }
        }
        aliases
    }
}
