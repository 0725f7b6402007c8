//! Gets solutions ready for the engine, and turns its judgements into results.
//!
//! A command lists a [`SolutionToJudge`] for each solution that it wants judged. [`plan`] keeps
//! those of this shard and settles their time limits. Each [`PlannedSolution`] then gives the
//! engine a task.

mod authorship;
pub mod fingerprint;
mod solution;
mod time_limit;
mod unscored_groups;

pub use solution::{PlannedSolution, SolutionToJudge};
pub use time_limit::{settle_time_limits, slowest_seconds};
pub use unscored_groups::unscored_groups;

use super::Context;
use super::cluster::shard::ShardId;
use crate::engine::OnFailure;
use crate::files;
use crate::model::Judgement;
use crate::report::document::{Command, Report, Shard};
use anyhow::Result;

/// How many hexadecimal digits of its hash name a plan.
const PLAN_HASH_LENGTH: usize = 32;

/// Also records in `report` which shard this is, and each time limit that was derived.
pub fn plan<'a>(
    context: Context<'a>,
    report: &mut Report,
    solutions: Vec<SolutionToJudge<'a>>,
) -> Result<Vec<PlannedSolution<'a>>> {
    let solutions = keep_own_shard(context, report, solutions, std::slice::from_ref)?;
    Ok(settle_time_limits(context, solutions, &mut report.findings))
}

/// Each item becomes one result. `solutions_of` gives the solutions that are judged for it: at
/// least one, and all of one problem. Records in `report` which shard this is.
pub fn keep_own_shard<'a, T: Sync>(
    context: Context<'_>,
    report: &mut Report,
    items: Vec<T>,
    solutions_of: impl Fn(&T) -> &[SolutionToJudge<'a>],
) -> Result<Vec<T>> {
    let Some(shard_id) = context.shard else {
        return Ok(items);
    };
    let solutions: Vec<_> = items.iter().map(solutions_of).collect();
    let shard = describe_shard(context, report.command, shard_id, &solutions)?;
    let mut own_items = Vec::new();
    for (position, item) in items.into_iter().enumerate() {
        if shard.positions.binary_search(&position).is_ok() {
            own_items.push(item);
        }
    }
    report.shard = Some(shard);
    Ok(own_items)
}

/// Judges the solutions, and returns what `finish` makes of each one's judgement, in order.
pub fn judge_solutions<'a, R: Send>(
    context: Context<'_>,
    solutions: &[PlannedSolution<'a>],
    on_failure: OnFailure,
    finish: impl Fn(&PlannedSolution<'a>, Judgement) -> R + Sync,
) -> Vec<R> {
    let tasks: Vec<_> = solutions.iter().map(PlannedSolution::task).collect();
    context
        .engine
        .judge(&tasks, on_failure, |index, judgement| {
            finish(&solutions[index], judgement)
        })
}

fn describe_shard(
    context: Context<'_>,
    command: Command,
    shard_id: ShardId,
    solutions: &[&[SolutionToJudge<'_>]],
) -> Result<Shard> {
    let engine = context.engine;
    let problem_hashes = engine.map(&context.loaded.problems, |_, problem| {
        fingerprint::of_problem(&engine.builder, problem)
    })?;
    let solution_hashes = engine.map(solutions, |_, of_result| {
        let hash = |to_judge| fingerprint::of_solution_to_judge(&engine.builder, to_judge);
        Ok(Vec::from_iter(of_result.iter().map(hash)))
    })?;
    let plan = files::hash_value(&(command, problem_hashes, solution_hashes));

    let problem_names: Vec<_> = solutions
        .iter()
        .map(|of_result| &*of_result[0].problem.name)
        .collect();
    Ok(Shard {
        index: shard_id.index,
        count: shard_id.count,
        plan: plan.to_hex()[..PLAN_HASH_LENGTH].into(),
        total: solutions.len(),
        positions: shard_id.own_positions(&problem_names),
    })
}
