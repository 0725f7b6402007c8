//! The words for what a loader noticed.

use crate::files::{shown, shown_list};
use crate::model::LoadNote;
use std::fmt::{Display, Formatter, Result};

impl Display for LoadNote {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::UnpairedFiles(paths) => write!(f, "not part of any case: {}", shown_list(paths)),
            Self::CasesOfNoProgram(paths) => write!(
                f,
                "not judged, because named after no program here: {}",
                shown_list(paths)
            ),
            Self::NoCaseNamedAfter(name) => write!(
                f,
                "no case is named after {name}, so it gets all that are named after no program; \
                 to choose, pass --case, or name its own like {name}_1.in"
            ),
            Self::ForbiddenName(path) => write!(
                f,
                "{} is passed over: the package format does not allow its name",
                shown(path)
            ),
            Self::UnknownDataFolder(path) => write!(
                f,
                "{} is not judged: cases belong in sample/ or secret/",
                shown(path)
            ),
            Self::UnknownSubmissionFolder(name) => write!(
                f,
                "submissions/{name} is passed over: the legacy format has no such folder"
            ),
            Self::SubmissionWithoutFolder(path) => write!(
                f,
                "{} is not checked; move it into a folder such as accepted/",
                shown(path)
            ),
            Self::PartNotUsed { part, why } => write!(f, "{part} is not used, because {why}"),
            Self::UnusedChecker(name) => write!(
                f,
                "{name} is not used, because problem.yaml does not say `validation: custom`"
            ),
        }
    }
}
