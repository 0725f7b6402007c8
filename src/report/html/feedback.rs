//! Arranges a student's results in the order of `feedback.html`: what to fix, then what passed.

use crate::model::Verdict;
use crate::report::document::{CaseResult, GroupResult, SolutionResult};
use indexmap::IndexMap;

/// How many public failures of a problem start unfolded. Later ones often have the same cause.
const UNFOLDED_FAILURES: usize = 2;

pub struct ProblemFeedback<'a> {
    pub result: &'a SolutionResult,
    /// True if there is nothing to fix.
    pub is_perfect: bool,
    pub groups_to_fix: Vec<GroupToFix<'a>>,
    /// The groups in which any case passed.
    pub groups_with_passes: Vec<PassedCases<'a>>,
}

pub struct GroupToFix<'a> {
    pub group: &'a GroupResult,
    pub public_failures: Vec<PublicFailure<'a>>,
    /// One list for each verdict. None of them is empty.
    pub hidden_failures: Vec<Vec<&'a CaseResult>>,
    /// True for the problem's first group with hidden failures, which says what "hidden" means.
    pub explains_hidden_cases: bool,
}

pub struct PublicFailure<'a> {
    pub case: &'a CaseResult,
    pub is_unfolded: bool,
}

pub struct PassedCases<'a> {
    pub group: &'a GroupResult,
    pub cases: Vec<&'a CaseResult>,
}

pub fn problems_to_fix_first(results: &[SolutionResult]) -> Vec<ProblemFeedback<'_>> {
    let mut problems: Vec<_> = results.iter().map(problem_feedback).collect();
    problems.sort_by_key(|problem| problem.is_perfect);
    problems
}

fn problem_feedback(result: &SolutionResult) -> ProblemFeedback<'_> {
    let groups_to_fix = groups_to_fix(result);
    let is_accepted = result.verdict == Verdict::Ac && result.reasons.is_empty();
    ProblemFeedback {
        result,
        is_perfect: is_accepted && groups_to_fix.is_empty(),
        groups_to_fix,
        groups_with_passes: groups_with_passes(result),
    }
}

fn groups_to_fix(result: &SolutionResult) -> Vec<GroupToFix<'_>> {
    // If nothing was run, the one thing to fix is the reason for that.
    if !result.has_judged_cases() {
        return Vec::new();
    }
    let mut groups = Vec::new();
    let mut public_so_far = 0;
    let mut is_hidden_explained = false;
    for group in result.groups.iter().filter(|group| !group.is_perfect()) {
        let failures = result
            .cases_in(group)
            .filter(|case| case.verdict.is_failure());
        let (public, hidden): (Vec<_>, Vec<_>) = failures.partition(|case| case.public);
        let mut public_failures = Vec::new();
        for case in public {
            public_failures.push(PublicFailure {
                case,
                is_unfolded: public_so_far < UNFOLDED_FAILURES,
            });
            public_so_far += 1;
        }
        groups.push(GroupToFix {
            group,
            public_failures,
            hidden_failures: by_verdict(&hidden),
            explains_hidden_cases: !hidden.is_empty() && !is_hidden_explained,
        });
        is_hidden_explained |= !hidden.is_empty();
    }
    // A group with no failure of its own is mended by fixing the others, so it comes after them.
    groups
        .sort_by_key(|group| group.public_failures.is_empty() && group.hidden_failures.is_empty());
    groups
}

fn by_verdict<'a>(cases: &[&'a CaseResult]) -> Vec<Vec<&'a CaseResult>> {
    let mut lists = IndexMap::<&str, Vec<_>>::new();
    for &case in cases {
        lists.entry(case.verdict.code()).or_default().push(case);
    }
    lists.into_values().collect()
}

fn groups_with_passes(result: &SolutionResult) -> Vec<PassedCases<'_>> {
    let mut groups = Vec::new();
    for group in result.groups.iter().filter(|group| group.accepted > 0) {
        let passed = result
            .cases_in(group)
            .filter(|case| case.verdict == Verdict::Ac);
        groups.push(PassedCases {
            group,
            cases: passed.collect(),
        });
    }
    groups
}
