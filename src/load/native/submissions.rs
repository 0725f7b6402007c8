//! Finds a native problem's submissions. The folder that holds one, such as
//! `submissions/wrong_answer/`, says what result it should get.

use crate::build::Languages;
use crate::files;
use crate::load::workspace::Workspace;
use crate::model::{Expectation, LoadNote, Rule, SUBMISSION_FOLDERS, Source, Submission, Verdict};
use anyhow::Result;
use std::ops::Bound;
use std::path::Path;

pub fn find(
    problem_dir: &Path,
    workspace: &Workspace,
    max_score: f64,
    notes: &mut Vec<LoadNote>,
) -> Result<Vec<Submission>> {
    let mut submissions = Vec::new();
    for child in files::children(&problem_dir.join("submissions"))? {
        if !child.is_dir() {
            if workspace.languages.of_file(&child).is_some() {
                notes.push(LoadNote::SubmissionWithoutFolder(child));
            }
            continue;
        }
        let label = files::file_name(&child);
        let expectation = Expectation {
            rules: rules_of_folder(&label, max_score),
            label,
        };
        for path in files::children(&child)? {
            if !is_submission(&path, &workspace.languages) {
                continue;
            }
            submissions.push(Submission {
                source: Source {
                    name: files::name_within(problem_dir, &path),
                    path,
                    import_root: Source::anywhere(),
                    ..Source::default()
                },
                expectation: expectation.clone(),
            });
        }
    }
    submissions.sort_by_key(|submission| {
        let label = &submission.expectation.label;
        SUBMISSION_FOLDERS.iter().position(|name| name == label)
    });
    Ok(submissions)
}

/// A file in an unknown language counts, so that the user is told that it cannot be built.
fn is_submission(path: &Path, languages: &Languages) -> bool {
    if path.is_dir() || languages.of_file(path).is_some() {
        return true;
    }
    let is_header = languages.iter().any(|language| language.is_code(path));
    let is_note_or_executable = path
        .extension()
        .is_none_or(|extension| extension == "md" || extension == "txt");
    !is_header && !is_note_or_executable
}

/// A folder whose name has no meaning gets no rules, which `judge check` reports.
fn rules_of_folder(name: &str, max_score: f64) -> Vec<Rule> {
    match name {
        "accepted" => Expectation::accepted().rules,
        "partially_accepted" => vec![Rule {
            score: Some((Bound::Excluded(0.0), Bound::Excluded(max_score))),
            ..Rule::default()
        }],
        "wrong_answer" => vec![Rule::failing_with(&[Verdict::Wa], &[Verdict::Pc])],
        "time_limit_exceeded" => vec![Rule {
            must_be_too_slow: true,
            ..Rule::failing_with(&[Verdict::Tle], &[])
        }],
        "memory_limit_exceeded" => vec![Rule::failing_with(&[Verdict::Mle], &[])],
        "run_time_error" => vec![Rule::failing_with(&[Verdict::Re], &[])],
        "rejected" => vec![Rule::failing()],
        _ => Vec::new(),
    }
}
