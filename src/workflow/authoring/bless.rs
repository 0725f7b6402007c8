//! `judge bless`: writes expected files from the reference's output.

use super::case_paths::CasePaths;
use super::case_writer::{self, NOTHING_WRITTEN};
use super::pending::PendingFile;
use crate::engine::{Engine, Worker};
use crate::files::{self, Existing};
use crate::load::Loaded;
use crate::model::{Case, Written};
use crate::workflow::programs::{Reference, Validators, WritableProblem};
use anyhow::{Context, Result};

/// A problem, with the programs that blessing its cases needs.
struct Blesser<'a> {
    writable: WritableProblem<'a>,
    reference: Reference<'a>,
    validators: Validators<'a>,
}

pub fn bless(engine: &Engine, loaded: &Loaded, existing: Existing) -> Result<Written> {
    let mut problems = WritableProblem::all_of(&loaded.problems, "bless")?;
    // An interactive problem has no expected files.
    problems.retain(|writable| writable.problem.deciders.interactor.is_none());
    for writable in &problems {
        files::remove_abandoned_drafts_below(&writable.problem.dir);
    }
    let blessers = engine.map(&problems, |worker, &writable| {
        Ok(Blesser {
            writable,
            reference: Reference::build(worker, writable.problem)?,
            validators: Validators::build(worker, writable.problem)?,
        })
    });
    let blessers = blessers.context(NOTHING_WRITTEN)?;

    let mut jobs = Vec::new();
    for blesser in &blessers {
        for case in &blesser.writable.problem.suite.cases {
            let shares_expected_file = case.same_as.is_some() && case.expected.stdout.is_some();
            let is_kept_by_a_tool = case.input_path().is_none() && case.parts_path.is_none();
            if !shares_expected_file && !is_kept_by_a_tool {
                jobs.push((blesser, case));
            }
        }
    }
    let pending = engine.map_with_progress("blessing", &jobs, |worker, (blesser, case)| {
        blesser.expected_files(worker, case, existing)
    });
    case_writer::write(loaded, pending.context(NOTHING_WRITTEN)?, existing)
}

impl<'a> Blesser<'a> {
    /// Those of the case's expected files that are not yet what the reference writes.
    fn expected_files(
        &self,
        worker: &mut Worker<'_>,
        case: &Case,
        existing: Existing,
    ) -> Result<Vec<PendingFile<'a>>> {
        // What the reference prints for an invalid input must never be saved as an answer.
        let may_be_written = case.expected.stdout.is_none() || existing == Existing::Replace;
        if may_be_written {
            self.validators.require_valid(worker, case)?;
        }
        let answered = self.reference.answer(worker, case)?.case;
        let paths = CasePaths::of_existing(self.writable, case);
        PendingFile::answers(self.writable, &paths, &answered)
    }
}
