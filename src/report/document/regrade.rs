//! The part of a report that says how its marks differ from those of an earlier one.

use super::{Report, SolutionResult};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Regrade {
    /// The earlier report's path from the folder where `judge` ran.
    pub against: String,
    pub changes: Vec<MarkChange>,
}

/// A student's mark for one problem that is not what it was.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct MarkChange {
    pub student: String,
    pub problem: String,
    /// Null if the earlier report has no such mark, or left it unknown.
    pub before: Option<f64>,
    /// Null if this report has no such mark, or leaves it unknown.
    pub after: Option<f64>,
}

impl Regrade {
    /// Only the problems of `new` are compared, since `--problem` may have left others out.
    pub fn between(old: &Report, new: &Report, against: String) -> Self {
        let mut unpaired = IndexMap::<&str, Vec<&SolutionResult>>::new();
        for problem in new.problems() {
            let results = old.results.iter().filter(|old| old.problem == problem);
            unpaired.insert(problem, results.collect());
        }

        let mut changes = Vec::new();
        for result in &new.results {
            let earlier = take_same_student(&mut unpaired[result.problem.as_str()], result);
            let before = earlier.and_then(SolutionResult::settled_score);
            changes.push(MarkChange::of(result, before, result.settled_score()));
        }
        for gone in unpaired.into_values().flatten() {
            changes.push(MarkChange::of(gone, gone.settled_score(), None));
        }
        changes.retain(|change| change.before != change.after);
        Self { against, changes }
    }
}

/// The id is tried first, because a student's name changes when a roster is added.
fn take_same_student<'a>(
    earlier: &mut Vec<&'a SolutionResult>,
    result: &SolutionResult,
) -> Option<&'a SolutionResult> {
    let has_same_id = |old: &&SolutionResult| {
        old.student_id().is_some() && old.student_id() == result.student_id()
    };
    let has_same_name = |old: &&SolutionResult| old.student == result.student;
    let by_id = earlier.iter().position(has_same_id);
    let position = by_id.or_else(|| earlier.iter().position(has_same_name))?;
    Some(earlier.remove(position))
}

impl MarkChange {
    fn of(result: &SolutionResult, before: Option<f64>, after: Option<f64>) -> Self {
        Self {
            student: result.author().into(),
            problem: result.problem.clone(),
            before,
            after,
        }
    }
}
