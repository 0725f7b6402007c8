//! Hashes of the problems and solutions, leaving out all that differs between two machines.

use crate::build::{Builder, Role};
use crate::engine::{Gate, Task};
use crate::files;
use crate::model::{BuildSettings, Problem, Source};
use anyhow::Result;
use blake3::{Hash, Hasher};
use std::fmt::Debug;

fn mix(hasher: &mut Hasher, facts: impl Debug) {
    hasher.update(format!("{facts:?}").as_bytes());
}

fn of_source(
    builder: &Builder,
    source: &Source,
    role: Role,
    build_settings: &BuildSettings,
) -> Option<(Hash, String)> {
    let sources = builder.sources(source, role, build_settings).ok()?;
    Some((
        sources.digest(),
        format!("{:?}", (&sources.language, &source.entry)),
    ))
}

pub fn of_problem(builder: &Builder, problem: &Problem) -> Result<Hash> {
    let mut hasher = Hasher::new();
    let judging = &problem.judging;
    mix(
        &mut hasher,
        (
            env!("CARGO_PKG_VERSION"),
            &problem.name,
            problem.limits.solution,
            problem.limits.helper,
            problem.limits.compiler,
            problem.time_rules,
        ),
    );
    mix(
        &mut hasher,
        (
            &problem.suite.scoring,
            !problem.suite.is_pass_fail,
            judging.protocol,
            judging.max_passes,
        ),
    );
    for helper in judging.programs() {
        mix(
            &mut hasher,
            (
                &helper.name,
                of_source(builder, helper, Role::Helper, &problem.build_settings),
            ),
        );
    }
    for case in &problem.suite.cases {
        mix(
            &mut hasher,
            (
                &case.name,
                case.public,
                files::hash_value(&case.identity(files::hash_content)?),
            ),
        );
    }
    Ok(hasher.finalize())
}

pub fn of_task(builder: &Builder, task: &Task<'_>) -> Hash {
    let mut hasher = Hasher::new();
    let source = task.absent.is_none().then(|| {
        of_source(
            builder,
            &task.source,
            Role::Solution,
            &task.problem.build_settings,
        )
    });
    mix(
        &mut hasher,
        (
            &task.problem.name,
            &task.student,
            &task.source.name,
            source,
            &task.selected,
        ),
    );
    match task.gate {
        Gate::FullMarks => {}
        Gate::Percent(percent) => mix(&mut hasher, percent),
        Gate::Expect(expectation) => mix(&mut hasher, expectation),
    }
    hasher.finalize()
}
