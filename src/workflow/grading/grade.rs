//! `judge grade`. Each result goes into the cache as soon as it is known, for `--resume`.

use super::class::Student;
use crate::build::{Cache, Role};
use crate::engine::{Task, UnbuildablePolicy, conclude};
use crate::model::{Command, Report, Severity, SolutionResult, Source, Verdict};
use crate::workflow::{Context, fingerprint};
use anyhow::Result;
use std::collections::HashMap;
use std::fs;

const SAVED: &str = "result.json";

pub fn grade(context: Context<'_>, students: Vec<Student>, resume: bool) -> Result<Report> {
    let (engine, problems) = (context.engine, &context.loaded.problems);
    let mut report = context.report(Command::Grade);
    let mut tasks = Vec::new();
    for student in students {
        for (problem, submission) in problems.iter().zip(student.submissions) {
            let mut task = context.task(
                problem,
                submission.clone().unwrap_or_else(|_| Source::default()),
            );
            if let Err(why) = submission {
                (task.absent, task.rerun) = (Some((Verdict::Skip, why)), String::new());
            }
            tasks.push(Task {
                student: Some(student.name.clone()),
                lenience: UnbuildablePolicy::Class,
                ..task
            });
        }
    }
    let tasks = context.prepare(&mut report, tasks)?;

    let prints = engine.map(problems, |_, problem| {
        let builds: Vec<_> = problem
            .judging
            .programs()
            .map(|helper| {
                engine
                    .builder
                    .recipe(helper, Role::Helper, &problem.build_settings)
                    .ok()
                    .map(|recipe| engine.builder.key(&recipe))
            })
            .collect();
        Ok((
            problem.name.clone(),
            (fingerprint::of_problem(&engine.builder, problem)?, builds),
        ))
    })?;
    let prints: HashMap<_, _> = prints.into_iter().collect();
    let key = |task: &Task<'_>| {
        if task.absent.is_some() {
            return None;
        }
        let recipe = engine
            .builder
            .recipe(&task.source, Role::Solution, &task.problem.build_settings)
            .ok()?;
        let all = (
            &prints[&task.problem.name],
            engine.builder.key(&recipe),
            task.limits,
            &task.student,
            &task.source.name,
            &task.rerun,
        );
        Some(blake3::hash(format!("{all:?}").as_bytes()))
    };
    let cache = &engine.builder.cache;
    let keys = engine.map(&tasks, |_, task| Ok(key(task)))?;
    let mut results: Vec<_> = keys
        .iter()
        .map(|key| load(cache, key.as_ref().filter(|_| resume)?))
        .collect();
    let open: Vec<_> = (0..tasks.len())
        .filter(|&task| results[task].is_none())
        .collect();
    if resume {
        report.findings.push(
            Severity::Note.overall("resumed: results that were finished and unchanged were kept"),
        );
    }

    let to_judge: Vec<_> = open.iter().map(|&task| tasks[task].clone()).collect();
    let judged = engine.judge(&to_judge, false, |index, judgement| {
        let result = conclude(&to_judge[index], &judgement);
        // A file that changed meanwhile may have been judged in either form.
        if let Some(before) = keys[open[index]].filter(|before| {
            result.settled_score().is_some() && key(&to_judge[index]) == Some(*before)
        }) {
            // Failing to save costs only the time to judge it again.
            let _ = save(cache, &before, &result);
        }
        result
    });
    for (task, result) in open.into_iter().zip(judged) {
        results[task] = Some(result);
    }
    report.results = results.into_iter().flatten().collect();
    Ok(context.conclude(report))
}

fn load(cache: &Cache, key: &blake3::Hash) -> Option<SolutionResult> {
    serde_json::from_slice(&fs::read(cache.get(key)?.join(SAVED)).ok()?).ok()
}

fn save(cache: &Cache, key: &blake3::Hash, result: &SolutionResult) -> Result<()> {
    let draft = cache.draft()?;
    fs::write(draft.path().join(SAVED), serde_json::to_vec(result)?)?;
    if let Some(old) = cache.get(key) {
        cache.remove(&old)?;
    }
    cache.publish(draft, key).map(drop)
}
