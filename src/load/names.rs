//! What the names of files and folders mean in a native problem.
//!
//! A *case file* is an input or an expected file. Its name gives its *role*, which is one of those
//! two, and its *stem*, which it shares with the other file of its case. With the stem X:
//!
//! | Role | Names |
//! |---|---|
//! | Input | `X.in`, `X.input`, `inputX.txt` |
//! | Expected | `X.out`, `X.output`, `X.ans`, `X.expected`, `outputX.txt`, `expectedX.txt` |
//!
//! Notepad adds `.txt` to a name, so `X.in.txt` is the same as `X.in`, and so on.

use crate::build::Languages;
use crate::files;
use std::path::{Path, PathBuf};

pub const PROBLEM_FILE: &str = "problem.toml";
pub const PACKAGE_FILE: &str = "problem.yaml";
pub const TEST_DIRS: [&str; 2] = ["tests", "test"];

/// The group whose cases run first, and are public unless the settings say otherwise.
pub const SAMPLE_GROUP: &str = "sample";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileRole {
    Input,
    Expected,
}

pub struct CaseFileName<'a> {
    pub role: FileRole,
    pub stem: &'a str,
    /// True if the role comes before the stem, as in `input1.txt`.
    pub is_prefixed: bool,
}

impl<'a> CaseFileName<'a> {
    /// `None` if this is not the name of a case file.
    pub fn parse(file_name: &'a str) -> Option<Self> {
        match file_name.rsplit_once('.')? {
            (name, extension) if extension.eq_ignore_ascii_case("txt") => {
                Self::parse_by_extension(name).or_else(|| Self::parse_prefixed(name))
            }
            _ => Self::parse_by_extension(file_name),
        }
    }

    fn parse_by_extension(name: &'a str) -> Option<Self> {
        let (stem, extension) = name.rsplit_once('.')?;
        let role = match extension.to_ascii_lowercase().as_str() {
            "in" | "input" => FileRole::Input,
            "out" | "output" | "ans" | "expected" => FileRole::Expected,
            _ => return None,
        };
        Some(Self {
            role,
            stem,
            is_prefixed: false,
        })
    }

    /// Parses the part before `.txt`, such as `input01`.
    fn parse_prefixed(name: &'a str) -> Option<Self> {
        for (prefix, role) in [
            ("input", FileRole::Input),
            ("output", FileRole::Expected),
            ("expected", FileRole::Expected),
        ] {
            if let Some((start, stem)) = name.split_at_checked(prefix.len())
                && start.eq_ignore_ascii_case(prefix)
            {
                return Some(Self {
                    role,
                    stem,
                    is_prefixed: true,
                });
            }
        }
        None
    }
}

pub fn role_of(file_name: &str) -> Option<FileRole> {
    Some(CaseFileName::parse(file_name)?.role)
}

/// The judge whose settings file has this lower-case name.
pub fn foreign_format(file_name: &str) -> Option<&'static str> {
    match file_name {
        "task.yaml" => Some("CMS"),
        "init.yml" => Some("DMOJ"),
        "info.toml" => Some("Library Checker"),
        "problem.xml" => Some("Polygon"),
        "problem.conf" => Some("UOJ"),
        "domjudge-problem.ini" => Some("DOMjudge"),
        _ => None,
    }
}

fn is_txt(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
}

/// Where to write the expected file of an input that has none.
pub fn expected_path(problem_dir: &Path, input: &Path) -> PathBuf {
    let input_name = files::file_name(input);
    let expected_name = match CaseFileName::parse(&input_name) {
        Some(name) if name.is_prefixed => format!("output{}.txt", name.stem),
        Some(CaseFileName { stem, .. }) if is_txt(input) => format!("{stem}.out.txt"),
        _ => files::file_name(&input.with_extension("out")),
    };
    let input_dir = input.parent().unwrap_or(input);
    expected_dir(problem_dir, input_dir).join(expected_name)
}

/// The input's own folder, unless that lies in an `input/` which has an `output/` beside it.
fn expected_dir(problem_dir: &Path, input_dir: &Path) -> PathBuf {
    for above in input_dir.ancestors() {
        if above == problem_dir {
            break;
        }
        let output_dir = above.with_file_name("output");
        if above.ends_with("input") && output_dir.is_dir() {
            return output_dir.join(input_dir.strip_prefix(above).unwrap_or(input_dir));
        }
    }
    input_dir.to_owned()
}

/// Whether this can name a case or a problem. It must be a path that stays below its folder, and
/// that would not be passed over as clutter.
pub fn is_case_name(name: &str) -> bool {
    name.split('/').all(|part| {
        !part.is_empty() && !files::is_clutter(part.as_ref()) && !part.contains(char::is_control)
    })
}

/// Whether a file of this name could be a case file, a program or settings.
pub fn is_problem_file(path: &Path, languages: &Languages) -> bool {
    let is_settings = path
        .extension()
        .is_some_and(|extension| extension == "toml" || extension == "yaml");
    is_settings
        || role_of(&files::file_name(path)).is_some()
        || languages.iter().any(|language| language.is_code(path))
}
