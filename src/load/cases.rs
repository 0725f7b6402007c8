//! Pairs the files of a native problem into cases.

use crate::files;
use crate::model::{Case, DataKind};
use anyhow::Result;
use rustix::fs::Access;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub const TEST_DIRS: [&str; 2] = ["tests", "test"];
pub const MAX_CASES: usize = 100_000;

#[derive(Clone, Copy, PartialEq)]
pub enum FileRole {
    Input,
    Expected,
}

#[derive(Default)]
pub struct Pairing {
    /// In the order in which they run. Some may lack their expected file.
    pub cases: Vec<Case>,
    pub errors: Vec<String>,
    /// Files that look as if they were meant to be cases.
    pub unpaired: Vec<PathBuf>,
}

struct CaseFile {
    path: PathBuf,
    role: FileRole,
    /// Its folder below the tests folder, and the X of its name.
    folder: PathBuf,
    stem: String,
    /// The tests folder; `None` beside the solution.
    home: Option<usize>,
}

/// What a file is by its name, and the X that pairs it.
pub fn role_of(name: &str) -> Option<(FileRole, &str)> {
    let (stem, extension) = name.rsplit_once('.')?;
    let after = |prefix: &str| {
        stem.split_at_checked(prefix.len())
            .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
            .map(|(_, rest)| rest)
    };
    match extension.to_ascii_lowercase().as_str() {
        "in" | "input" => Some((FileRole::Input, stem)),
        "out" | "output" | "ans" | "expected" => Some((FileRole::Expected, stem)),
        "txt" => after("input")
            .map(|rest| (FileRole::Input, rest))
            .or_else(|| Some((FileRole::Expected, after("output").or(after("expected"))?))),
        _ => None,
    }
}

/// Where the expected file of this input belongs.
pub fn expected_path(problem_dir: &Path, input: &Path) -> PathBuf {
    let name = files::file_name(input);
    let name = match role_of(&name) {
        Some((_, x)) if is_txt(input) => format!("output{x}.txt"),
        _ => files::file_name(&input.with_extension("out")),
    };
    let dir = input.parent().unwrap_or(input);
    let split = dir
        .ancestors()
        .take_while(|above| *above != problem_dir)
        .find(|above| above.ends_with("input") && above.with_file_name("output").is_dir());
    split
        .map_or(dir.to_owned(), |split| {
            split
                .with_file_name("output")
                .join(dir.strip_prefix(split).unwrap_or(dir))
        })
        .join(name)
}

pub fn lacks_input(expected: &Path) -> String {
    format!(
        "{} has no input file; add one with the same name, or remove it",
        files::shown(expected)
    )
}

fn is_txt(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
}

pub fn pair(dir: &Path, kind: DataKind) -> Result<Pairing> {
    let mut pairing = Pairing::default();
    let mut found = Vec::new();
    let children = files::children(dir)?;
    let is_named = |path: &Path, names: &[&str]| {
        names.contains(&files::file_name(path).to_lowercase().as_str())
    };
    let mut has_tests_dir = false;
    for (place, path) in children.iter().enumerate() {
        let is_tests = is_named(path, &TEST_DIRS);
        if (is_tests || is_named(path, &["input", "output"])) && path.is_dir() {
            has_tests_dir |= is_tests;
            for entry in files::walk(path, files::Links::Follow) {
                match entry {
                    Ok(entry) => found.extend(pairing.admit(
                        entry.path(),
                        if is_tests { path } else { dir },
                        is_tests.then_some(place),
                        entry.file_type().is_file(),
                    )),
                    Err(error) => pairing.errors.push(error.to_string()),
                }
            }
        } else if role_of(&files::file_name(path)).is_some() && !path.is_dir() {
            found.extend(pairing.admit(path, dir, None, path.is_file()));
        }
    }
    join_split_folders(&mut found);

    let mut buckets = BTreeMap::<_, Vec<CaseFile>>::new();
    for file in found {
        buckets
            .entry((
                file.home,
                file.folder.clone(),
                is_txt(&file.path),
                file.stem.to_lowercase(),
            ))
            .or_default()
            .push(file);
    }
    for mut bucket in buckets.into_values() {
        bucket.sort_by(|a, b| (&a.stem, &a.path).cmp(&(&b.stem, &b.path)));
        // Letter case tells two cases apart only where it has to.
        let several = bucket
            .iter()
            .filter(|file| file.role == FileRole::Input)
            .count()
            > 1;
        for files in bucket.chunk_by(|a, b| !several || a.stem == b.stem) {
            pairing.add_case(files, has_tests_dir, kind)?;
        }
    }
    pairing.cases.sort_by(|a, b| {
        (b.group == "sample")
            .cmp(&(a.group == "sample"))
            .then_with(|| files::natural(&a.group, &b.group))
            .then_with(|| files::natural(&a.name, &b.name))
    });
    for [a, b] in pairing
        .cases
        .array_windows()
        .filter(|[a, b]| a.name == b.name)
    {
        let [first, second] =
            [a, b].map(|case| case.input_path().map(files::shown).unwrap_or_default());
        pairing.errors.push(format!(
            "{first} and {second} are both the case \"{}\"; rename one",
            a.name
        ));
    }
    pairing.unpaired.sort();
    pairing.errors.sort_by(|a, b| files::natural(a, b));
    Ok(pairing)
}

/// Takes `input/` and `output/` out of the folders of files that are sorted into such a pair.
fn join_split_folders(found: &mut [CaseFile]) {
    let is_side = |part: &std::ffi::OsStr| {
        ["input", "output"]
            .iter()
            .any(|side| part.eq_ignore_ascii_case(side))
    };
    let side_of = |file: &CaseFile| {
        Some((
            file.home,
            file.folder
                .ancestors()
                .find(|dir| dir.file_name().is_some_and(is_side))?
                .to_owned(),
        ))
    };
    let mut roles = BTreeMap::<_, [bool; 2]>::new();
    for file in found.iter() {
        if let Some(side) = side_of(file) {
            roles.entry(side).or_default()[file.role as usize] = true;
        }
    }
    for file in found {
        // A folder that holds both kinds is a group that happens to be called so.
        if let Some((_, side)) = side_of(file).filter(|side| roles[side] != [true; 2]) {
            file.folder = side
                .with_file_name("")
                .join(file.folder.strip_prefix(&side).unwrap_or(&side))
                .components()
                .collect();
        }
    }
}

impl Pairing {
    fn admit(
        &mut self,
        path: &Path,
        base: &Path,
        home: Option<usize>,
        is_file: bool,
    ) -> Option<CaseFile> {
        let name = files::file_name(path);
        let Some((role, stem)) = role_of(&name) else {
            self.unpaired.push(path.to_owned());
            return None;
        };
        if let Err(cause) = rustix::fs::access(path, Access::READ_OK) {
            self.errors
                .push(files::unreadable(path, &cause.into()).to_string());
        } else if !is_file {
            self.errors.push(format!(
                "{} is not a regular file; replace it with one",
                files::shown(path)
            ));
        }
        Some(CaseFile {
            path: path.to_owned(),
            role,
            folder: path.parent()?.strip_prefix(base).ok()?.to_owned(),
            stem: stem.to_owned(),
            home,
        })
    }

    fn add_case(&mut self, files: &[CaseFile], has_tests_dir: bool, kind: DataKind) -> Result<()> {
        let (inputs, expected): (Vec<_>, Vec<_>) =
            files.iter().partition(|file| file.role == FileRole::Input);
        let beside = files[0].home.is_none();
        if inputs.is_empty() {
            let orphans = expected
                .iter()
                .filter(|file| !(beside && file.path.ends_with("a.out")));
            self.errors
                .extend(orphans.map(|file| lacks_input(&file.path)));
            return Ok(());
        }
        if beside && has_tests_dir && expected.is_empty() {
            self.unpaired
                .extend(inputs.iter().map(|file| file.path.clone()));
            return Ok(());
        }
        let content = |file: &CaseFile| files::read_data(&kind.file(&file.path));
        for other in expected.iter().skip(1) {
            if content(other)? != content(expected[0])? {
                let [a, b, input] =
                    [expected[0], other, inputs[0]].map(|file| files::shown(&file.path));
                self.errors.push(format!(
                    "{a} and {b} differ, and both are the expected file of {input}; remove the wrong one"
                ));
            }
        }
        for input in inputs {
            let x = if is_txt(&input.path) {
                input.stem.trim_start_matches(['_', '-', '.', ' '])
            } else {
                &input.stem
            };
            let name = input
                .folder
                .join(if x.is_empty() { "input" } else { x })
                .to_string_lossy()
                .into();
            self.cases.push(Case {
                group: input
                    .folder
                    .iter()
                    .next()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
                ..Case::new(
                    name,
                    kind.file(&input.path),
                    expected.first().map(|file| kind.file(&file.path)),
                )
            });
        }
        Ok(())
    }
}
