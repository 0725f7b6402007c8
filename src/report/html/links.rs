//! The ids of the details in a report's page, which the tables and the grids link to.
//!
//! An id is made from a position in the report and never from a name, which may hold anything.

use crate::report::common::table::Subject;
use crate::report::document::{Report, ResultsBy, SolutionResult};
use std::collections::HashMap;
use std::ptr;

pub struct Links<'a> {
    pub by_student: ResultsBy<'a>,
    /// The key is the result's address, because two results may have the same names.
    positions: HashMap<*const SolutionResult, usize>,
}

impl<'a> Links<'a> {
    pub fn new(report: &'a Report) -> Self {
        Self {
            by_student: report.by_student(),
            positions: report.results.iter().map(ptr::from_ref).zip(1..).collect(),
        }
    }

    /// `result` must be in the report, and not a copy of one that is.
    pub fn result_id(&self, result: &SolutionResult) -> String {
        format!("result-{}", self.positions[&ptr::from_ref(result)])
    }

    /// `None` for a student who is named only as having had a mark in an earlier report.
    pub fn student_id(&self, student: &str) -> Option<String> {
        let index = self.by_student.get_index_of(student)?;
        Some(format!("student-{}", index + 1))
    }

    pub fn subject_id(&self, subject: &Option<Subject<'_>>) -> Option<String> {
        match (*subject)? {
            Subject::Student(student) => self.student_id(student),
            Subject::Result(result) => Some(self.result_id(result)),
        }
    }
}
