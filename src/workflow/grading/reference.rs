//! Judges each problem's reference before any student. With a wrong expected file, the right
//! programs would fail, and some wrong ones would pass.

use crate::model::UnbuildablePolicy;
use crate::model::{Notice, Verdict};
use crate::report::document::{Finding, SolutionResult};
use crate::workflow::Context;
use crate::workflow::planning::SolutionToJudge;
use anyhow::{Result, bail};

/// A problem need not have a reference.
pub fn references_to_judge(context: Context<'_>) -> Result<Vec<SolutionToJudge<'_>>> {
    let mut references = Vec::new();
    for problem in &context.loaded.problems {
        if !problem.references.candidates().is_empty() {
            let source = context.reference(problem)?.source.clone();
            references.push(SolutionToJudge {
                if_unbuildable: UnbuildablePolicy::SkipUnavailableLanguage,
                ..SolutionToJudge::new(problem, source)
            });
        }
    }
    Ok(references)
}

/// It is an error if the reference disagrees with a case. One that gives no answer here, as it
/// cannot be built or is too slow, says nothing against the cases.
pub fn check_reference(result: &SolutionResult) -> Result<Option<Finding>> {
    let disagrees = |verdict| matches!(verdict, Verdict::Wa | Verdict::Re);
    if let Some(case) = result.failures().find(|case| disagrees(case.verdict)) {
        bail!(
            "nobody was graded, because the reference of {} fails the case {} ({}); correct the \
             case or the reference, which `{}` shows",
            result.problem,
            case.name,
            case.reason.as_deref().unwrap_or(case.verdict.meaning()),
            result.rerun
        );
    }
    // The students' results show a fault of the judge too.
    let is_unremarkable = matches!(result.verdict, Verdict::Ac | Verdict::Pc | Verdict::Je);
    if is_unremarkable || !result.finished {
        return Ok(None);
    }
    let cause = result.verdict;
    let notice = Notice::ReferenceUnconfirmed { cause };
    Ok(Some(Finding::about(&result.problem, &notice)))
}
