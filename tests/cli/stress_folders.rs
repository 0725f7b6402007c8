//! Which folder `judge stress` takes for its problem. It alone accepts a folder that holds nothing
//! of a problem, but that must not hide an error in looking for one.

use crate::support::*;

const FLAGS: &str = "--solution fast.c --reference slow.c --generator random.c --count 3 --seed 1";

/// Three programs whose names mean nothing to `judge`.
fn plain_folder() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("fast.c", sum_program())
        .write("slow.c", sum_program())
        .write("random.c", c_main(r#"printf("%s 1\n", argv[2]);"#));
    workspace
}

#[test]
fn a_folder_with_no_problem_will_do_for_stress_alone() {
    let workspace = plain_folder();
    workspace.judge(&format!("stress {FLAGS}")).exits(0);
    workspace.judge(&format!("stress . {FLAGS}")).exits(0);
    workspace
        .judge("bless")
        .exits(2)
        .stderr_has("found no problems");
}

#[test]
fn a_selector_that_is_not_a_folder_is_reported() {
    let workspace = plain_folder();
    workspace
        .judge(&format!("stress missing {FLAGS}"))
        .exits(2)
        .stderr_has("no problem matches \"missing\"");
    workspace
        .judge(&format!("stress fast.c {FLAGS}"))
        .exits(2)
        .stderr_has("fast.c is a file, not a problem");
}

#[test]
fn a_dangling_link_is_reported() {
    let workspace = plain_folder();
    workspace.link("shortcut", "nowhere");
    workspace
        .judge(&format!("stress . {FLAGS}"))
        .exits(2)
        .stderr_has("cannot read shortcut");
}

#[test]
fn two_problems_of_one_name_are_reported() {
    let workspace = plain_folder();
    workspace
        .write("judge.toml", r#"problems = ["spring", "autumn"]"#)
        .write("spring/sum/solution.c", sum_program())
        .write("autumn/sum/solution.c", sum_program());
    workspace
        .judge(&format!("stress {FLAGS}"))
        .exits(2)
        .stderr_has("are both the problem \"sum\"");
}
