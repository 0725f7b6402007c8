//! What the engine found out about one solution, before any of it is scored.

use super::{
    CaseState, MachineFault, NoHandIn, Outcome, Suite, Unbuildable, UnbuildablePolicy,
    UnbuildableProgram, Verdict,
};
use serde::Serialize;

#[derive(Clone, Debug, Default)]
pub struct Judgement {
    pub build: BuildStatus,
    /// By the case's index in the suite. A case that only repeats an earlier one has none of its
    /// own, so read these through [`Judgement::outcome`].
    pub outcomes: Vec<Option<Outcome>>,
}

#[derive(Clone, Debug, Default)]
pub enum BuildStatus {
    /// The command ended before it got to this solution.
    #[default]
    NotReached,
    Built(BuildFacts),
    NotJudged(NotJudged),
}

/// What a result needs to know of a solution's build.
#[derive(Clone, Debug)]
pub struct BuildFacts {
    /// The solution's language multiplies the time limit by this.
    pub time_factor: f64,
    /// The variant of its language that runs it, such as `pypy`.
    pub variant: Option<String>,
    /// What the compiler of a debug build said.
    pub warnings: Vec<u8>,
}

/// Why none of a solution's cases could be run.
#[derive(Clone, Debug)]
pub enum NotJudged {
    Unbuildable(Unbuildable),
    /// The problem's checker or interactor cannot be built.
    UnbuildableHelper(UnbuildableProgram),
    Machine(MachineFault),
    NoHandIn(NoHandIn),
    /// The problem's time limit must be derived from submissions, and none of them ran. `cause`
    /// is what stopped one of them.
    NoTimeLimit {
        cause: Option<Box<NotJudged>>,
    },
}

/// Which of a suite's cases are to be judged.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Selection {
    All,
    /// For each case of the suite, whether it is selected.
    Only(Vec<bool>),
}

impl Selection {
    pub fn includes(&self, case: usize) -> bool {
        match self {
            Self::All => true,
            Self::Only(selected) => selected[case],
        }
    }

    /// The indices of the selected cases, in order.
    pub fn cases(&self, suite: &Suite) -> impl Iterator<Item = usize> {
        (0..suite.cases.len()).filter(|&case| self.includes(case))
    }
}

impl NotJudged {
    pub fn verdict(&self, policy: UnbuildablePolicy) -> Verdict {
        match self {
            Self::Unbuildable(unbuildable) => unbuildable.verdict(policy),
            Self::NoHandIn(_) => Verdict::Skip,
            Self::UnbuildableHelper(_) | Self::Machine(_) | Self::NoTimeLimit { .. } => Verdict::Je,
        }
    }
}

impl Judgement {
    /// The outcome of a case, or that of the earlier case which it repeats.
    pub fn outcome(&self, suite: &Suite, case: usize) -> Option<&Outcome> {
        self.outcomes.get(suite.case_to_run(case))?.as_ref()
    }

    /// What scoring needs to know of each case of the suite.
    pub fn case_states(&self, suite: &Suite, selection: &Selection) -> Vec<CaseState> {
        let state = |case| match self.outcome(suite, case) {
            _ if !selection.includes(case) => CaseState::Unselected,
            Some(outcome) => CaseState::Judged(outcome.verdict(), outcome.award),
            None => CaseState::Pending,
        };
        (0..suite.cases.len()).map(state).collect()
    }
}
