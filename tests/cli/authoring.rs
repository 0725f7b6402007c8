//! The commands that write problems and cases: `judge init`, `new`, `add` and `bless`.

use crate::support::*;

#[test]
fn init_and_new_make_problems_that_pass() {
    let workspace = Workspace::new();
    workspace.judge("init").exits(0);
    workspace.judge("new week1/a --language c").exits(0);
    workspace.judge("run").exits(0).stdout_has("2 of 2");
    let before = workspace.snapshot();
    for args in ["init", "new sum", "new ../out", "new /tmp/x", "new .hidden"] {
        workspace.judge(args).exits(2);
    }
    assert_eq!(workspace.snapshot(), before);
}

#[test]
fn new_does_not_hide_problems_that_lie_beside_it() {
    let workspace = Workspace::new();
    workspace
        .write("old/solution.c", echo_program())
        .write("old/1.in", "")
        .write("old/1.out", "")
        .judge("new fresh -l c")
        .exits(0);
    assert_eq!(
        join_field(&workspace.report("run")["results"], "problem"),
        "fresh old"
    );
}

#[test]
fn add_saves_a_clean_case_with_the_references_output() {
    let workspace = Workspace::with_problem(&sum_program(), "1 2", "3");
    workspace
        .judge_with_input("add p edge/big", "\u{feff}40 2\r\n")
        .exits(0);
    assert_eq!(
        [
            workspace.read("problems/p/tests/edge/big.in"),
            workspace.read("problems/p/tests/edge/big.out")
        ],
        ["40 2\n", "42\n"]
    );
    workspace
        .write("in.txt", "1 1")
        .write("out.txt", "3")
        .judge("add p 2 --input in.txt --expected out.txt")
        .exits(0);
    assert_eq!(
        join_field(&workspace.first_result()["cases"], "verdict"),
        "AC WA AC"
    );
}

#[test]
fn add_never_overwrites_unasked_or_leaves_the_tests_folder() {
    let workspace = Workspace::with_problem(&sum_program(), "1 2", "3");
    workspace
        .write("problems/p/tests/input7.txt", "3 4")
        .write("problems/p/tests/output7.txt", "7");
    let before = workspace.snapshot();
    for name in ["1", "1.in", "7", "../x", "/x", "a//b", ".x"] {
        workspace
            .judge_with_input(&format!("add p {name}"), "5 5")
            .exits(2);
    }
    assert_eq!(workspace.snapshot(), before);
    workspace
        .judge_with_input("add p 7 --overwrite", "5 5")
        .exits(0)
        .stdout_has("+ 10");
    assert_eq!(workspace.read("problems/p/tests/output7.txt"), "10\n");
}

#[test]
fn nothing_is_written_when_the_reference_fails() {
    let exit_with_input = r#"
        int code;
        scanf("%d", &code);
        puts("partial");
        return code;
    "#;
    let workspace = Workspace::with_problem(&c_main(exit_with_input), "0", "partial");
    workspace
        .write("problems/p/tests/2.in", "0")
        .write("problems/p/tests/3.in", "3");
    let before = workspace.snapshot();
    workspace
        .judge_with_input("add p new/x", "3")
        .exits(2)
        .stderr_has("exited with code 3")
        .stderr_has("nothing was written");
    workspace
        .judge("bless --overwrite")
        .exits(2)
        .stderr_has("on 3, the reference");
    assert_eq!(workspace.snapshot(), before);

    let before = workspace.write("problems/p/solution.c", "oops").snapshot();
    workspace
        .judge("bless")
        .exits(2)
        .stderr_has("does not compile");
    assert_eq!(workspace.snapshot(), before);
}

#[test]
fn bless_fills_gaps_and_changes_files_only_when_asked() {
    let workspace = Workspace::with_problem(&sum_program(), "1 2", "4");
    workspace
        .write("problems/p/tests/2.in", "2 2")
        .write("problems/p/tests/input/input3.txt", "2 3")
        .write("problems/p/tests/output/.keep", "");
    workspace
        .judge("bless")
        .exits(0)
        .stdout_has("differs: problems/p/tests/1.out")
        .stdout_has("--overwrite");
    assert_eq!(
        ["1.out", "2.out", "output/output3.txt"]
            .map(|name| workspace.read(format!("problems/p/tests/{name}"))),
        ["4", "4\n", "5\n"]
    );
    workspace
        .judge("bless --overwrite")
        .exits(0)
        .stdout_has("- 4")
        .stdout_has("+ 3");
    workspace.judge("bless").exits(0).stdout_has("up to date");
    workspace.assert_verdict("AC");
}

#[test]
fn bless_refuses_an_output_that_its_own_file_would_fail() {
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.c", c_main(r#"printf("1");"#))
        .write("problems/p/1.in", "")
        .write_settings("compare = 'exact'");
    workspace
        .judge("bless")
        .exits(2)
        .stderr_has("binary = true");
}

#[test]
fn a_workspace_called_input_keeps_its_expected_files() {
    let workspace = Workspace::named("input");
    workspace
        .write("problems/p/solution.c", sum_program())
        .write("../output/.keep", "")
        .judge_with_input("add p 1", "1 2")
        .exits(0);
    assert_eq!(workspace.read("problems/p/tests/1.out"), "3\n");
}

#[test]
fn add_does_not_write_through_a_link_into_another_case() {
    let workspace = Workspace::with_problem(&sum_program(), "1 2", "3");
    workspace
        .link("problems/p/tests/2.in", "problems/p/tests/1.in")
        .link("problems/p/tests/2.out", "problems/p/tests/1.out");
    workspace
        .judge_with_input("add p 2 --overwrite", "9 9")
        .exits(2)
        .stderr_has("is a link");
    assert_eq!(workspace.read("problems/p/tests/1.in"), "1 2");
}

fn assert_full_problem_works(language: &str) {
    let workspace = Workspace::new();
    workspace
        .judge(&format!("new p --full --language {language}"))
        .exits(0);
    workspace
        .judge("list")
        .exits(0)
        .stdout_has("checker, validator");
    workspace.judge("check").exits(0);
    workspace
        .judge_with_input("add p junk", "1 x\n")
        .exits(2)
        .stderr_has("two integers");
    workspace
        .write(
            "right.c",
            c_main(r#"long long a, b; scanf("%lld %lld", &a, &b); printf("%lld", a + b);"#),
        )
        .judge("stress p --solution right.c --seed 1 --count 20")
        .exits(0);
    workspace
        .write(
            "narrow.c",
            c_main(r#"int a, b; scanf("%d %d", &a, &b); printf("%d", a + b);"#),
        )
        .judge("stress p --solution narrow.c --seed 1 --count 20")
        .exits(1);
}

#[test]
fn new_full_writes_helpers_that_work() {
    assert_full_problem_works("c");
    assert_full_problem_works("rust");
}

#[test]
#[ignore = "needs g++ and Python"]
fn new_full_writes_helpers_that_work_in_cpp_and_python() {
    assert_full_problem_works("cpp");
    assert_full_problem_works("python");
}
