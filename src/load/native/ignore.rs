//! The `ignore` setting: globs for the paths in a problem's folder that are not cases.

use crate::load::settings::{ProblemSettings, SettingsFile};
use crate::model::matches_name_or_folder;
use anyhow::Result;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use std::path::{Path, PathBuf};

pub struct Ignored {
    problem_dir: PathBuf,
    globs: GlobSet,
}

impl Ignored {
    pub fn read(dir: &Path, settings: &ProblemSettings, file: &SettingsFile) -> Result<Self> {
        let mut globs = GlobSetBuilder::new();
        for setting in &settings.ignore {
            // A folder covers all that is in it, so `old`, `old/` and `old/**` mean the same.
            let pattern = setting.get_ref().trim_start_matches("./");
            let pattern = pattern.trim_end_matches("/**").trim_end_matches('/');
            // If `*` matched a slash, `*.txt` would drop cases in folders that it does not name.
            let glob = GlobBuilder::new(pattern).literal_separator(true).build();
            globs.add(glob.map_err(|error| file.error(setting.span(), &error.to_string()))?);
        }
        Ok(Self {
            problem_dir: dir.to_owned(),
            globs: globs.build()?,
        })
    }

    /// Whether a glob matches `path`, or a folder above it.
    pub fn covers(&self, path: &Path) -> bool {
        if self.globs.is_empty() {
            return false;
        }
        let relative = path.strip_prefix(&self.problem_dir).unwrap_or(path);
        matches_name_or_folder(&self.globs, relative)
    }
}
