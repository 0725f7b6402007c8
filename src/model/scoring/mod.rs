//! Scoring: how the verdicts of cases become one verdict and a score.
//!
//! Every problem's rules are a tree of [`Group`]s whose leaves are cases. The loaders express each
//! format's rules in that one tree, and [`Group::score`] evaluates it.

mod evaluate;
mod group;
mod points;
#[cfg(test)]
mod properties;

pub use evaluate::{CaseState, ScoreOutOfRange, ScoredTree};
pub use group::{
    AfterRejection, Aggregation, Contribution, FailureChoice, Group, IfUnmet, Member,
    RejectedPoints, Requirement, ScoreRange, VerdictRule,
};
pub use points::{Award, AwardError, CasePoints, without_noise};
