//! What the workspace decides about every build.

use super::language::Languages;
use std::path::PathBuf;
use std::sync::Arc;

pub struct BuildEnvironment {
    pub languages: Arc<Languages>,
    /// The workspace's folder.
    pub root: PathBuf,
    /// Folders of libraries that any program may import.
    pub include_paths: Vec<PathBuf>,
    /// False if nothing may be fetched from the network, not even for the user's own code.
    pub may_download: bool,
    /// Canonical paths that no program may see, even if they lie inside a system folder.
    pub hidden: Vec<PathBuf>,
}

impl BuildEnvironment {
    /// The meaning of a path in the settings, which starts from the home folder or the workspace.
    pub(super) fn resolve(&self, path: &str) -> PathBuf {
        match (path.strip_prefix("~/"), dirs::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.root.join(path),
        }
    }
}
