//! A problem's reference, used to get the expected output of a new case.

use super::error::ProgramError;
use super::writable::WritableProblem;
use crate::assess::require_success;
use crate::build::Role;
use crate::engine::{Checkers, Worker, judge_case, judge_output};
use crate::exec::{Invocation, Program, ReadBack};
use crate::files;
use crate::model::{Award, Case, CasePoints, FileContent, Limits, Outcome, Source};
use crate::report::wording::shortcoming;
use anyhow::{Result, anyhow};

pub struct Reference<'a> {
    writable: WritableProblem<'a>,
    pub checkers: Checkers<'a>,
    program: Program,
    /// As the user would type it.
    path: String,
    limits: Limits,
}

pub struct AnsweredCase {
    /// With the reference's output as its expected output. An interactive case has none.
    pub case: Case,
    /// The case is in no group yet, so it is worth whatever the reference earns on it.
    pub points: f64,
}

impl<'a> Reference<'a> {
    /// Builds `substitute` if it is given, and otherwise the problem's own reference.
    pub fn build(
        worker: &mut Worker<'_>,
        writable: WritableProblem<'a>,
        substitute: Option<&Source>,
    ) -> Result<Self> {
        let problem = writable.problem;
        let mut limits = problem.limits.solution;
        let source = match substitute {
            Some(source) => {
                // A substitute is often a brute force, so it gets more time.
                limits.time = limits.time.max(problem.limits.helper.time);
                source
            }
            None => &problem.references.required()?[0].source,
        };
        Ok(Self {
            writable,
            checkers: Checkers::build(worker, problem)?,
            program: worker.build_required(problem, source, Role::Solution)?,
            path: files::shown(&source.path),
            limits,
        })
    }

    /// Runs the reference on the case, and makes sure that its own output would be accepted.
    pub fn answer(
        &self,
        worker: &mut Worker<'_>,
        case: &Case,
    ) -> Result<AnsweredCase, ProgramError> {
        let problem = self.writable.problem;
        let mut case = case.clone();
        let outcome = if problem.deciders.interactor.is_some() {
            judge_case(worker, &self.checkers, &self.program, &case, self.limits)?
        } else {
            let invocation = Invocation::for_case(&case.input, self.limits);
            let observation = worker.execute(&self.program, &invocation)?;
            let output = require_success(observation).map_err(|run| self.failure(&case, run))?;
            if output.trim_ascii().is_empty() {
                self.refuse_answer_in_file(worker, &case)?;
            }
            case.expected.stdout = Some(self.writable.data(&output));
            judge_output(worker, &self.checkers, &case, &output)?
        };
        let points = match outcome.award {
            Some(Award::Points(points)) => points,
            _ => problem.suite.scoring.max.unwrap_or_default(),
        };
        if outcome.earns_in_full(CasePoints::UpTo(points)) {
            Ok(AnsweredCase { case, points })
        } else {
            Err(self.not_accepted(&case, &outcome))
        }
    }

    /// An empty answer may be right. But if the reference writes a file instead of printing, its
    /// answer is in that file, and an empty one would give full marks to a program that is silent.
    fn refuse_answer_in_file(
        &self,
        worker: &mut Worker<'_>,
        case: &Case,
    ) -> Result<(), ProgramError> {
        if let Some(expected) = &case.expected.stdout {
            let expected = files::read_data(expected).map_err(ProgramError::Failed)?;
            if expected.trim_ascii().is_empty() {
                // The case's own expected file says that the answer is empty.
                return Ok(());
            }
        }
        // This is a second run, so that the usual one need not read back any files.
        let invocation = Invocation {
            read_back: ReadBack::AllExcept(&[]),
            ..Invocation::for_case(&case.input, self.limits)
        };
        for (name, content) in worker.execute(&self.program, &invocation)?.files {
            // The working folder is also the home folder, where runtimes keep hidden files.
            let is_answer = !matches!(content, FileContent::Folder)
                && !name.iter().any(files::is_clutter)
                && !self.program.data_files.contains(&name);
            if is_answer {
                let what_it_did = format!(
                    "prints nothing, and writes the file {}; only standard output is judged, so \
                     print the answer there, or write no file if the answer is empty",
                    name.display()
                );
                return Err(self.failure(case, what_it_did));
            }
        }
        Ok(())
    }

    fn not_accepted(&self, case: &Case, outcome: &Outcome) -> ProgramError {
        if self.writable.problem.deciders.is_built_in() {
            // The output was compared with its own cleaned copy, so cleaning is the only cause.
            return self.failure(
                case,
                "prints what no text file can match, such as CRLF or no final newline under \
                 compare = \"exact\"; change that, or set binary = true",
            );
        }
        let (why, message) = (shortcoming(outcome), &outcome.checker_message);
        self.failure(case, format!("is not accepted in full: {why}\n{message}"))
    }

    fn failure(&self, case: &Case, what_it_did: impl std::fmt::Display) -> ProgramError {
        let (name, path) = (&case.name, &self.path);
        ProgramError::Failed(anyhow!("on {name}, the reference {path} {what_it_did}"))
    }
}
