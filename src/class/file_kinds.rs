//! What the name of a file in a hand-in says about it.

use crate::build::Languages;
use crate::files;
use crate::model::MIB;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// A larger file that is not code, such as a video, is never unpacked or copied.
const MAX_OTHER_FILE_BYTES: u64 = MIB;

const OTHER_ARCHIVES: [&str; 7] = ["7z", "bz2", "gz", "rar", "tar", "tgz", "xz"];

/// Only tools make folders of these names.
const TOOL_FOLDERS: [&str; 5] = [
    "CMakeFiles",
    "conda-meta",
    "dist-packages",
    "node_modules",
    "site-packages",
];

/// A person might choose the names of these folders too. So they count as generated only beside
/// the file that shows which tool was used.
const FOLDERS_BESIDE: [(&str, &[&str]); 8] = [
    (
        "pyvenv.cfg",
        &["bin", "Scripts", "lib", "Lib", "lib64", "Include", "share"],
    ),
    ("setup.py", &["build", "dist"]),
    ("pyproject.toml", &["build", "dist"]),
    ("pom.xml", &["target"]),
    ("build.gradle", &["build"]),
    ("build.gradle.kts", &["build"]),
    ("Cargo.toml", &["target"]),
    ("CMakeCache.txt", &["_deps"]),
];

pub fn is_zip(name: &Path) -> bool {
    has_extension(name, &["zip"])
}

pub fn is_other_archive(name: &Path) -> bool {
    has_extension(name, &OTHER_ARCHIVES)
}

fn has_extension(name: &Path, extensions: &[&str]) -> bool {
    let actual = name.extension().unwrap_or_default();
    extensions.iter().any(|e| actual.eq_ignore_ascii_case(e))
}

pub fn may_hold_work(path: &Path, languages: &Languages) -> bool {
    path.is_dir() || is_zip(path) || languages.of_file(path).is_some()
}

/// False if only the name of the file is of any use.
pub fn content_matters(name: &Path, size: u64, languages: &Languages) -> bool {
    size <= MAX_OTHER_FILE_BYTES || is_zip(name) || languages.of_file(name).is_some()
}

pub fn is_tool_folder(name: &OsStr) -> bool {
    TOOL_FOLDERS.iter().any(|folder| name == *folder)
}

/// Tells which of a hand-in's files were made by tools, and not by the student.
pub struct GeneratedFiles {
    folders: HashSet<PathBuf>,
    /// The folders with an `index.html`, which Javadoc, Doxygen and test reports all write.
    page_folders: HashSet<PathBuf>,
}

impl GeneratedFiles {
    /// `names` are those of all the hand-in's files.
    pub fn among<'a>(
        mut names: impl Iterator<Item = &'a PathBuf> + Clone,
        languages: &Languages,
    ) -> Self {
        let mut generated = Self {
            folders: HashSet::new(),
            page_folders: HashSet::new(),
        };
        for name in names.clone() {
            for (sign, folders) in FOLDERS_BESIDE {
                if name.ends_with(sign) {
                    let beside = folders.iter().map(|folder| name.with_file_name(folder));
                    generated.folders.extend(beside);
                }
            }
            if name.ends_with("index.html") {
                generated
                    .page_folders
                    .extend(name.parent().map(Path::to_owned));
            }
        }
        // If the scripts of a page are all the code that there is, the student wrote them.
        let is_code = |name: &Path| languages.of_file(name).is_some_and(|one| !one.auxiliary);
        if !names.any(|name| is_code(name) && !generated.contains(name)) {
            generated.page_folders.clear();
        }
        generated
    }

    pub fn contains(&self, name: &Path) -> bool {
        let is_below = |set: &HashSet<PathBuf>| name.ancestors().any(|above| set.contains(above));
        let is_unwanted_part = |part| is_tool_folder(part) || files::is_clutter(part);
        // Pages may be generated right beside the sources, so only their scripts are left out.
        let is_script_of_page = has_extension(name, &["js"]) && is_below(&self.page_folders);
        name.iter().any(is_unwanted_part) || is_below(&self.folders) || is_script_of_page
    }
}
