//! Recognises the files that lie around a program: its tests, libraries and build scripts.

use super::code::CodeFile;
use std::ffi::OsStr;
use std::path::Path;

const TEST_FOLDERS: [&str; 6] = ["test", "tests", "testing", "spec", "benches", "__tests__"];
/// The modules, packages and headers of test frameworks, without an extension.
const FRAMEWORKS: [&str; 11] = [
    "boost/test",
    "catch",
    "catch2",
    "catch_amalgamated",
    "criterion",
    "CUnit",
    "gtest",
    "junit",
    "org.junit",
    "pytest",
    "unittest",
];
const LIBRARY_FOLDERS: [&str; 4] = ["external", "third-party", "third_party", "vendor"];
const TOOL_FILES: [&str; 5] = [
    "__init__.py",
    "build.rs",
    "conf.py",
    "conftest.py",
    "setup.py",
];

pub fn uses_test_framework(file: &CodeFile) -> bool {
    let is_framework = |imported: &str| {
        let mut rests = FRAMEWORKS
            .iter()
            .filter_map(|name| imported.strip_prefix(name));
        rests.any(|rest| rest.is_empty() || rest.starts_with(['.', '/']))
    };
    let mut imports = file.outline().imports.iter();
    imports.any(|import| is_framework(&import.name))
}

/// Beginners often call a new program `test.py` or `Test.java`.
pub fn has_beginners_name(name: &Path) -> bool {
    let stem = name.file_stem().unwrap_or_default();
    stem.eq_ignore_ascii_case("test") && !is_in_test_folder(name)
}

fn is_in_test_folder(name: &Path) -> bool {
    let mut folders = name.parent().unwrap_or(name).iter();
    folders.any(|folder| TEST_FOLDERS.iter().any(|t| folder.eq_ignore_ascii_case(t)))
}

/// Such as `tests/main.c`, `test_sum.py`, `sum.test.js` and `SumTest.java`, but not `contest.c`.
pub fn is_named_like_test(name: &Path) -> bool {
    let is_test_word = |word: &str| ["test", "tests"].contains(&word.to_lowercase().as_str());
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let starts_word = |rest: &str| rest.starts_with(char::is_uppercase);
    is_in_test_folder(name)
        || stem.split(['_', '-', '.']).any(is_test_word)
        || stem.ends_with("Test")
        || stem.ends_with("Tests")
        || stem.strip_prefix("Test").is_some_and(starts_word)
}

/// A file for a build tool, or one of a library that the student copied in.
pub fn is_tool_or_library(name: &Path) -> bool {
    let is_library = |folder: &OsStr| LIBRARY_FOLDERS.iter().any(|known| folder == *known);
    name.iter().any(is_library) || TOOL_FILES.iter().any(|tool_file| name.ends_with(tool_file))
}
