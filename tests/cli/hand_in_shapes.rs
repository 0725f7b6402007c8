//! Which of a student's files `judge grade` takes for the program.
//!
//! Most hand-ins are in `tests/hand_ins/`. In those files, `=== NAME SCORE` starts a hand-in, with
//! `review` after it if it must be put up for review, and `--- PATH` starts one of its files. The
//! hand-in `include` holds the problem's included files instead.

use crate::support::*;

/// The problem is called `sum`. Its cases add two numbers.
fn sum_course() -> Workspace {
    let workspace = course();
    std::fs::rename(workspace.path("problems/p"), workspace.path("problems/sum")).unwrap();
    workspace.remove("problems/sum/solution.c");
    workspace
}

fn assert_marks(hand_ins: &str) {
    let workspace = sum_course();
    let mut expected = Vec::new();
    for hand_in in hand_ins.split("=== ").skip(1) {
        let mut parts = hand_in.split("--- ");
        let heading = parts.next().unwrap().trim();
        let folder = match heading.split_once(' ') {
            Some((student, _)) => format!("class/{student}"),
            None => format!("problems/sum/{heading}"),
        };
        expected.extend(folder.starts_with("class/").then_some(heading));
        for file in parts {
            let (name, text) = file.split_once('\n').unwrap();
            workspace.write(format!("{folder}/{name}"), text);
        }
    }
    let report = workspace.report("grade class");
    assert_eq!(grade_rows(&report).len(), expected.len());
    let mut wrong = String::new();
    for heading in expected {
        let (student, _) = heading.split_once(' ').unwrap();
        let result = result_of(&report, student);
        let review = review_of(&report, student);
        let flag = if review.is_empty() { "" } else { " review" };
        if format!("{student} {}{flag}", result["score"].as_f64().unwrap()) != heading {
            let (message, failure) = (&result["compiler_message"], &result["cases"][0]["failure"]);
            wrong += &format!(
                "{heading}: {} {review} {message} {failure}\n",
                result["score"]
            );
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn c_projects_are_built_from_their_sources() {
    assert_marks(include_str!("../hand_ins/c.txt"));
}

#[test]
fn c_functions_are_built_with_a_driver() {
    assert_marks(include_str!("../hand_ins/c-driver.txt"));
}

#[test]
fn rust_projects_are_built_from_their_entry_points() {
    assert_marks(include_str!("../hand_ins/rust.txt"));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_projects_are_built_with_and_without_a_driver() {
    assert_marks(include_str!("../hand_ins/cpp.txt"));
    assert_marks(include_str!("../hand_ins/cpp-driver.txt"));
}

#[test]
#[ignore = "needs Java and Python"]
fn java_projects_are_built_with_and_without_a_driver() {
    assert_marks(include_str!("../hand_ins/java.txt"));
    assert_marks(include_str!("../hand_ins/java-driver.txt"));
}

#[test]
#[ignore = "needs Python"]
fn python_projects_are_run_with_and_without_a_driver() {
    assert_marks(include_str!("../hand_ins/python.txt"));
    assert_marks(include_str!("../hand_ins/python-driver.txt"));
}

#[test]
#[ignore = "needs Go, Node and Kotlin"]
fn projects_in_other_languages_are_built() {
    assert_marks(include_str!("../hand_ins/others.txt"));
}

#[test]
fn another_problems_name_changes_no_mark() {
    let read_and_add = r#"long a, b; scanf("%ld %ld", &a, &b); printf("%ld", add(a, b));"#;
    let workspace = sum_course();
    workspace
        .write(
            "class/ann/main.c",
            c_program("long add(long, long);", read_and_add),
        )
        .write(
            "class/ann/stack.c",
            "long add(long a, long b) { return a + b; }",
        )
        .write("class/bo/stack_sum.c", sum_program())
        .write("class/cy/stack.c", sum_program());
    let scores = |args| join_field(&workspace.report(args)["results"], "score");
    assert_eq!(scores("grade class"), "100.0 100.0 100.0");
    workspace
        .write("problems/stack/tests/1.in", "")
        .write("problems/stack/tests/1.out", "empty");
    assert_eq!(scores("grade class -p sum"), "100.0 100.0 100.0");
    // When both are graded, a program with the very name of one is for that one.
    assert_eq!(scores("grade class"), "0.0 100.0 0.0 100.0 0.0 0.0");
}

#[test]
fn at_most_five_programs_are_judged_and_other_exercises_earn_nothing() {
    let workspace = sum_course();
    for number in 1..=7 {
        let prints_three = c_main(&format!("puts(\"3\"); // {number}"));
        workspace
            .write(format!("class/ann/try{number}.c"), &prints_three)
            .write(format!("class/bo/try{number}.c"), &prints_three);
    }
    let report = workspace
        .write("class/bo/sum.c", c_main(""))
        .report("grade class");
    assert_eq!(grade_rows(&report), ["ann sum WA 40.0", "bo sum WA 0.0"]);
    let review = review_of(&report, "ann");
    assert_in_order(
        &review,
        &["not judged: try6.c, try7.c", "best of 5", "try5.c 40"],
    );
    assert!(review_of(&report, "bo").contains("other exercises, and not judged: try1.c"));
}

#[test]
fn a_program_that_cannot_be_judged_here_leaves_the_mark_open_unless_another_has_full_marks() {
    let workspace = sum_course();
    workspace
        .write(
            "judge.toml",
            "languages.kotlin.compile = 'no-such-kotlin .'",
        )
        .write("class/ann/a.c", sum_program())
        .write("class/ann/b.kt", "")
        .write("class/bo/a.c", c_main(r#"puts("3");"#))
        .write("class/bo/b.kt", "");
    assert_eq!(
        join_field(&workspace.report("grade class")["results"], "verdict"),
        "AC JE"
    );
}

#[test]
fn a_rerun_command_is_given_only_if_it_judges_the_same_program() {
    let main = c_program("long three(void);", r#"printf("%ld", three());"#);
    let workspace = sum_course();
    for student in ["ann", "bo"] {
        workspace
            .write(format!("class/{student}/main.c"), &main)
            .write(
                format!("class/{student}/three.c"),
                "long three(void) { return 3; }",
            );
    }
    let report = workspace
        .write("class/bo/tests/t.c", c_main(""))
        .report("grade class");
    assert_eq!(result_of(&report, "bo")["rerun"], "");
    let rerun = result_of(&report, "ann")["rerun"].as_str().unwrap();
    workspace.shell(rerun).exits(1).stdout_has("40/100");
}

#[test]
#[ignore = "needs make"]
fn a_language_can_require_the_students_makefile() {
    let settings = "[languages.c]\nheaders = ['h', 'Makefile']\ncompile = 'make'\n\
        run = '{dir}/sum'\nneeds = ['cc']\nhello = ''\n";
    let workspace = sum_course();
    workspace.write("judge.toml", settings);
    for student in ["ann", "bo", "cy"] {
        workspace.write(format!("class/{student}/lab/src/a.c"), sum_program());
    }
    workspace
        .write("class/ann/lab/Makefile", "sum:\n\tcc -o sum src/a.c\n")
        .write("class/bo/lab/Makefile", "sum:\n\tcc -o sum a.c\n");
    assert_eq!(
        join_field(&workspace.report("grade class")["results"], "verdict"),
        "AC CE CE"
    );
}

#[test]
fn the_name_of_a_file_outranks_that_of_its_folder() {
    let workspace = sum_course();
    workspace
        .link("problems/max", "problems/sum")
        .write("class/ann/sum/Max.c", sum_program())
        .write("class/bo/bo_sum.c", sum_program())
        .write("class/bo/bo_max.c", c_main(""));
    let expected = [
        "ann max AC 100.0",
        "ann sum AC 100.0",
        "bo max WA 0.0",
        "bo sum AC 100.0",
    ];
    assert_eq!(grade_rows(&workspace.report("grade class")), expected);
}

#[test]
fn a_file_with_a_large_table_is_linked() {
    let table = "1234567,\n".repeat(40_000);
    let library =
        format!("long t[] = {{\n{table}}};\nlong add(long a, long b) {{ return a + b; }}");
    let read_and_add = r#"long a, b; scanf("%ld %ld", &a, &b); printf("%ld", add(a, b));"#;
    let report = sum_course()
        .write(
            "class/ann/a.c",
            c_program("long add(long, long);", read_and_add),
        )
        .write("class/ann/b.c", library)
        .report("grade class");
    assert_eq!(grade_rows(&report), ["ann sum AC 100.0"]);
}

#[test]
fn the_program_is_found_among_hundreds() {
    let read_and_add = r#"long a, b; scanf("%ld %ld", &a, &b); printf("%ld", add(a, b));"#;
    let workspace = sum_course();
    for number in 0..300 {
        let exercise = c_main(&format!("return {number};"));
        workspace.write(format!("class/ann/ex{number}/main.c"), exercise);
    }
    let report = workspace
        .write(
            "class/ann/last/main.c",
            c_program("long add(long, long);", read_and_add),
        )
        .write(
            "class/ann/last/sum.c",
            "long add(long a, long b) { return a + b; }",
        )
        .report("grade class");
    assert_eq!(grade_rows(&report), ["ann sum AC 100.0"]);
}
