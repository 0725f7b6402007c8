//! Gets solutions ready for the engine, and turns its judgements into results.
//!
//! A command lists an [`Entry`] for each solution that it wants judged. [`plan`] keeps those of
//! this shard and settles their time limits. Each [`PlannedEntry`] then gives the engine a task.

mod entry;
pub mod fingerprint;
mod time_limit;

pub use entry::{Entry, PlannedEntry};
pub use time_limit::slowest_seconds;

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
    mut entries: Vec<Entry<'a>>,
) -> Result<Vec<PlannedEntry<'a>>> {
    if let Some(shard_id) = context.shard {
        let shard = describe_shard(context, report.command, shard_id, &entries)?;
        let own_entry = |&position: &usize| entries[position].clone();
        entries = shard.positions.iter().map(own_entry).collect();
        report.shard = Some(shard);
    }
    Ok(time_limit::settle(context, entries, &mut report.findings))
}

/// Judges the entries, and returns what `finish` makes of each one's judgement, in order.
pub fn judge<'a, R: Send>(
    context: Context<'_>,
    entries: &[PlannedEntry<'a>],
    on_failure: OnFailure,
    finish: impl Fn(&PlannedEntry<'a>, Judgement) -> R + Sync,
) -> Vec<R> {
    let tasks: Vec<_> = entries.iter().map(PlannedEntry::task).collect();
    context
        .engine
        .judge(&tasks, on_failure, |index, judgement| {
            finish(&entries[index], judgement)
        })
}

fn describe_shard(
    context: Context<'_>,
    command: Command,
    shard_id: ShardId,
    entries: &[Entry<'_>],
) -> Result<Shard> {
    let engine = context.engine;
    let problem_hashes = engine.map(&context.loaded.problems, |_, problem| {
        fingerprint::of_problem(&engine.builder, problem)
    })?;
    let entry_hashes = engine.map(entries, |_, entry| {
        Ok(fingerprint::of_entry(&engine.builder, entry))
    })?;
    let plan = files::hash_value(&(command, problem_hashes, entry_hashes));

    let problem_names: Vec<_> = entries.iter().map(|entry| &*entry.problem.name).collect();
    Ok(Shard {
        index: shard_id.index,
        count: shard_id.count,
        plan: plan.to_hex()[..PLAN_HASH_LENGTH].into(),
        total: entries.len(),
        positions: shard_id.own_positions(&problem_names),
    })
}
