//! What `grade` has to say about a class's hand-ins, apart from their scores.
//!
//! The names of files are those that the student gave them.

/// The way in which a download names its hand-ins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DownloadLayout {
    /// Each file, folder or zip is named after its student.
    Plain,
    Canvas,
    Moodle,
    Blackboard,
    Gradescope,
    GithubClassroom,
}

/// Why nothing that a student handed in could be taken as the solution of a problem.
#[derive(Clone, Debug)]
pub enum NoHandIn {
    /// The student is on the roster, and not in the download.
    Absent,
    NoFiles,
    NoCode {
        files: Vec<String>,
    },
    /// Every program of the student's is named after another problem.
    NothingNamed {
        problem: String,
    },
    Unusable(UnusableFile),
}

#[derive(Clone, Debug)]
pub struct UnusableFile {
    pub name: String,
    pub fault: FileFault,
}

#[derive(Clone, Debug)]
pub enum FileFault {
    SymbolicLink,
    NotARegularFile,
    /// This holds the error's message.
    Unreadable(String),
    /// This holds the error's message.
    BrokenArchive(String),
    /// The name of this entry leads out of the folder that the archive is unpacked in.
    Escapes {
        entry: String,
    },
    TooLarge {
        max_bytes: u64,
    },
    TooManyFiles {
        max_files: usize,
    },
    NestedTooDeeply {
        max_depth: usize,
    },
    /// It is an archive of another kind.
    NotAZip,
}

/// A reason for a person to look at a result.
#[derive(Clone, Debug)]
pub enum Review {
    /// Something was handed in, but there was nothing to judge.
    NothingToJudge(NoHandIn),
    /// This was left out, and the rest was judged.
    LeftOut(UnusableFile),
    LaterCopy {
        later: String,
        earlier: String,
    },
    /// The latest attempt has no files, so an earlier one was taken.
    EarlierAttempt,
    /// The first is the one that counts.
    SeveralPrograms(Vec<ProgramScore>),
    TooManyPrograms {
        not_judged: Vec<String>,
    },
    /// The score is 0, and these are no part of any program that was judged.
    PassedOver(Vec<String>),
    /// The score is 0, and the student's files were not built quite as they were handed in.
    AdaptedToDriver,
    /// The program earned points, but it may have been meant for another problem.
    MayBeForAnotherProblem {
        program: String,
    },
    /// The problem has a driver, but none for this language.
    NoDriver {
        language: String,
    },
    NotOnRoster,
    /// The hand-in has the student's id, and this other name.
    NameDiffers(String),
    /// These hand-ins could be the student's, but none certainly is.
    UncertainHandIns(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct ProgramScore {
    pub program: String,
    /// `None` if a judge error left it unknown.
    pub score: Option<f64>,
    pub max_score: Option<f64>,
}

/// What `grade` has to say about the class as a whole.
#[derive(Clone, Debug)]
pub enum ClassNote {
    Recognised {
        layout: DownloadLayout,
        /// The folder that holds the hand-ins, as the user would type it.
        folder: String,
        hand_ins: usize,
    },
    /// These lie in the download, and belong to no student.
    NotHandIns(Vec<String>),
    NotOnRoster(Vec<String>),
    /// The marks go into this column of the gradebook.
    GradebookColumn {
        heading: String,
        /// What the column is out of, if it says so.
        max_points: Option<f64>,
        /// How many of the students who handed something in have a mark there already.
        earlier_marks: usize,
    },
}
