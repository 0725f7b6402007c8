//! Gets expected files from a reference.

use crate::build::{Program, Role};
use crate::engine::{Checkers, Worker};
use crate::files;
use crate::model::{Award, Case, CasePoints, Data, Limits, Problem, Source};
use anyhow::{Result, bail};
use std::sync::Arc;

/// A reference, built, with all that is needed to get an expected file from it.
pub struct Reference<'p> {
    pub referee: Checkers<'p>,
    pub program: Program,
    path: String,
    limits: Limits,
}

pub struct Answer {
    /// An interactive problem needs no expected file.
    pub expected: Option<Arc<[u8]>>,
    /// A case that is in no suite yet is worth what the checker gives the reference.
    pub points: f64,
}

impl<'p> Reference<'p> {
    pub fn new(
        worker: &mut Worker<'_>,
        problem: &'p Problem,
        source: Option<&Source>,
    ) -> Result<Self> {
        // One that stands in for the problem's own may well be a brute force.
        let time = if source.is_some() {
            problem.limits.solution.time.max(problem.limits.helper.time)
        } else {
            problem.limits.solution.time
        };
        let source = match source {
            Some(source) => source,
            None => &problem.references.required()?[0].source,
        };
        Ok(Self {
            referee: Checkers::new(worker, problem)?,
            program: worker.require(problem, source, Role::Solution)?,
            path: files::shown(&source.path),
            limits: Limits {
                time,
                ..problem.limits.solution
            },
        })
    }

    pub fn answer(&self, worker: &mut Worker<'_>, case: &Case) -> Result<Answer> {
        let problem = self.referee.problem;
        let who = || format!("on {}, the reference {}", case.name, self.path);
        let (run, output) = if problem.judging.interactor.is_some() {
            (
                worker.judge(&self.referee, &self.program, case, &self.limits)?,
                None,
            )
        } else {
            let output: Arc<[u8]> = worker
                .capture(&self.program, &self.limits, &[], case)?
                .output(who)?
                .into();
            let mut answered = case.clone();
            answered.expected.stdout = Some(Data::Bytes(files::as_if_read(
                &output,
                problem
                    .authoring
                    .as_ref()
                    .expect("only writable problems get new cases")
                    .data_kind,
            )));
            (
                worker.judge_output(&self.referee, &answered, &output)?,
                Some(output),
            )
        };
        let points = match run.award {
            Some(Award::Points(points)) => points,
            _ => problem.suite.scoring.max.unwrap_or_default(),
        };
        if run.is_right(CasePoints::UpTo(points)) {
            Ok(Answer {
                expected: output.map(|output| {
                    files::as_if_read(
                        &output,
                        problem
                            .authoring
                            .as_ref()
                            .expect("only writable problems get new cases")
                            .data_kind,
                    )
                }),
                points,
            })
        } else if problem.judging.is_built_in() {
            bail!(
                "{} prints what no text file can match, such as CRLF or no final newline under compare = \"exact\"; change that, or set binary = true",
                who()
            )
        } else {
            bail!(
                "{} is not accepted in full: {}\n{}",
                who(),
                run.reason.unwrap_or_default(),
                run.message
            )
        }
    }
}
