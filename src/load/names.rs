//! What the names of files and folders mean in a native problem.

use super::pairing::WordedPath;
use crate::build::Languages;
use crate::files;
use crate::model::DataKind;
use bstr::ByteSlice;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub const PROBLEM_FILE: &str = "problem.toml";
pub const PACKAGE_FILE: &str = "problem.yaml";
pub const POLYGON_FILE: &str = "problem.xml";
pub const TEST_DIRS: [&str; 4] = ["tests", "test", "testcases", "test_cases"];

/// The group whose cases run first, and are public unless the settings say otherwise.
pub const SAMPLE_GROUP: &str = "sample";

/// The extensions of what a case may have besides its input and its expected file.
pub const CASE_SETTINGS: &str = "toml";
pub const CASE_FILES: &str = "files";
pub const CASE_OUTFILES: &str = "outfiles";

/// Whether a file of this name holds the settings of a problem, a workspace or a Cargo package.
pub fn is_other_settings_name(name: &str) -> bool {
    [PROBLEM_FILE, "judge.toml", "cargo.toml"]
        .iter()
        .any(|known| name.eq_ignore_ascii_case(known))
}

pub fn is_tests_folder_name(name: &str) -> bool {
    TEST_DIRS
        .iter()
        .any(|known| name.eq_ignore_ascii_case(known))
}

/// Whether this is named like a case's `.files` or `.outfiles`.
pub fn is_case_folder_name(name: &OsStr) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    extension.eq_ignore_ascii_case(CASE_FILES) || extension.eq_ignore_ascii_case(CASE_OUTFILES)
}

/// Whether `dir` is a Polygon package. With a `problem.toml`, it is a native problem that was made
/// from one. Other programs have files of that name too, so the start of the file is looked at.
/// An empty one counts, so that the error for a failed download names the file.
pub fn is_polygon_package(dir: &Path) -> bool {
    let read = files::read_data_start(&DataKind::Text.file(dir.join(POLYGON_FILE)), 1024);
    let is_polygons = |start: &[u8]| start.contains_str("<problem") || start.trim().is_empty();
    read.is_ok_and(|start| is_polygons(&start.bytes)) && !dir.join(PROBLEM_FILE).exists()
}

/// The judge whose settings file has this lower-case name.
pub fn foreign_format(file_name: &str) -> Option<&'static str> {
    match file_name {
        "task.yaml" => Some("CMS"),
        "init.yml" => Some("DMOJ"),
        "info.toml" => Some("Library Checker"),
        "problem.conf" => Some("UOJ"),
        "domjudge-problem.ini" => Some("DOMjudge"),
        _ => None,
    }
}

/// Whether this can name a case or a problem. It must be a path that stays below its folder, and
/// that would not be passed over as clutter.
pub fn is_case_name(name: &str) -> bool {
    name.split('/').all(|part| {
        let is_reserved = files::is_clutter(part.as_ref()) || is_case_folder_name(part.as_ref());
        !part.is_empty() && !is_reserved && !part.contains(char::is_control)
    })
}

/// Whether a file of this name could be a case file, a program or settings.
pub fn is_problem_file(path: &Path, languages: &Languages) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_settings = ["toml", "yaml", "yml", "xml", "prob"]
        .iter()
        .any(|known| extension == *known);
    // Anything in a folder of cases may be one. The folders far above are not the problem's.
    let nearest: PathBuf = path
        .iter()
        .rev()
        .take(2)
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .collect();
    let is_among_cases = path
        .parent()
        .is_some_and(|dir| is_tests_folder_name(&files::file_name(dir)));
    is_settings
        || is_among_cases
        || path.iter().any(is_case_folder_name)
        || WordedPath::new(&nearest, "")
            .words
            .iter()
            .any(|word| !word.is_weak)
        || languages.iter().any(|language| language.is_code(path))
}
