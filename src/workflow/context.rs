//! What every judging command starts from, and the report that it starts with.

use crate::build::{Keep, Role};
use crate::engine::{Engine, Task};
use crate::files;
use crate::load::Loaded;
use crate::model::{Command, Problem, Report, Severity, Source, Submission};
use crate::text::shell_word;
use crate::workflow::cluster::shard::Part;
use anyhow::Result;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub engine: &'a Engine,
    pub loaded: &'a Loaded,
    /// The flags that a rerun must repeat to judge alike, each after a space.
    pub flags: &'a str,
    /// Whether `judge` finds the workspace's problems by name from the current folder.
    pub names_work: bool,
    pub shard: Option<Part>,
}

impl<'a> Context<'a> {
    pub fn report(&self, command: Command) -> Report {
        let mut report = Report::new(command, self.engine.isolation.clone());
        report.findings.clone_from(&self.loaded.refused);
        for problem in &self.loaded.problems {
            report.findings.extend(
                problem
                    .notes
                    .iter()
                    .map(|note| Severity::Note.of(&problem.name, note.to_string())),
            );
        }
        report
    }

    /// The tasks that this process is to judge, each with its time limit settled.
    pub fn prepare(&self, report: &mut Report, mut tasks: Vec<Task<'a>>) -> Result<Vec<Task<'a>>> {
        if let Some(part) = self.shard {
            let (own, shard) = part.take(*self, report.command, tasks)?;
            (tasks, report.shard) = (own, Some(shard));
        }
        report
            .findings
            .extend(super::timing::derive(*self, &mut tasks));
        Ok(tasks)
    }

    pub fn conclude(&self, mut report: Report) -> Report {
        report.interrupted = self.engine.is_cancelled();
        report.concluded()
    }

    pub fn task(&self, problem: &'a Problem, source: Source) -> Task<'a> {
        let is_reference =
            matches!(problem.references.candidates(), [only] if only.source.path == source.path);
        let solution = if is_reference {
            String::new()
        } else {
            format!(" --solution {}", path_word(&source.path))
        };
        let rerun = format!(
            "judge run {}{solution}{}",
            self.problem_word(problem),
            self.flags
        );
        Task::new(problem, source, rerun)
    }

    pub fn problem_word(&self, problem: &Problem) -> String {
        let by_name = self.names_work
            && !problem.name.starts_with('-')
            && self.loaded.all.iter().any(|found| found.dir == problem.dir);
        if by_name {
            shell_word(&problem.name)
        } else {
            path_word(&problem.dir)
        }
    }

    /// Of several candidates, the first that can be built here.
    pub fn reference(&self, problem: &'a Problem) -> Result<&'a Submission> {
        let candidates = problem.references.required()?;
        if candidates.len() == 1 {
            return Ok(&candidates[0]);
        }
        self.engine.once(|worker| {
            for candidate in candidates {
                if let Ok(recipe) = self.engine.builder.recipe(
                    &candidate.source,
                    Role::Solution,
                    &problem.build_settings,
                ) && matches!(
                    worker.build(&recipe, Keep::InCache, &problem.limits.compiler),
                    Ok(Ok(_))
                ) {
                    return Ok(candidate);
                }
            }
            // Judging it says why none can.
            Ok(&candidates[0])
        })
    }
}

pub fn path_word(path: &std::path::Path) -> String {
    let shown = files::shown(path);
    shell_word(&if shown.starts_with('-') {
        format!("./{shown}")
    } else {
        shown
    })
}
