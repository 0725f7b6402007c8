//! Where the files of a case are written.

use crate::load::{TEST_DIRS, expected_path};
use crate::model::{Case, Problem};
use std::path::{Path, PathBuf};

/// One of a case's two files.
#[derive(Clone, Copy)]
pub enum CaseFile {
    Input,
    Expected,
}

/// Where a case's two files are, or would be.
#[derive(Clone)]
pub struct CasePaths {
    pub input: PathBuf,
    pub expected: PathBuf,
}

impl CasePaths {
    pub fn of(problem: &Problem, name: &str) -> Self {
        match problem.suite.cases.iter().find(|case| case.name == name) {
            Some(case) => Self::of_existing(problem, case),
            None => Self::for_input(problem, new_input_path(problem, name)),
        }
    }

    pub fn of_existing(problem: &Problem, case: &Case) -> Self {
        let input = case.input_path().expect("a loaded case lies in files");
        match case.expected_path() {
            Some(expected) => Self {
                input: input.to_owned(),
                expected: expected.to_owned(),
            },
            None => Self::for_input(problem, input.to_owned()),
        }
    }

    fn for_input(problem: &Problem, input: PathBuf) -> Self {
        Self {
            expected: expected_path(&problem.dir, &input),
            input,
        }
    }

    pub fn path(&self, file: CaseFile) -> &Path {
        match file {
            CaseFile::Input => &self.input,
            CaseFile::Expected => &self.expected,
        }
    }

    pub fn both(&self) -> [&Path; 2] {
        [&self.input, &self.expected]
    }
}

/// In the problem's folder of tests, whichever of the usual names that has.
fn new_input_path(problem: &Problem, name: &str) -> PathBuf {
    let candidates = TEST_DIRS.map(|dir| problem.dir.join(dir));
    let tests_dir = candidates.iter().find(|dir| dir.is_dir());
    tests_dir
        .unwrap_or(&candidates[0])
        .join(format!("{name}.in"))
}
