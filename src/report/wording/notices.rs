//! The words for what a command has to say about a problem.

use crate::files::shown;
use crate::model::{GeneratorCall, Notice, Objection, ScoringEffect, Verdict};
use crate::text::{count, duration, format_score, shell_word};
use std::fmt::{Display, Formatter, Result};

const NO_VALIDATOR_TO_SHRINK_WITH: &str =
    "there is no validator, so only the generator's own inputs were tried";

impl Display for Notice {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Load(note) => note.fmt(f),
            Self::Error(error) => write!(f, "{error:#}"),
            Self::DerivedTimeLimit(time) => write!(
                f,
                "time limit {}, derived from the times of its submissions",
                duration(*time)
            ),
            Self::ReferenceNotBuildable { name } => {
                write!(f, "{name} cannot be built here; `judge check` says why")
            }

            Self::Class(note) => note.fmt(f),
            Self::ReferenceUnconfirmed { cause } => {
                match cause {
                    Verdict::Ce | Verdict::Skip => {
                        f.write_str("the reference cannot be built here")?
                    }
                    verdict => write!(f, "the reference gets {verdict} here")?,
                }
                f.write_str(", so it has not confirmed the expected files; `judge run` says why")
            }

            Self::GroupEarnsNothing { group } => {
                match group.as_str() {
                    "" => f.write_str("the cases that are in no group earn")?,
                    name => write!(f, "the group \"{name}\" earns")?,
                }
                f.write_str(" no points, so a solution that fails there can still get full marks")
            }

            Self::CheckerAcceptsAnything => f.write_str(
                "the checker accepts both empty output and nonsense on every case, so no \
                 solution can be wrong; make sure that it follows the problem's protocol",
            ),
            Self::NarrowMargin { solution, margin } => write!(f, "{solution} {margin}"),
            Self::ToleratedVerdict { solution, rule } => {
                write!(f, "{solution} has the expected final verdict, but {rule}")
            }
            Self::NoValidator => {
                f.write_str("the inputs were not validated: there is no validator to run")
            }
            Self::ValidatorNotRun { name } => {
                write!(f, "{name} was not run: its language is not available")
            }
            Self::InvalidInput { input, objection } => {
                write!(f, "{} is not valid: {objection}", shown(input))
            }
            Self::InvalidInputAccepted { input } => write!(
                f,
                "{} is meant to be invalid, but no validator rejects it",
                shown(input)
            ),
            Self::DuplicateInput { case, original } => {
                write!(f, "{case} duplicates the input of {original}")
            }
            Self::GeneratedCaseDiffers { case, call } => write!(
                f,
                "{case} has drifted from what {call} prints; `judge gen --overwrite` renews it"
            ),
            Self::TestOutputMisjudged {
                output,
                wanted,
                got,
            } => write!(f, "{} should be {wanted}, but is {got}", shown(output)),
            Self::CheckerAcceptsEmptyOutput { case } => {
                write!(f, "the checker accepts empty output on {case}")
            }
            Self::CheckerFailsOnEmptyOutput { case, reason } => {
                write!(f, "on empty output for {case}, {reason}")
            }
            Self::MoreNotListed { count, .. } => {
                write!(f, "{count} more findings of one kind are not listed")
            }

            Self::SearchedWithoutPattern => f.write_str(
                "a new input has no pattern, so it demands the reference's exact words; put [..] \
                 into any expected file that is saved, or use compare = \"numbers\" or a checker",
            ),
            Self::NoMoreInputs { count: inputs } => write!(
                f,
                "the search ended early, because it could make only {}",
                count(*inputs, "different input")
            ),
            Self::InputsUndecided {
                count: inputs,
                first,
            } => write!(
                f,
                "the validator allows {} that could not be judged, such as this: {first:#}",
                count(*inputs, "input")
            ),
            Self::ReferenceIsBeaten { solution } => write!(
                f,
                "it is the reference that fails: the checker finds the answer of {solution} \
                 better, so that is the expected one here"
            ),
            Self::ShrinkingRanOutOfTime => {
                f.write_str("shrinking ran out of time, so a smaller input may fail too")
            }
            Self::ShrunkWithoutValidator => {
                write!(
                    f,
                    "{NO_VALIDATOR_TO_SHRINK_WITH}; add one to shrink further"
                )
            }
            Self::CounterexampleSaved { input, effect } => {
                write!(f, "saved as {}; {effect}", shown(input))
            }

            Self::TooFewMutantsCaught { percent, wanted } => write!(
                f,
                "{}% of its mutants were caught, and --min-caught asks for {wanted}%",
                format_score(*percent, Some(*wanted))
            ),
            Self::NoMutants => f.write_str(
                "its reference has no mutants, so there is no share to hold against --min-caught",
            ),
            Self::UnusedEquivalent(mark) => write!(
                f,
                "no surviving mutant is `{}`; remove its [[equivalent]] entry (\"{}\")",
                mark.to, mark.reason
            ),
            Self::FixedWithoutValidator => f.write_str(NO_VALIDATOR_TO_SHRINK_WITH),
            Self::NoCaseKillsSurvivors => {
                f.write_str("no input was found that kills a survivor, so no case was added")
            }
            Self::CasesAdded {
                cases,
                killed,
                effect,
            } => write!(
                f,
                "added {} to kill {}; {effect}",
                count(*cases, "case"),
                count(*killed, "survivor")
            ),
        }
    }
}

impl Display for Objection {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let message = self.message.lines.join("\n");
        if message.is_empty() {
            write!(f, "{} {}", self.validator, self.exit)
        } else {
            write!(f, "{} says: {message}", self.validator)
        }
    }
}

impl Display for GeneratorCall {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let args: Vec<_> = self.args.iter().map(|arg| shell_word(arg)).collect();
        write!(f, "`{} {}`", shown(&self.generator), args.join(" "))
    }
}

impl Display for ScoringEffect {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::AlreadyThere => f.write_str("it was there already"),
            Self::OutsidePackage => f.write_str(
                "judge writes nothing into a package, so copy the .in and the .ans from the cache",
            ),
            Self::PointsSharedAmongMore => {
                f.write_str("the scoring changed: the points are now shared among more cases")
            }
            Self::GroupDependsOnMore(group) => write!(
                f,
                "the scoring changed: the points of \"{group}\" now depend on more cases"
            ),
            Self::GroupHasNoPoints(group) => write!(
                f,
                "the scoring is unchanged: problem.toml gives \"{group}\" no points, \
                 so it is judged but worth 0"
            ),
        }
    }
}
