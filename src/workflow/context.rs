//! What every judging command starts from.

use super::cluster::shard::ShardId;
use crate::build::Role;
use crate::engine::Engine;
use crate::load::Loaded;
use crate::model::{Notice, Problem, Submission};
use crate::report::document::{Command, Finding, Report, SolutionResult};
use crate::report::rerun::{ProblemArgument, RerunFlags};
use anyhow::Result;
use tracing::debug;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub engine: &'a Engine,
    pub loaded: &'a Loaded,
    pub rerun_flags: RerunFlags,
    /// True if the current folder is in the workspace, so that problems can be named there.
    pub is_in_workspace: bool,
    /// Set if this process is to judge only a part of the solutions.
    pub shard: Option<ShardId>,
}

impl<'a> Context<'a> {
    /// A report that holds what loading the problems brought to light.
    pub fn start_report(&self, command: Command) -> Report {
        let mut report = Report::new(command, (&self.engine.sandbox).into());
        for refusal in &self.loaded.refused {
            let notice = Notice::Error(anyhow::anyhow!("{}", refusal.causes.join("\n")));
            report
                .findings
                .push(Finding::about(&refusal.problem, &notice));
        }
        for problem in &self.loaded.problems {
            for note in &problem.notes {
                let notice = Notice::Load(note.clone());
                report.findings.push(Finding::about(&problem.name, &notice));
            }
        }
        report
    }

    pub fn finish_report(&self, mut report: Report) -> Report {
        if matches!(report.command, Command::Run | Command::Check) {
            self.add_refused_problems(&mut report, None);
        }
        report.reused_runs = self.engine.reused_runs();
        report.interrupted = self.engine.is_cancelled();
        report.finished()
    }

    /// Adds a JE result for each problem that cannot be judged, so that no report lacks it and no
    /// total is given without it. The results come after all others, and go to the first shard.
    pub fn add_refused_problems(&self, report: &mut Report, student: Option<&str>) {
        for refusal in &self.loaded.refused {
            if let Some(shard) = &mut report.shard {
                let position = shard.total;
                shard.total += 1;
                if shard.index != 1 {
                    continue;
                }
                shard.positions.push(position);
            }
            report
                .results
                .push(SolutionResult::of_refusal(refusal, student));
        }
    }

    /// How the user would name this problem in a command.
    pub fn problem_argument<'p>(&self, problem: &'p Problem) -> ProblemArgument<'p> {
        let is_discovered = self
            .loaded
            .discovered
            .iter()
            .any(|found| found.dir == problem.selector);
        if self.is_in_workspace && is_discovered && !problem.name.starts_with('-') {
            ProblemArgument::Name(&problem.name)
        } else {
            ProblemArgument::Path(&problem.selector)
        }
    }

    /// The problem's reference. Of several candidates, it is the first that can be built here.
    pub fn reference(&self, problem: &'a Problem) -> Result<&'a Submission> {
        let candidates = problem.references.required()?;
        if let [only] = candidates {
            return Ok(only);
        }
        self.engine.with_worker(|worker| {
            for candidate in candidates {
                match worker.build(problem, &candidate.source, Role::Solution) {
                    Ok(_) => return Ok(candidate),
                    Err(_) => debug!(candidate = ?candidate.source.path, "cannot be the reference"),
                }
            }
            // Judging the first one will report why it cannot be built.
            Ok(&candidates[0])
        })
    }
}
