//! Makes the *choice* for each problem: the programs of a student's that are to be judged.

use super::candidate::Candidate;
use super::driver::Included;
use super::find::{Found, LanguageFiles};
use super::meant::could_be_meant;
use super::program::{Program, ProgramContext};
use super::side_files::{is_named_like_test, is_tool_or_library};
use super::starts::StartKind;
use crate::build::{Builder, Language};
use crate::class::ClassContext;
use crate::class::students::Student;
use crate::class::work::{Work, WorkFile};
use crate::model::{BuildSettings, FileLayout, NoHandIn, Problem, Review};
use anyhow::Result;
use std::collections::{HashMap, HashSet};

/// What is to be judged of one student's work for one problem.
pub struct Choice {
    /// At least one, with the likeliest first.
    pub programs: Result<Vec<ChosenProgram>, NoHandIn>,
    pub review: Vec<Review>,
    /// The labels of the programs that are unlikely to be meant, such as tests, and the names of
    /// the source files that no program needs.
    pub passed_over: Vec<String>,
    /// The names of the files in which the programs that could be meant start.
    pub starts: Vec<String>,
}

pub struct ChosenProgram {
    pub program: Program,
    /// True if its names leave open that it is for another problem.
    pub may_be_for_another_problem: bool,
    /// Set to its language if the problem has a driver, but not for that language.
    pub lacks_driver: Option<String>,
}

pub struct Chooser<'a> {
    context: ClassContext<'a>,
    builder: &'a Builder,
    problems: Vec<ProblemFiles<'a>>,
    /// The names of the selected problems, including those that cannot be judged.
    graded: Vec<&'a str>,
}

struct ProblemFiles<'a> {
    problem: &'a Problem,
    /// By the name of the language.
    included: HashMap<&'a str, Included>,
}

impl Choice {
    fn of_nothing(why: NoHandIn) -> Self {
        Self {
            programs: Err(why),
            review: Vec::new(),
            passed_over: Vec::new(),
            starts: Vec::new(),
        }
    }
}

impl<'a> Chooser<'a> {
    pub fn new(
        context: ClassContext<'a>,
        builder: &'a Builder,
        problems: &'a [Problem],
        graded: Vec<&'a str>,
    ) -> Result<Self> {
        let mut with_files = Vec::new();
        for problem in problems {
            let mut included = HashMap::new();
            for language in families(context) {
                let files = Included::of(&problem.build_settings, language)?;
                included.insert(language.name.as_str(), files);
            }
            with_files.push(ProblemFiles { problem, included });
        }
        Ok(Self {
            context,
            builder,
            problems: with_files,
            graded,
        })
    }

    /// One choice for each problem.
    pub fn choose(&self, student: &Student) -> Result<Vec<Choice>> {
        let Some(hand_in) = &student.hand_in else {
            let absent = |_| Choice::of_nothing(NoHandIn::Absent);
            return Ok(self.problems.iter().map(absent).collect());
        };
        let work = Work::of(hand_in, self.context)?;
        let plain_context = ProgramContext {
            work: &work,
            builder: self.builder,
            settings: &BuildSettings::default(),
            own_entry: hand_in.own_entry.as_deref(),
        };
        let of_language = |language| LanguageFiles::of(plain_context, language);
        let code: Vec<_> = families(self.context).filter_map(of_language).collect();

        // Most problems add nothing to a solution, and so have the same programs to choose from.
        let mut plain_programs = None;
        let mut choices = Vec::new();
        for files in &self.problems {
            let settings = &files.problem.build_settings;
            let is_plain =
                settings.includes.is_empty() && settings.file_layout == FileLayout::CodeOnly;
            let programs = if is_plain {
                plain_programs.get_or_insert_with(|| self.programs(&code, plain_context, files))
            } else {
                let context = ProgramContext {
                    settings,
                    ..plain_context
                };
                &self.programs(&code, context, files)
            };
            choices.push(self.choice(&work, programs, files));
        }
        Ok(choices)
    }

    fn programs(
        &self,
        code: &[LanguageFiles<'_>],
        context: ProgramContext<'_>,
        problem: &ProblemFiles<'_>,
    ) -> Found {
        let mut all = Found::default();
        for files in code {
            let included = &problem.included[files.language.name.as_str()];
            let found = files.find_programs(context, included, self.context.problem_names);
            all.programs.extend(found.programs);
            all.unexamined.extend(found.unexamined);
        }
        all
    }

    fn choice(&self, work: &Work, found: &Found, files: &ProblemFiles<'_>) -> Choice {
        let programs = &found.programs;
        let mut review = work.review.clone();
        if programs.is_empty() {
            let why = why_no_program(work);
            review.push(Review::NothingToJudge(why.clone()));
            return Choice {
                review,
                ..Choice::of_nothing(why)
            };
        }
        review.extend(work.unusable.iter().cloned().map(Review::LeftOut));

        let problem = files.problem.name.clone();
        let programs = in_allowed_languages(programs, files.problem);
        let meant = could_be_meant(
            &programs,
            &problem,
            &self.graded,
            self.context.problem_names,
        );
        if !meant.surplus.is_empty() {
            let labels = meant.surplus.iter().map(|one| one.program.label.clone());
            let not_judged = labels.chain(found.unexamined.clone()).collect();
            review.push(Review::TooManyPrograms { not_judged });
        }
        let chosen: Vec<_> = meant
            .to_judge
            .iter()
            .map(|c| self.chosen(c, files))
            .collect();
        let mut passed_over: Vec<_> = meant.passed_over.iter().map(|p| p.label.clone()).collect();
        passed_over.extend(self.unused_sources(work, found, &chosen));
        Choice {
            programs: if chosen.is_empty() {
                Err(NoHandIn::NothingNamed { problem })
            } else {
                Ok(chosen)
            },
            review,
            passed_over,
            starts: meant.starts,
        }
    }

    /// If a program fails, one of these may have been a part of it that was missed.
    fn unused_sources(&self, work: &Work, found: &Found, chosen: &[ChosenProgram]) -> Vec<String> {
        let programs = found.programs.iter();
        let runnable = programs.filter(|program| program.kind < StartKind::OtherSource);
        let users = runnable.chain(chosen.iter().map(|one| &one.program));
        let used: HashSet<_> = users.flat_map(|program| &program.names).collect();
        let is_unused = |file: &&WorkFile| {
            let language = self.context.languages.of_file(&file.name);
            language.is_some_and(|language| !language.auxiliary)
                && !used.contains(&file.name)
                && !is_named_like_test(&file.name)
                && !is_tool_or_library(&file.name)
                && !self.context.problem_names.any_matches(&file.name)
        };
        let unused = work.files.iter().filter(is_unused);
        unused.map(WorkFile::shown_name).collect()
    }

    fn chosen(&self, candidate: &Candidate<'_>, files: &ProblemFiles<'_>) -> ChosenProgram {
        let language = &candidate.program.language;
        let has_driver = files.included.values().any(|included| included.is_driver);
        let includes = &files.problem.build_settings.includes;
        let lacks_driver = has_driver && includes.for_language(language).is_none();
        ChosenProgram {
            program: candidate.program.clone(),
            may_be_for_another_problem: candidate.is_claimed()
                || (!candidate.is_named && self.graded.len() > 1),
            lacks_driver: lacks_driver.then(|| language.clone()),
        }
    }
}

/// The languages without their variants, which have the same files.
fn families(context: ClassContext<'_>) -> impl Iterator<Item = &Language> {
    let languages = context.languages.iter().map(|language| &**language);
    languages.filter(|language| context.languages.has_own_files(language))
}

/// If no program is in an allowed language, all are kept, so that their verdict says why.
fn in_allowed_languages<'p>(programs: &'p [Program], problem: &Problem) -> Vec<&'p Program> {
    let allowed = problem.build_settings.languages.as_ref();
    let is_allowed = |program: &&Program| allowed.is_none_or(|all| all.contains(&program.language));
    let in_allowed: Vec<_> = programs.iter().filter(is_allowed).collect();
    if in_allowed.is_empty() {
        programs.iter().collect()
    } else {
        in_allowed
    }
}

fn why_no_program(work: &Work) -> NoHandIn {
    if let Some(file) = work.unusable.first() {
        NoHandIn::Unusable(file.clone())
    } else if work.files.is_empty() {
        NoHandIn::NoFiles
    } else {
        let files = work.files.iter().map(WorkFile::shown_name).collect();
        NoHandIn::NoCode { files }
    }
}
