use crate::support::*;

fn repository() -> Space {
    let mut space = Space::new();
    space.root = REPOSITORY.into();
    space
}

#[test]
fn the_four_problems_score_in_full() {
    let results = &repository().report("run")["results"];
    assert_eq!(
        each(results, "problem"),
        "frequency-sort grade-sort office-hours score-management"
    );
    assert_eq!(each(results, "verdict"), "AC AC AC AC");
    assert_eq!(each(results, "score"), "100.0 100.0 100.0 100.0");
}

#[test]
fn a_broken_reference_fails_with_a_diff() {
    let space = Space::new();
    let solution = "problems/office-hours/solution.rs";
    space
        .copy("problems/office-hours", "problems/office-hours")
        .write(
            solution,
            space.read(solution).replace("\"empty", "\"nobody"),
        );
    space
        .judge("run")
        .exits(1)
        .stdout_has("- empty")
        .stdout_has("+ nobody");
}

#[test]
fn the_data_stays_small() {
    let files = walkdir::WalkDir::new(format!("{REPOSITORY}/problems"))
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    assert!(
        files
            .map(|entry| entry.metadata().unwrap().len())
            .sum::<u64>()
            < 5_000_000
    );
}

#[test]
fn the_examples_pass_check() {
    repository()
        .judge("check examples")
        .exits(0)
        .stdout_has("guess-number")
        .stdout_has("two-sum")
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
