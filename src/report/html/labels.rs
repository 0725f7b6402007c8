//! The short texts and the class names that the templates ask for.

use crate::model::Verdict;
use crate::report::common::scoreboard;
use crate::report::common::table::{Column, ColumnKind};
use crate::report::document::{
    CaseResult, Command, DiffLineText, DiffSide, GroupResult, Report, SolutionResult,
};
use crate::text::{count, format_score_of, millis, size, visible};

/// The character in a cell of a grid, so that the grid can be read without telling colours apart.
pub fn verdict_symbol(case: &CaseResult) -> char {
    match case.verdict {
        Verdict::Ac => '✓',
        Verdict::Pc => 'P',
        Verdict::Wa => 'W',
        Verdict::Tle => 'T',
        Verdict::Mle => 'M',
        Verdict::Ole => 'O',
        Verdict::Re => 'R',
        Verdict::Ce => 'C',
        Verdict::Je => 'J',
        Verdict::Skip => '–',
    }
}

/// For example `wrong answer, 1.2 ms, 1.5 MiB`.
pub fn case_summary(case: &CaseResult) -> String {
    let verdict = case.verdict.meaning();
    // A case has no measurements if it was not run, or if they are hidden from the student.
    if case.memory_kib == 0 {
        return verdict.into();
    }
    let memory = size(case.memory_kib * 1024);
    format!("{verdict}, {}, {memory}", millis(case.cpu_ms))
}

pub fn score(result: &SolutionResult) -> String {
    match result.settled_score() {
        Some(score) => format_score_of(score, result.max_score),
        None => scoreboard::UNKNOWN.into(),
    }
}

/// The student's name, or else the solution's.
pub fn author(result: &SolutionResult) -> String {
    visible(result.student.clone().unwrap_or_else(|| result.label()))
}

/// For example `sum › slow.py`.
pub fn place(result: &SolutionResult) -> String {
    let problem = visible(&result.problem);
    // A problem that could not be loaded has a result that is no solution's.
    if result.author().is_empty() {
        return problem;
    }
    format!("{problem} › {}", author(result))
}

pub fn group_title(result: &SolutionResult, group: &GroupResult) -> String {
    match (group.name.as_str(), result.groups.len()) {
        ("", 1) => "All cases".into(),
        ("", _) => "Cases in no group".into(),
        (name, _) => format!("Group {}", visible(name)),
    }
}

/// For example `0/60 points, 2 of 3 cases passed`.
pub fn group_summary(group: &GroupResult) -> String {
    let all_cases = count(group.cases, "case");
    let passed = format!("{} of {all_cases} passed", group.accepted);
    match group.score {
        None => passed,
        Some(_) if group.max_score == Some(0.0) => format!("worth no points, {passed}"),
        Some(score) => format!(
            "{} points, {passed}",
            format_score_of(score, group.max_score)
        ),
    }
}

/// Why a row of a grid stands out, if it does.
pub fn row_warning(report: &Report, result: &SolutionResult) -> Option<String> {
    match (report.command, &result.expected) {
        (Command::Grade, _) => (!result.review().is_empty()).then(|| "to review".into()),
        _ if !result.failed_its_gate() => None,
        (_, Some(expected)) => Some(format!("✗ expected: {}", visible(expected))),
        (_, None) => Some("✗ failed".into()),
    }
}

/// An input as a student can copy it. Its tabs and line ends stay as they are.
pub fn copyable(input: &str) -> String {
    let mut lines = Vec::new();
    for line in input.split('\n') {
        let fields: Vec<_> = line.split('\t').map(visible).collect();
        lines.push(fields.join("\t"));
    }
    lines.join("\n")
}

pub fn column_class(column: &Column) -> &'static str {
    match column.kind {
        ColumnKind::Name => "name",
        ColumnKind::Word => "word",
        ColumnKind::Number => "number",
        ColumnKind::Sentence => "sentence",
    }
}

pub fn diff_line_class(line: &DiffLineText) -> &'static str {
    match line.side() {
        DiffSide::Expected => "expected",
        DiffSide::Output => "printed",
        DiffSide::Both => "",
    }
}
