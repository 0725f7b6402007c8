//! Finds the *starts* among a student's files in one language: the places where a program may
//! begin. With a driver, these are the files that define what the driver uses.

use super::code::CodeFile;
use super::driver::Included;
use super::side_files::{is_named_like_test, is_tool_or_library, uses_test_framework};
use crate::build::Language;
use std::path::Path;

#[derive(Clone)]
pub struct Start<'a> {
    pub file: &'a CodeFile,
    /// Set if the file has several classes with a `main` method.
    pub class: Option<String>,
    pub kind: StartKind,
}

/// A later kind is taken only if there is no start of an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StartKind {
    EntryPoint,
    /// An entry point that is named like a test, or that imports a test framework, but not both.
    MayBeTest,
    /// A file with no entry point. Building it tells the student what is wrong.
    OtherSource,
    UnitTest,
}

pub fn find_starts<'a>(
    files: &'a [CodeFile],
    language: &Language,
    included: &Included,
) -> Vec<Start<'a>> {
    let missing_names = included.missing_names();
    let mut starts = Vec::new();
    for file in files.iter().filter(|file| language.is_source(&file.name)) {
        let outline = file.outline();
        let mut classes = vec![None];
        let is_entry_point = if included.is_driver {
            let mut defined = outline.defined.iter();
            defined.any(|name| missing_names.contains(name))
        } else {
            if outline.main_classes.len() > 1 {
                classes = outline.main_classes.iter().cloned().map(Some).collect();
            }
            starts_by_itself(file, language)
        };
        let kind = kind_of(file, language, is_entry_point, included);
        let start = |class| Start { file, class, kind };
        starts.extend(classes.into_iter().map(start));
    }
    if included.is_driver {
        // Students often hand the driver back along with their own files.
        let is_copy_of_included = |start: &Start<'_>| {
            let file_name = Path::new(start.file.name.file_name().unwrap_or_default());
            start.kind >= StartKind::OtherSource && included.file_named(file_name).is_some()
        };
        if !starts.iter().all(is_copy_of_included) {
            starts.retain(|start| !is_copy_of_included(start));
        }
        if starts
            .iter()
            .all(|start| start.kind != StartKind::EntryPoint)
        {
            starts.extend(headers_for_driver(files, included));
        }
    }
    starts
}

fn starts_by_itself(file: &CodeFile, language: &Language) -> bool {
    let outline = file.outline();
    let driver = language.driver.as_ref();
    // Without a grammar, only the imports can tell, and those are looked at later.
    language.grammar.is_none()
        || outline.is_entry_point
        || driver.is_some_and(|driver| outline.defined.contains(&driver.calls))
}

fn kind_of(
    file: &CodeFile,
    language: &Language,
    is_entry_point: bool,
    included: &Included,
) -> StartKind {
    // What a driver needs may have its tests in the same file.
    let is_for_driver = included.is_driver && is_entry_point;
    let has_framework = uses_test_framework(file) && !is_for_driver;
    let has_tests_name = is_named_like_test(&file.name);
    let may_be_test = has_framework || has_tests_name;
    if (has_framework && has_tests_name) || (may_be_test && !is_entry_point) {
        return StartKind::UnitTest;
    }
    // A shell script beside C files is likely to be a tool of the student's.
    if !is_entry_point || language.auxiliary || is_tool_or_library(&file.name) {
        StartKind::OtherSource
    } else if may_be_test {
        StartKind::MayBeTest
    } else {
        StartKind::EntryPoint
    }
}

/// The whole solution may be in a header that the driver includes, as a C++ template must be.
fn headers_for_driver<'a>(files: &'a [CodeFile], included: &Included) -> Vec<Start<'a>> {
    let mut starts = Vec::new();
    for import in included
        .files
        .iter()
        .flat_map(|file| &file.outline().imports)
    {
        let name = Path::new(&import.name);
        if import.is_bracketed || included.file_named(name).is_some() {
            continue;
        }
        for file in files.iter().filter(|file| has_file_name(file, name)) {
            starts.push(Start {
                file,
                class: None,
                kind: StartKind::EntryPoint,
            });
        }
    }
    starts
}

/// Windows and macOS find a file whatever the case of its letters.
pub fn has_file_name(file: &CodeFile, name: &Path) -> bool {
    let wanted = name.file_name().unwrap_or_default();
    let actual = file.name.file_name().unwrap_or_default();
    actual.eq_ignore_ascii_case(wanted)
}
