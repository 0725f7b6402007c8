//! Where the files of a case are written.

use crate::load::{CASE_FILES, CASE_OUTFILES, CASE_SETTINGS, expected_path};
use crate::model::Case;
use crate::workflow::programs::WritableProblem;
use std::path::{Path, PathBuf};

/// One of a case's files.
#[derive(Clone)]
pub enum CaseFile {
    Input,
    Expected,
    Settings,
    /// The folder `.files`.
    GivenFiles,
    /// The file of this name in `.outfiles`.
    Outfile(PathBuf),
}

/// Where a case's files are, or would be.
#[derive(Clone)]
pub struct CasePaths {
    pub input: PathBuf,
    pub expected: PathBuf,
    /// The path of its other parts, without their extension.
    base: PathBuf,
}

impl CasePaths {
    pub fn of(writable: WritableProblem<'_>, name: &str) -> Self {
        match writable.case_named(name) {
            Some(case) => Self::of_existing(writable, case),
            None => Self::new(writable, name, None),
        }
    }

    pub fn of_existing(writable: WritableProblem<'_>, case: &Case) -> Self {
        Self::new(writable, &case.name, Some(case))
    }

    fn new(writable: WritableProblem<'_>, name: &str, case: Option<&Case>) -> Self {
        let existing_input = case.and_then(Case::input_path);
        let base = match (
            case.and_then(|case| case.parts_path.clone()),
            existing_input,
        ) {
            (Some(base), _) => base,
            (None, Some(input)) => input.with_file_name(name.rsplit('/').next().unwrap_or(name)),
            (None, None) => writable.authoring.tests_folder.join(name),
        };
        let input = existing_input.map_or_else(|| base.with_added_extension("in"), Path::to_owned);
        let expected = match case.and_then(Case::expected_path) {
            Some(expected) => expected.to_owned(),
            None if existing_input.is_none() && case.is_some() => base.with_added_extension("out"),
            None => expected_path(&writable.problem.dir, &input),
        };
        Self {
            input,
            expected,
            base,
        }
    }

    pub fn path(&self, file: &CaseFile) -> PathBuf {
        match file {
            CaseFile::Input => self.input.clone(),
            CaseFile::Expected => self.expected.clone(),
            CaseFile::Settings => self.base.with_added_extension(CASE_SETTINGS),
            CaseFile::GivenFiles => self.base.with_added_extension(CASE_FILES),
            CaseFile::Outfile(name) => self.base.with_added_extension(CASE_OUTFILES).join(name),
        }
    }

    pub fn both(&self) -> [&Path; 2] {
        [&self.input, &self.expected]
    }
}
