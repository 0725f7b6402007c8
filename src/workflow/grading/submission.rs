//! A *submission* is what one student handed in for one problem. It may hold several programs that
//! could be meant. Each of them is judged, and the best counts.

use crate::class::{Choice, ChosenProgram, Student};
use crate::model::{Gate, Problem, ProgramScore, Review, Selection, UnbuildablePolicy};
use crate::report::document::{HandInText, SolutionResult};
use crate::workflow::planning::SolutionToJudge;

pub struct Submission<'a> {
    student: &'a Student,
    choice: Choice,
    /// One for each program. With no program there is one, which says why.
    solutions: Vec<SolutionToJudge<'a>>,
}

impl<'a> Submission<'a> {
    pub fn new(student: &'a Student, problem: &'a Problem, choice: Choice) -> Self {
        let to_judge = |solution| SolutionToJudge {
            problem,
            solution,
            student: Some(student.name.clone()),
            selection: Selection::All,
            gate: Gate::FullMarks,
            if_unbuildable: UnbuildablePolicy::SkipStudentMistake,
        };
        let solutions = match &choice.programs {
            Ok(programs) => {
                let sources = programs.iter().map(|one| Ok(one.program.source.clone()));
                sources.map(to_judge).collect()
            }
            Err(why) => vec![to_judge(Err(why.clone()))],
        };
        Self {
            student,
            choice,
            solutions,
        }
    }

    pub fn solutions(&self) -> &[SolutionToJudge<'a>] {
        &self.solutions
    }

    /// `results` are those of [`Self::solutions`].
    pub fn best_of(&self, mut results: Vec<SolutionResult>) -> SolutionResult {
        let best = best_position(&results);
        let mut review = self.choice.review.clone();
        let mut files = Vec::new();
        if let Ok(programs) = &self.choice.programs {
            review.extend(self.review_of_programs(programs, &results, best));
            files.clone_from(&programs[best].program.shown_names);
        }
        review.extend(self.review_of_zero(&results[best], best));
        SolutionResult {
            hand_in: Some(HandInText {
                files,
                ..hand_in_text(self.student, &review)
            }),
            ..results.swap_remove(best)
        }
    }

    fn review_of_programs(
        &self,
        programs: &[ChosenProgram],
        results: &[SolutionResult],
        best: usize,
    ) -> Vec<Review> {
        let mut review = Vec::new();
        if programs.len() > 1 {
            let mut scores = Vec::new();
            for (chosen, result) in programs.iter().zip(results) {
                scores.push(ProgramScore {
                    program: chosen.program.label.clone(),
                    score: result.settled_score(),
                    max_score: result.max_score,
                });
            }
            scores[..=best].rotate_right(1);
            review.push(Review::SeveralPrograms(scores));
        }
        let (chosen, result) = (&programs[best], &results[best]);
        if let Some(language) = chosen.lacks_driver.clone()
            && result.has_judged_cases()
        {
            review.push(Review::NoDriver { language });
        }
        if result.score > 0.0 && chosen.may_be_for_another_problem {
            let program = chosen.program.label.clone();
            review.push(Review::MayBeForAnotherProblem { program });
        }
        review
    }

    /// The ways in which a score of 0 could be due to the choice of files, and not to the student.
    fn review_of_zero(&self, result: &SolutionResult, best: usize) -> Vec<Review> {
        let mut review = Vec::new();
        if result.settled_score() != Some(0.0) {
            return review;
        }
        if !self.choice.passed_over.is_empty() {
            review.push(Review::PassedOver(self.choice.passed_over.clone()));
        }
        if matches!(&self.choice.programs, Ok(all) if all[best].program.is_adapted) {
            review.push(Review::AdaptedToDriver);
        }
        review
    }
}

/// `review` is about one problem, and comes after what there is to say about the student.
pub fn hand_in_text(student: &Student, review: &[Review]) -> HandInText {
    let all_review = student.review.iter().chain(review);
    HandInText {
        student_id: student.id.clone(),
        late: student.late,
        review: all_review.map(Review::to_string).collect(),
        files: Vec::new(),
        feedback_name: student.feedback_name().map(String::from),
    }
}

/// Full marks cannot be beaten. Short of that, a program whose score is unknown may be the best,
/// so the mark is unknown too. Of equal scores the first counts, which is the likeliest program.
fn best_position(results: &[SolutionResult]) -> usize {
    let is_unknown = |result: &SolutionResult| result.settled_score().is_none();
    let has_full_marks = |result: &SolutionResult| {
        let score = result.settled_score();
        result.passed && score.is_some() && score == result.max_score
    };
    let decisive = results.iter().position(has_full_marks);
    if let Some(position) = decisive.or_else(|| results.iter().position(is_unknown)) {
        return position;
    }
    let mut best = 0;
    for (position, result) in results.iter().enumerate() {
        if result.score > results[best].score {
            best = position;
        }
    }
    best
}
