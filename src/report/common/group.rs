//! How the result of one group of cases reads.

use crate::model::Verdict;
use crate::report::document::GroupResult;
use crate::text::format_score_of;

/// For example `small 40/40`, `large 0/60 TLE`, or `sample AC` for a group that has no points.
pub fn group_text(group: &GroupResult) -> String {
    let label = group.label();
    let score = match group.score {
        Some(score) if group.max_score != Some(0.0) => score,
        _ => return format!("{label} {}", group.verdict),
    };
    let points = format_score_of(score, group.max_score);
    if group.verdict != Verdict::Ac {
        return format!("{label} {points} {}", group.verdict);
    }
    let lost_points = group.max_score.is_some_and(|max| score < max);
    if lost_points && group.requirement_unmet {
        return format!("{label} {points} (needs other cases)");
    }
    format!("{label} {points}")
}
