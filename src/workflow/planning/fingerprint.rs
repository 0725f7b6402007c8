//! A *fingerprint* is a hash of all that can change a result.
//!
//! It leaves out what differs between two machines, such as paths and compilers. So shards that
//! run on different machines can show that they judged the same things.

use super::solution::SolutionToJudge;
use crate::build::{Builder, Role};
use crate::files::{self, hash_value};
use crate::model::{Problem, Source};
use anyhow::Result;
use blake3::Hash;
use tracing::debug;

pub fn of_problem(builder: &Builder, problem: &Problem) -> Result<Hash> {
    let deciders = &problem.deciders;
    let suite = &problem.suite;
    let settings = hash_value(&(
        env!("CARGO_PKG_VERSION"),
        &problem.name,
        problem.limits,
        problem.time_rules,
        &suite.scoring,
        suite.is_pass_fail,
        deciders.protocol,
        deciders.max_passes,
    ));
    let mut helpers = Vec::new();
    for helper in deciders.programs() {
        helpers.push(of_source(builder, problem, helper, Role::Helper));
    }
    let mut cases = Vec::new();
    for case in &suite.cases {
        let identity = case.identity(files::hash_data)?;
        cases.push(hash_value(&(&case.name, case.public, identity)));
    }
    Ok(hash_value(&(settings, helpers, cases)))
}

pub fn of_solution_to_judge(builder: &Builder, to_judge: &SolutionToJudge<'_>) -> Hash {
    let of_solution = |source| of_source(builder, to_judge.problem, source, Role::Solution);
    hash_value(&(
        &to_judge.problem.name,
        &to_judge.student,
        to_judge.source().map(of_solution),
        &to_judge.selection,
        to_judge.gate,
    ))
}

fn of_source(builder: &Builder, problem: &Problem, source: &Source, role: Role) -> Hash {
    let content = match builder.sources(source, role, &problem.build_settings) {
        Ok(sources) => Some((sources.digest(), sources.language)),
        // The same error is reported as this source's result, once it is built.
        Err(error) => {
            debug!(source = ?source.path, ?error, "only the name is in the fingerprint");
            None
        }
    };
    hash_value(&(&source.name, &source.entry, content))
}
