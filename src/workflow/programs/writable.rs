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
                "{} is a package, and `judge {command}` works only on native problems",
                problem.name
            )
        })
    }

    /// The writable ones among `problems`. It is an error if there are none.
    pub fn all_of(problems: &'a [Problem], command: &str) -> Result<Vec<Self>> {
        let writable: Vec<_> = problems.iter().filter_map(Self::new).collect();
        ensure!(
            !writable.is_empty(),
            "`judge {command}` works only on native problems, not on ICPC or Polygon packages"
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

    /// The name under which the case that the user calls `name` is loaded, once it is saved.
    pub fn full_name(self, name: &str) -> String {
        let prefix = &self.authoring.prefix_of_new_cases;
        if name.starts_with(prefix)
            || (self.case_named(name).is_some() && !self.authoring.shares_cases)
        {
            name.into()
        } else {
            format!("{prefix}{name}")
        }
    }

    pub fn case_named(self, name: &str) -> Option<&'a Case> {
        self.problem
            .suite
            .cases
            .iter()
            .find(|case| case.name == name)
    }

    /// A case that is not on disk yet, and has no expected output yet.
    pub fn new_case(self, name: &str, input: &[u8]) -> Case {
        let parts = CaseParts::new(name.into(), self.data(input));
        self.authoring.case_settings.make_case(parts)
    }

    /// Like [`Self::new_case`], but it keeps any arguments and files that the name already has.
    pub fn case_with_input(self, name: &str, input: &[u8]) -> Case {
        let Some(mut case) = self.case_named(name).cloned() else {
            return self.new_case(name, input);
        };
        case.input.stdin = self.data(input);
        // An answer stays only to say that the output is judged besides the files.
        if case.expected.files.is_empty() {
            case.expected.stdout = None;
        }
        case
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
