//! Chooses which failures the terminal shows in full, and names the others.

use super::verbosity::Verbosity;
use crate::model::Verdict;
use crate::report::common::{diff, failure};
use crate::report::document::{CaseResult, Command, Report, SolutionResult};
use crate::report::style::{self, BOLD, CYAN, DIM, cell, paint};
use crate::text::count;

const SHOWN_PER_SOLUTION: usize = 3;
/// After this many cases, each further solution shows only its first failure.
const SHOWN_IN_ALL: usize = 6;
/// How many of a solution's other failed cases are listed by name.
const NAMED_PER_SOLUTION: usize = 6;

/// `width` is that of the terminal, if the text goes to one.
pub fn failures(report: &Report, verbosity: Verbosity, width: Option<usize>) -> String {
    let mut text = String::new();
    let mut shown_so_far = 0;
    for result in &report.results {
        text += &failure::warnings_text(&result.path, &result.warnings);
        if !needs_explaining(report.command, result, verbosity) {
            continue;
        }
        let solution_text = failure::solution_text(result);
        if !solution_text.is_empty() {
            let heading = failure::heading(result.verdict, result, None);
            text += &format!("{heading}{solution_text}\n");
        }
        let failed = result.failures_by_importance();
        let limit = if verbosity == Verbosity::Verbose {
            let with_evidence = failed.iter().filter(|case| case.failure.is_some());
            with_evidence.count().max(1)
        } else if report.command == Command::Run && shown_so_far < SHOWN_IN_ALL {
            SHOWN_PER_SOLUTION
        } else {
            1
        };
        let (shown, others) = failed.split_at(limit.min(failed.len()));
        for case in shown {
            let heading = failure::heading(case.verdict, result, Some(&case.name));
            let mut case = CaseResult::clone(case);
            if verbosity != Verbosity::Verbose
                && let Some(width) = width
                && let Some(failure) = &mut case.failure
                && let Some(diff) = &mut failure.diff
            {
                diff::fit_to_width(diff, width);
            }
            text += &format!("{heading}{}\n", failure::case_text(result, &case));
        }
        shown_so_far += shown.len();
        text += &list_by_name(result, others);
    }
    text
}

fn needs_explaining(command: Command, result: &SolutionResult, verbosity: Verbosity) -> bool {
    match command {
        // Students' failures are ordinary, but a judge error is for the teacher to mend.
        Command::Grade => result.verdict == Verdict::Je || verbosity == Verbosity::Verbose,
        // Many submissions are meant to fail some cases.
        Command::Check => !result.passed,
        Command::Run | Command::Stress | Command::Mutate => true,
    }
}

fn list_by_name(result: &SolutionResult, cases: &[&CaseResult]) -> String {
    let Some(first) = cases.first() else {
        return String::new();
    };
    let mut names = Vec::new();
    for case in cases.iter().take(NAMED_PER_SOLUTION) {
        let name = format!("{} {}", case.verdict, case.name);
        names.push(cell(style::of_verdict(case.verdict), name));
    }
    if cases.len() > NAMED_PER_SOLUTION {
        names.push(cell(DIM, "…"));
    }
    let more_cases = count(cases.len(), "more case");
    let heading = paint(BOLD, format!("{more_cases} failed in {}:", result.problem));
    let names = style::wrapped_list(&names, 2);
    let rerun = paint(CYAN, failure::rerun_command(result, first));
    format!("{heading}\n{names}  to see any one: {rerun}\n\n")
}
