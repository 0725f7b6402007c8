//! The words for a class's hand-ins.

use crate::model::{
    ClassNote, DownloadLayout, FileFault, NoHandIn, ProgramScore, Review, UnusableFile,
};
use crate::text::{count, format_points, format_score, short_list, size};
use std::fmt::{Display, Formatter, Result};

impl Display for DownloadLayout {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Plain => "one file or folder for each student",
            Self::Canvas => "a Canvas download",
            Self::Moodle => "a Moodle download",
            Self::Blackboard => "a Blackboard download",
            Self::Gradescope => "a Gradescope export",
            Self::GithubClassroom => "GitHub Classroom repositories",
        })
    }
}

impl Display for NoHandIn {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Absent => f.write_str("nothing was handed in"),
            Self::NoFiles => f.write_str("the hand-in holds no files"),
            Self::NoCode { files } => write!(
                f,
                "no source file in a known language was handed in, only {}",
                short_list(files)
            ),
            Self::NothingNamed { problem } => write!(
                f,
                "nothing is named {problem}.EXT or {problem}/, and every program is named after \
                 another problem"
            ),
            Self::Unusable(file) => file.fmt(f),
        }
    }
}

impl Display for UnusableFile {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{} {}", self.name, self.fault)
    }
}

/// This follows the name of the file.
impl Display for FileFault {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::SymbolicLink => f.write_str("is a symbolic link, which is not followed"),
            Self::NotARegularFile => f.write_str("is not a regular file"),
            Self::Unreadable(message) => write!(f, "cannot be read ({message})"),
            Self::BrokenArchive(message) => write!(f, "cannot be unpacked ({message})"),
            Self::Escapes { entry } => {
                write!(f, "has the entry {entry}, which leads outside the archive")
            }
            Self::TooLarge { max_bytes } => {
                write!(f, "is too large: the limit is {}", size(*max_bytes))
            }
            Self::TooManyFiles { max_files } => {
                write!(f, "holds too many files: the limit is {max_files}")
            }
            Self::NestedTooDeeply { max_depth } => write!(
                f,
                "is nested too deeply: the limit is {} within each other",
                count(*max_depth, "zip")
            ),
            Self::NotAZip => f.write_str("is an archive that cannot be opened; only .zip can"),
        }
    }
}

impl Display for Review {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::NothingToJudge(why) => why.fmt(f),
            Self::LeftOut(file) => write!(f, "{file}; the rest was judged"),
            Self::LaterCopy { later, earlier } => {
                write!(f, "{later} was taken for a later copy of {earlier}")
            }
            Self::EarlierAttempt => {
                f.write_str("the latest attempt has no files, so an earlier one was judged")
            }
            Self::SeveralPrograms(scores) => {
                let scores: Vec<_> = scores.iter().map(ProgramScore::to_string).collect();
                let programs = count(scores.len(), "program");
                write!(f, "the best of {programs} counts: {}", scores.join(", "))
            }
            Self::TooManyPrograms { not_judged } => write!(
                f,
                "there are too many programs, so these were not judged: {}",
                short_list(not_judged)
            ),
            Self::PassedOver(names) => {
                write!(
                    f,
                    "taken for tests, leftovers or other exercises, and not judged: {}",
                    short_list(names)
                )
            }
            Self::AdaptedToDriver => f.write_str(
                "it earned nothing after its files were changed or replaced to fit the driver",
            ),
            Self::MayBeForAnotherProblem { program } => {
                write!(f, "{program} may be meant for another problem")
            }
            Self::NoDriver { language } => write!(
                f,
                "it is in {language}, for which include/ has nothing, so it ran without the \
                 driver; to forbid that, set `languages` in problem.toml"
            ),
            Self::NotOnRoster => f.write_str("it matches nobody on the roster"),
            Self::NameDiffers(name) => {
                write!(f, "the hand-in has this student's id, but the name {name}")
            }
            Self::UncertainHandIns(names) => write!(
                f,
                "cannot tell whether this student handed in {}",
                names.join(" or ")
            ),
        }
    }
}

impl Display for ProgramScore {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self.score {
            Some(score) => write!(
                f,
                "{} {}",
                self.program,
                format_score(score, self.max_score)
            ),
            None => write!(f, "{} ?", self.program),
        }
    }
}

impl Display for ClassNote {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Recognised {
                layout,
                folder,
                hand_ins,
            } => write!(
                f,
                "read {folder} as {layout}: {}",
                count(*hand_ins, "hand-in")
            ),
            Self::NotHandIns(names) => write!(f, "not anyone's hand-in: {}", short_list(names)),
            Self::NotOnRoster(names) => write!(
                f,
                "handed in, but matching nobody on the roster: {}",
                short_list(names)
            ),
            Self::GradebookColumn {
                heading,
                max_points,
                earlier_marks,
            } => {
                write!(f, "the gradebook gets marks in the column \"{heading}\"")?;
                if let Some(points) = max_points {
                    write!(f, ", out of {}", format_points(*points))?;
                }
                if *earlier_marks > 0 {
                    let marks = count(*earlier_marks, "earlier mark");
                    write!(f, "; they replace up to {marks}")?;
                }
                Ok(())
            }
        }
    }
}
