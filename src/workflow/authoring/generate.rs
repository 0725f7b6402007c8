//! `judge gen`: writes the cases that `problem.toml` lists under `[[generate]]`.

use super::case_writer::{self, NOTHING_WRITTEN};
use super::pending::PendingFile;
use crate::engine::{Engine, Worker};
use crate::files::{self, Existing};
use crate::load::Loaded;
use crate::model::{GeneratedCase, Written};
use crate::workflow::programs::{Generator, Reference, Validators, WritableProblem};
use anyhow::{Context, Result, ensure};

/// A problem, with the programs that generating its cases needs.
struct CaseMaker<'a> {
    writable: WritableProblem<'a>,
    generator: Generator<'a>,
    validators: Validators<'a>,
    reference: Reference<'a>,
}

pub fn generate(engine: &Engine, loaded: &Loaded, existing: Existing) -> Result<Written> {
    let mut problems = WritableProblem::all_of(&loaded.problems, "gen")?;
    problems.retain(|writable| !writable.authoring.generated.is_empty());
    ensure!(
        !problems.is_empty(),
        "there is nothing to generate; list cases in problem.toml, each as [[generate]] with \
         `case` and `args`"
    );
    for writable in &problems {
        files::remove_abandoned_drafts_below(&writable.problem.dir);
    }
    let makers = engine.map(&problems, |worker, &writable| {
        Ok(CaseMaker {
            writable,
            generator: Generator::build(worker, writable, None)?,
            validators: Validators::build(worker, writable.problem)?,
            reference: Reference::build(worker, writable, None)?,
        })
    });
    let makers = makers.context(NOTHING_WRITTEN)?;

    let mut jobs = Vec::new();
    for maker in &makers {
        for wanted in &maker.writable.authoring.generated {
            jobs.push((maker, wanted));
        }
    }
    let pending = engine.map_with_progress("generating", &jobs, |worker, (maker, wanted)| {
        maker.make(worker, wanted)
    });
    case_writer::write(loaded, pending.context(NOTHING_WRITTEN)?, existing)
}

impl<'a> CaseMaker<'a> {
    fn make(
        &self,
        worker: &mut Worker<'_>,
        wanted: &GeneratedCase,
    ) -> Result<Vec<PendingFile<'a>>> {
        let input = self.generator.generate(worker, &wanted.args)?;
        let second_input = self.generator.generate(worker, &wanted.args)?;
        ensure!(
            input == second_input,
            "{} printed two different inputs; seed its random numbers from the arguments alone",
            self.generator.call(&wanted.args)
        );
        let case = self.writable.case_with_input(&wanted.name, &input);
        self.validators.require_valid(worker, &case)?;
        let answered = self.reference.answer(worker, &case)?;
        case_writer::prepare_case(self.writable, &answered.case)
    }
}
