//! Keeps each student's result in the cache as soon as it is known, for `grade --resume`.
//!
//! A result that cannot be saved or read back is simply judged again, so such errors are only
//! logged.

use crate::build::{Builder, Role};
use crate::engine::OnFailure;
use crate::files;
use crate::model::{BuildStatus, FailureReason, Judgement, Problem, RunFailure, Source, Verdict};
use crate::report::document::SolutionResult;
use crate::workflow::Context;
use crate::workflow::planning::{PlannedSolution, fingerprint};
use anyhow::Result;
use blake3::Hash;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use tracing::debug;

const FILE_NAME: &str = "result.json";

/// What to do with the results that an earlier `grade` saved.
#[derive(Clone, Copy, PartialEq)]
pub enum EarlierResults {
    Ignore,
    /// Keep those that were saved, if nothing that they depend on has changed since.
    Reuse,
}

pub struct SavedResults<'a> {
    context: Context<'a>,
    /// By the problem's name: a hash of the problem and of how its checkers are built here.
    problem_keys: HashMap<&'a str, Hash>,
}

impl<'a> SavedResults<'a> {
    pub fn new(context: Context<'a>) -> Result<Self> {
        let builder = &context.engine.builder;
        let problems: Vec<_> = context.loaded.problems.iter().collect();
        let keys = context.engine.map(&problems, |_, &problem| {
            let helper_key = |helper| build_key(builder, problem, helper, Role::Helper);
            let helpers: Vec<_> = problem.deciders.programs().map(helper_key).collect();
            let key = files::hash_value(&(fingerprint::of_problem(builder, problem)?, helpers));
            Ok((problem.name.as_str(), key))
        })?;
        Ok(Self {
            context,
            problem_keys: keys.into_iter().collect(),
        })
    }

    /// Judges the solutions, and saves each result. The results are in the same order.
    pub fn judge(
        &self,
        planned: &[&PlannedSolution<'_>],
        earlier: EarlierResults,
    ) -> Result<Vec<SolutionResult>> {
        let engine = self.context.engine;
        let keys = engine.map(planned, |_, to_judge| Ok(self.key(to_judge)))?;
        let mut results = vec![None; planned.len()];
        if earlier == EarlierResults::Reuse {
            results = keys.iter().map(|key| self.load(key.as_ref()?)).collect();
        }

        let positions: Vec<_> = (0..planned.len())
            .filter(|&position| results[position].is_none())
            .collect();
        let tasks: Vec<_> = positions
            .iter()
            .map(|&position| planned[position].task())
            .collect();
        let judged = engine.judge(&tasks, OnFailure::Continue, |task, judgement| {
            let position = positions[task];
            let to_judge = planned[position];
            let result = to_judge.result(self.context, &judgement);
            // If a file changed meanwhile, either version of it may have been judged.
            if let Some(key) = keys[position]
                && result.settled_score().is_some()
                && is_worth_saving(&judgement)
                && self.key(to_judge) == Some(key)
            {
                self.save(&key, &result);
            }
            result
        });
        for (position, result) in positions.into_iter().zip(judged) {
            results[position] = Some(result);
        }
        Ok(results.into_iter().flatten().collect())
    }

    /// A hash of all that the solution's result depends on. `None` if it has nothing to build.
    fn key(&self, planned: &PlannedSolution<'_>) -> Option<Hash> {
        let to_judge = &planned.to_judge;
        let source = planned.source_to_run()?;
        let builder = &self.context.engine.builder;
        Some(files::hash_value(&(
            self.problem_keys[to_judge.problem.name.as_str()],
            build_key(builder, to_judge.problem, source, Role::Solution)?,
            planned.limits(),
            &to_judge.student,
            &source.name,
            files::shown(source.shown_path()),
            to_judge.rerun(self.context),
        )))
    }

    fn load(&self, key: &Hash) -> Option<SolutionResult> {
        let cache_entry = self.context.engine.builder.cache.get(key)?;
        match read_result(&cache_entry) {
            Ok(result) => {
                debug!(?cache_entry, "cache hit for a graded result");
                Some(result)
            }
            Err(error) => {
                debug!(?cache_entry, %error, "cannot read a graded result");
                None
            }
        }
    }

    fn save(&self, key: &Hash, result: &SolutionResult) {
        if let Err(error) = self.try_save(key, result) {
            debug!(%error, "cannot save a graded result");
        }
    }

    fn try_save(&self, key: &Hash, result: &SolutionResult) -> Result<()> {
        let cache = &self.context.engine.builder.cache;
        let draft = cache.draft()?;
        fs::write(draft.path().join(FILE_NAME), serde_json::to_vec(result)?)?;
        if let Some(older) = cache.get(key) {
            cache.remove(&older)?;
        }
        cache.publish(draft, key)?;
        Ok(())
    }
}

/// False if the result could come from something that no key covers, and that the teacher may put
/// right before resuming: a library that is not installed, or a machine that stood still.
fn is_worth_saving(judgement: &Judgement) -> bool {
    let may_depend_on_machine = |reason: &FailureReason| {
        let was_idle = matches!(
            reason,
            FailureReason::Standstill | FailureReason::Run(RunFailure::WallLimit { .. })
        );
        was_idle || matches!(reason.verdict(), Verdict::Re | Verdict::Je)
    };
    let outcomes = judgement.outcomes.iter().flatten();
    let mut reasons = outcomes.filter_map(|outcome| outcome.reason.as_ref());
    matches!(judgement.build, BuildStatus::Built(_)) && !reasons.any(may_depend_on_machine)
}

fn read_result(cache_entry: &Path) -> Result<SolutionResult> {
    let json = fs::read(cache_entry.join(FILE_NAME))?;
    Ok(serde_json::from_slice(&json)?)
}

/// `None` if the source cannot be given to a compiler. Judging it then reports why.
fn build_key(builder: &Builder, problem: &Problem, source: &Source, role: Role) -> Option<Hash> {
    match builder.recipe(source, role, &problem.build_settings) {
        Ok(recipe) => Some(builder.key(&recipe)),
        Err(error) => {
            debug!(source = ?source.path, ?error, "a source has no key in the cache");
            None
        }
    }
}
