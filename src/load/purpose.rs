//! What a command loads problems for, which decides how complete they must be.

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// To judge the problem's own reference solution.
    JudgeReference,
    /// To judge the reference and the submissions.
    Check,
    /// To judge mutants of the reference, and perhaps write cases.
    Mutate,
    /// To judge solutions that the command brings.
    JudgeOthers,
    /// To write cases or expected files.
    Author,
    /// To judge a solution on generated inputs. Flags can name every program that this needs.
    Stress,
    /// To run the reference or another program once, on a case or on any input.
    Try,
    /// To show what there is.
    List,
}

impl Purpose {
    pub(super) fn needs_reference(self) -> bool {
        matches!(self, Self::JudgeReference | Self::Check | Self::Mutate)
    }

    /// True if it is a mistake for a native problem to lack cases or expected files.
    pub(super) fn needs_all_cases(self) -> bool {
        !matches!(self, Self::Author | Self::Stress | Self::Try)
    }

    /// True if the command goes on with the sound problems. One that may write does not.
    pub(super) fn reports_broken_problems(self) -> bool {
        matches!(
            self,
            Self::JudgeReference | Self::Check | Self::JudgeOthers | Self::List
        )
    }

    /// True if a folder can serve as the problem even though it holds nothing of one.
    pub(super) fn accepts_plain_folder(self) -> bool {
        matches!(self, Self::Stress | Self::Try)
    }

    /// True if a program that is not called `solution` may serve as the reference. A command that
    /// brings its own solution must not end up comparing that with itself.
    pub(super) fn looks_for_programs(self) -> bool {
        !matches!(self, Self::JudgeOthers | Self::Stress)
    }
}
