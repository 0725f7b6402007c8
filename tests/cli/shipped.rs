//! The problems and examples that are in this repository.

use crate::support::*;

/// The repository itself as the workspace. Tests must not write to it.
fn repository() -> Workspace {
    let mut workspace = Workspace::new();
    workspace.root = REPOSITORY.into();
    workspace
}

#[test]
fn the_four_problems_score_in_full() {
    let results = &repository().report("run")["results"];
    assert_eq!(
        join_field(results, "problem"),
        "frequency-sort grade-sort office-hours score-management"
    );
    assert_eq!(join_field(results, "verdict"), "AC AC AC AC");
    assert_eq!(join_field(results, "score"), "100.0 100.0 100.0 100.0");
}

#[test]
fn a_broken_reference_fails_with_a_diff() {
    let workspace = Workspace::new();
    let solution = "problems/office-hours/solution.rs";
    workspace
        .copy_from_repository("problems/office-hours")
        .write(
            solution,
            workspace.read(solution).replace("\"empty", "\"nobody"),
        );
    workspace
        .judge("run")
        .exits(1)
        .stdout_has("- empty")
        .stdout_has("+ nobody");
}

#[test]
fn the_data_stays_small() {
    let mut bytes = 0;
    for entry in walkdir::WalkDir::new(format!("{REPOSITORY}/problems")) {
        let entry = entry.unwrap();
        if entry.file_type().is_file() {
            bytes += entry.metadata().unwrap().len();
        }
    }
    assert!(bytes < 5_000_000, "{bytes} bytes");
}

#[test]
fn the_examples_pass_check() {
    repository()
        .judge("check examples")
        .exits(0)
        .stdout_has("guess-number")
        .stdout_has("two-sum")
        .stdout_has("word-count")
        .output_lacks("note");
}

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn the_four_problems_pass_check() {
    repository()
        .judge("check")
        .exits(0)
        .output_lacks("drifted")
        .output_lacks("duplicates")
        .output_lacks("not validated");
}
