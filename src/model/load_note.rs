//! What a loader noticed in a problem's folder and did not use.

use std::path::PathBuf;

#[derive(Clone, Debug)]
pub enum LoadNote {
    /// These files lie among the cases, and belong to none.
    UnpairedFiles(Vec<PathBuf>),
    /// In a folder of several programs, these look like cases and are named after none of them.
    CasesOfNoProgram(Vec<PathBuf>),
    /// So the program of this name is judged on the cases that are named after no program.
    NoCaseNamedAfter(String),
    /// The format does not allow the characters in this name.
    ForbiddenName(PathBuf),
    /// The format gives no meaning to this folder of test data.
    UnknownDataFolder(PathBuf),
    /// The format gives no meaning to a folder of submissions with this name.
    UnknownSubmissionFolder(String),
    /// This submission is in no folder, so nothing says what it should get.
    SubmissionWithoutFolder(PathBuf),
    /// The settings do not turn on the checker with this name.
    UnusedChecker(String),
    /// A part of a package that changes no result, such as "the testset pretests".
    PartNotUsed { part: String, why: &'static str },
}
