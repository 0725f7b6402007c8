//! A problem that `judge` may add cases to.

use crate::files;
use crate::model::{
    Authoring, Case, CaseParts, Data, DataKind, PointSharing, Problem, ScoringEffect,
};
use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy)]
pub struct WritableProblem<'a> {
    pub problem: &'a Problem,
    pub authoring: &'a Authoring,
}

impl<'a> WritableProblem<'a> {
    pub fn new(problem: &'a Problem) -> Option<Self> {
        let authoring = problem.authoring.as_ref()?;
        Some(Self { problem, authoring })
    }

    /// `command` is the name of the command that needs it.
    pub fn require(problem: &'a Problem, command: &str) -> Result<Self> {
        Self::new(problem).with_context(|| {
            format!(
                "{} is an ICPC package, and `judge {command}` works only on native problems",
                problem.name
            )
        })
    }

    /// The writable ones among `problems`. It is an error if there are none.
    pub fn all_of(problems: &'a [Problem], command: &str) -> Result<Vec<Self>> {
        let writable: Vec<_> = problems.iter().filter_map(Self::new).collect();
        ensure!(
            !writable.is_empty(),
            "`judge {command}` works only on native problems, not on ICPC packages"
        );
        Ok(writable)
    }

    pub fn data_kind(self) -> DataKind {
        self.authoring.case_settings.data_kind
    }

    /// These bytes as programs would get them from one of the problem's files.
    pub fn data(self, bytes: &[u8]) -> Data {
        Data::Bytes(files::as_if_read(bytes, self.data_kind()))
    }

    /// A case that is not on disk yet, and has no expected output yet.
    pub fn new_case(self, name: &str, input: &[u8]) -> Case {
        let group = name.split_once('/').map_or("", |(group, _)| group);
        self.authoring.case_settings.make_case(CaseParts {
            name: name.into(),
            group: group.into(),
            stdin: self.data(input),
            expected_stdout: None,
        })
    }

    pub fn effect_of_adding_to(self, group: &str) -> ScoringEffect {
        match &self.authoring.point_sharing {
            PointSharing::AllCases => ScoringEffect::PointsSharedAmongMore,
            PointSharing::Groups(groups) if groups.iter().any(|name| name == group) => {
                ScoringEffect::GroupDependsOnMore(group.into())
            }
            PointSharing::Groups(_) => ScoringEffect::GroupHasNoPoints(group.into()),
        }
    }
}
