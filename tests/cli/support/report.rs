//! Reading the JSON report.

use serde_json::Value;

/// One field of every element of a list, joined by spaces, as in `AC WA AC`.
pub fn join_field(list: &Value, field: &str) -> String {
    let mut words = Vec::new();
    for element in list.as_array().unwrap() {
        words.push(match &element[field] {
            Value::String(text) => text.clone(),
            other => other.to_string(),
        });
    }
    words.join(" ")
}

/// The student, problem, verdict and score of each result.
pub fn grade_rows(report: &Value) -> Vec<String> {
    let mut rows = Vec::new();
    for result in report["results"].as_array().unwrap() {
        let [student, problem, verdict] =
            ["student", "problem", "verdict"].map(|field| result[field].as_str().unwrap());
        rows.push(format!("{student} {problem} {verdict} {}", result["score"]));
    }
    rows
}

/// The first result of this student.
#[track_caller]
pub fn result_of<'a>(report: &'a Value, student: &str) -> &'a Value {
    let mut results = report["results"].as_array().unwrap().iter();
    match results.find(|result| result["student"] == student) {
        Some(result) => result,
        None => panic!("{student} is not among {:?}", grade_rows(report)),
    }
}

/// The reasons to review this student's first result, one on each line.
#[track_caller]
pub fn review_of(report: &Value, student: &str) -> String {
    let reasons = result_of(report, student)["review"].as_array().unwrap();
    let lines: Vec<_> = reasons.iter().map(|line| line.as_str().unwrap()).collect();
    lines.join("\n")
}

/// A report without its times and memory use, which differ from run to run.
pub fn without_measurements(mut report: Value) -> Value {
    for result in report["results"].as_array_mut().unwrap() {
        result["time_bounds"] = Value::Null;
        for case in result["cases"].as_array_mut().unwrap() {
            for field in ["cpu_ms", "wall_ms", "memory_kib"] {
                case[field] = 0.into();
            }
        }
    }
    report
}
