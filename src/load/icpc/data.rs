//! Walks a package's `data/` folder, and finds its cases.
//!
//! Solutions are judged on the cases in `sample/` and `secret/`. Folders such as `invalid_input/`
//! hold *validator tests*, which try the package's validators instead.

use super::case::{AnswerFile, CaseReader};
use super::folder::{Folder, Item};
use super::package::Package;
use super::version::Version;
use super::yaml::{self, Settings};
use crate::files;
use crate::load::case_log;
use crate::load::errors::{Mistakes, Unsupported};
use crate::load::settings::is_present;
use crate::model::{Case, LoadNote, Source, ValidatorTest, ValidatorTestKind};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};

/// The endings, in lower case, of files that were probably meant to be inputs.
const INPUT_ENDINGS: [&str; 5] = [".in", ".input", ".inp", ".in.gz", ".in.txt"];

pub struct TestData {
    pub cases: Vec<Case>,
    /// `data/` itself, with `sample` and `secret` as its only items.
    pub root: Folder,
    pub validator_tests: Vec<ValidatorTest>,
}

pub fn read(
    package: &mut Package<'_>,
    output_validators: &[Source],
    mistakes: &mut Mistakes,
) -> Result<TestData> {
    let mut walk = DataWalk {
        data_dir: package.data_dir(),
        package,
        output_validators,
        mistakes,
    };
    let mut suite = FoundCases::new(if walk.package.metadata.is_interactive {
        AnswerFile::Optional
    } else {
        AnswerFile::Required
    });
    let root = walk.read_root(&mut suite)?;
    let validator_tests = walk.read_validator_tests(&root.all_settings)?;
    walk.note_unknown_folders()?;
    Ok(TestData {
        cases: suite.cases,
        root,
        validator_tests,
    })
}

/// The cases of the suite, or those of one folder of validator tests.
struct FoundCases {
    cases: Vec<Case>,
    answer_file: AnswerFile,
}

impl FoundCases {
    fn new(answer_file: AnswerFile) -> Self {
        Self {
            cases: Vec::new(),
            answer_file,
        }
    }
}

#[derive(Clone, Copy)]
enum TestFolder {
    InvalidInput,
    InvalidOutput,
    ValidOutput,
}

/// Drafts of the format have these names in the plural.
const VALIDATOR_TEST_FOLDERS: [(&str, TestFolder); 6] = [
    ("invalid_input", TestFolder::InvalidInput),
    ("invalid_inputs", TestFolder::InvalidInput),
    ("invalid_output", TestFolder::InvalidOutput),
    ("invalid_outputs", TestFolder::InvalidOutput),
    ("valid_output", TestFolder::ValidOutput),
    ("valid_outputs", TestFolder::ValidOutput),
];

impl TestFolder {
    fn answer_file(self) -> AnswerFile {
        match self {
            Self::InvalidInput => AnswerFile::Optional,
            Self::InvalidOutput | Self::ValidOutput => AnswerFile::Required,
        }
    }

    fn test_kind(self, output_file: PathBuf) -> ValidatorTestKind {
        match self {
            Self::InvalidInput => ValidatorTestKind::InvalidInput,
            Self::InvalidOutput => ValidatorTestKind::InvalidOutput(output_file),
            Self::ValidOutput => ValidatorTestKind::ValidOutput(output_file),
        }
    }
}

struct DataWalk<'a, 'p> {
    package: &'a mut Package<'p>,
    data_dir: PathBuf,
    output_validators: &'a [Source],
    mistakes: &'a mut Mistakes,
}

impl DataWalk<'_, '_> {
    fn read_root(&mut self, suite: &mut FoundCases) -> Result<Folder> {
        let mut root = self.empty_folder(&self.data_dir, &Settings::new())?;
        for name in ["sample", "secret"] {
            let folder = self.read_folder(&self.data_dir.join(name), &root.all_settings, suite)?;
            if !folder.items.is_empty() {
                root.items.push(Item::Folder(folder));
            }
        }
        root.cases = 0..suite.cases.len();

        if root.sets_anywhere(&["static_validation_score"]) {
            let feature = "static validators (static_validation_score)";
            bail!(Unsupported(feature.into()));
        }
        if !root.subfolders().any(|folder| folder.name == "secret") {
            bail!(
                "{} has no cases; add a pair such as 1.in and 1.ans",
                files::shown(&self.data_dir.join("secret"))
            );
        }
        Ok(root)
    }

    fn read_validator_tests(&mut self, inherited: &Settings) -> Result<Vec<ValidatorTest>> {
        let mut tests = Vec::new();
        for (name, kind) in VALIDATOR_TEST_FOLDERS {
            let mut found = FoundCases::new(kind.answer_file());
            self.read_folder(&self.data_dir.join(name), inherited, &mut found)?;
            for case in found.cases {
                let output_file = self.data_dir.join(format!("{}.out", case.name));
                let kind = kind.test_kind(output_file);
                tests.push(ValidatorTest { case, kind });
            }
        }
        Ok(tests)
    }

    fn note_unknown_folders(&mut self) -> Result<()> {
        for path in self.package.children(&self.data_dir)? {
            let name = files::file_name(&path);
            let is_read = name == "sample"
                || name == "secret"
                || VALIDATOR_TEST_FOLDERS
                    .iter()
                    .any(|(known, _)| name == *known);
            if !path.is_dir() {
                case_log::not_taken(&path, "it lies directly in data/");
                if is_meant_as_input(&path) {
                    self.report_unjudged(&path, "move it into sample/ or secret/");
                }
            } else if !is_read {
                case_log::not_searched(&path, "the package format gives its name no meaning");
                self.package.notes.push(LoadNote::UnknownDataFolder(path));
            }
        }
        Ok(())
    }

    /// Adds the cases at any depth in `dir` to `found`. A missing folder counts as empty.
    fn read_folder(
        &mut self,
        dir: &Path,
        inherited: &Settings,
        found: &mut FoundCases,
    ) -> Result<Folder> {
        let mut folder = self.empty_folder(dir, inherited)?;
        if folder.name.matches('/').count() >= files::MAX_DEPTH {
            let too_deep = files::too_deep(dir);
            bail!("{too_deep}, or a symbolic link makes a loop there");
        }
        let earlier_notes = self.package.notes.len();
        let mut paths = self.package.children(dir)?;
        for note in self.package.notes.split_off(earlier_notes) {
            match note {
                LoadNote::ForbiddenName(path) if path.is_dir() || is_meant_as_input(&path) => {
                    self.report_unjudged(&path, "the package format does not allow its name");
                }
                note => self.package.notes.push(note),
            }
        }
        paths.sort_by_cached_key(|path| sort_key(path, self.package.metadata.version));

        let first_case = found.cases.len();
        for path in paths {
            // A folder `1.files` belongs to the case `1`.
            if path.is_dir() && !has_extension(&path, "files") {
                let subfolder = self.read_folder(&path, &folder.all_settings, found)?;
                if !subfolder.items.is_empty() {
                    folder.items.push(Item::Folder(subfolder));
                }
            } else if has_extension(&path, "in") {
                let reader = CaseReader {
                    package: self.package,
                    output_validators: self.output_validators,
                    folder: &folder,
                    answer_file: found.answer_file,
                };
                let case = reader.read(&path, self.mistakes);
                let case = case.with_context(|| files::shown(&path))?;
                folder.items.push(Item::Case(found.cases.len()));
                found.cases.push(case);
            } else {
                self.check_other_file(path);
            }
        }
        folder.cases = first_case..found.cases.len();
        Ok(folder)
    }

    /// For a file that is not an input. Those that belong to a case are read with its input.
    fn check_other_file(&mut self, path: PathBuf) {
        if has_extension(&path, "ans") {
            if path.with_extension("in").symlink_metadata().is_err() {
                case_log::not_taken(&path, "it is an answer file that has no input");
                self.mistakes.add_missing_input(&path);
            }
        } else if is_meant_as_input(&path) {
            case_log::not_taken(&path, "the name of an input must end in exactly .in");
            self.report_unjudged(&path, "an input's name must end in .in");
        } else {
            case_log::not_taken(&path, "it is neither an input nor an answer file");
        }
    }

    fn report_unjudged(&mut self, path: &Path, advice: &str) {
        self.mistakes
            .add(format!("{} cannot be judged; {advice}", files::shown(path)));
    }

    /// A folder with its settings, but with no items yet.
    fn empty_folder(&self, dir: &Path, inherited: &Settings) -> Result<Folder> {
        let local_settings = self.read_local_settings(dir)?;
        let mut all_settings = inherited.clone();
        if let Some(settings) = &local_settings {
            all_settings.extend(settings.clone());
        }
        Ok(Folder {
            name: files::name_within(&self.data_dir, dir),
            local_settings,
            all_settings,
            items: Vec::new(),
            cases: 0..0,
        })
    }

    /// Drafts of 2025-09 use the legacy name of the settings file, so a modern package may too.
    fn read_local_settings(&self, dir: &Path) -> Result<Option<Settings>> {
        let modern_path = dir.join("test_group.yaml");
        let legacy_path = dir.join("testdata.yaml");
        let path = if is_present(&modern_path)? {
            if self.package.is_legacy() {
                bail!(
                    "{} belongs to the 2025-09 format, but the package is legacy; \
                     set problem_format_version in problem.yaml",
                    files::shown(&modern_path)
                );
            }
            modern_path
        } else if is_present(&legacy_path)? {
            legacy_path
        } else {
            return Ok(None);
        };
        yaml::read_settings(&path, &self.package.metadata.constants).map(Some)
    }
}

/// A case sorts by its name without `.in`. In 2025-09, a folder sorts as the paths of its cases do.
fn sort_key(path: &Path, version: Version) -> String {
    if !path.is_dir() {
        return files::file_name(&path.with_extension(""));
    }
    match version {
        Version::Legacy => files::file_name(path),
        Version::Modern => files::file_name(path) + "/",
    }
}

fn is_meant_as_input(path: &Path) -> bool {
    let name = files::file_name(path).to_lowercase();
    INPUT_ENDINGS.iter().any(|end| name.ends_with(end))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension == wanted)
}
