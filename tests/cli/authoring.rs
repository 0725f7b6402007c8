use crate::support::*;

#[test]
fn init_and_new_make_problems_that_pass() {
    let space = Space::new();
    space.judge("init").exits(0);
    space.judge("new week1/a --language c").exits(0);
    space.judge("run").exits(0).stdout_has("2 of 2");
    let before = space.snapshot();
    for args in ["init", "new sum", "new ../out", "new /tmp/x", "new .hidden"] {
        space.judge(args).exits(2);
    }
    assert_eq!(space.snapshot(), before);
}

#[test]
fn new_does_not_hide_problems_that_lie_beside_it() {
    let space = Space::new();
    space
        .write("old/solution.c", echo())
        .write("old/1.in", "")
        .write("old/1.out", "")
        .judge("new fresh -l c")
        .exits(0);
    assert_eq!(
        each(&space.report("run")["results"], "problem"),
        "fresh old"
    );
}

#[test]
fn add_saves_a_clean_case_with_the_references_output() {
    let space = Space::with(&sum(), "1 2", "3");
    space
        .judge_with_input("add p edge/big", "\u{feff}40 2\r\n")
        .exits(0);
    assert_eq!(
        [
            space.read("problems/p/tests/edge/big.in"),
            space.read("problems/p/tests/edge/big.out")
        ],
        ["40 2\n", "42\n"]
    );
    space
        .write("in.txt", "1 1")
        .write("out.txt", "3")
        .judge("add p 2 --input in.txt --expected out.txt")
        .exits(0);
    assert_eq!(each(&space.result()["cases"], "verdict"), "AC WA AC");
}

#[test]
fn add_never_overwrites_unasked_or_leaves_the_tests_folder() {
    let space = Space::with(&sum(), "1 2", "3");
    space
        .write("problems/p/tests/input7.txt", "3 4")
        .write("problems/p/tests/output7.txt", "7");
    let before = space.snapshot();
    for name in ["1", "1.in", "7", "../x", "/x", "a//b", ".x"] {
        space
            .judge_with_input(&format!("add p {name}"), "5 5")
            .exits(2);
    }
    assert_eq!(space.snapshot(), before);
    space
        .judge_with_input("add p 7 --overwrite", "5 5")
        .exits(0)
        .stdout_has("+ 10");
    assert_eq!(space.read("problems/p/tests/output7.txt"), "10\n");
}

#[test]
fn nothing_is_written_when_the_reference_fails() {
    let space = Space::with(
        &c(r#"int n; scanf("%d", &n); puts("partial"); return n;"#),
        "0",
        "partial",
    );
    space
        .write("problems/p/tests/2.in", "0")
        .write("problems/p/tests/3.in", "3");
    let before = space.snapshot();
    space
        .judge_with_input("add p new/x", "3")
        .exits(2)
        .stderr_has("exited with code 3")
        .stderr_has("nothing was written");
    space
        .judge("bless --overwrite")
        .exits(2)
        .stderr_has("on 3, the reference");
    assert_eq!(space.snapshot(), before);

    let before = space.write("problems/p/solution.c", "oops").snapshot();
    space.judge("bless").exits(2).stderr_has("does not compile");
    assert_eq!(space.snapshot(), before);
}

#[test]
fn bless_fills_gaps_and_changes_files_only_when_asked() {
    let space = Space::with(&sum(), "1 2", "4");
    space
        .write("problems/p/tests/2.in", "2 2")
        .write("problems/p/tests/input/input3.txt", "2 3")
        .write("problems/p/tests/output/.keep", "");
    space
        .judge("bless")
        .exits(0)
        .stdout_has("differs: problems/p/tests/1.out")
        .stdout_has("--overwrite");
    assert_eq!(
        ["1.out", "2.out", "output/output3.txt"]
            .map(|name| space.read(format!("problems/p/tests/{name}"))),
        ["4", "4\n", "5\n"]
    );
    space
        .judge("bless --overwrite")
        .exits(0)
        .stdout_has("- 4")
        .stdout_has("+ 3");
    space.judge("bless").exits(0).stdout_has("up to date");
    space.assert_verdict("AC");
}

#[test]
fn bless_refuses_an_output_that_its_own_file_would_fail() {
    let space = Space::new();
    space
        .write("problems/p/solution.c", c(r#"printf("1");"#))
        .write("problems/p/1.in", "")
        .settings("compare = 'exact'");
    space.judge("bless").exits(2).stderr_has("binary = true");
}

#[test]
fn a_workspace_called_input_keeps_its_expected_files() {
    let space = Space::named("input");
    space
        .write("problems/p/solution.c", sum())
        .write("../output/.keep", "")
        .judge_with_input("add p 1", "1 2")
        .exits(0);
    assert_eq!(space.read("problems/p/tests/1.out"), "3\n");
}

#[test]
fn add_does_not_write_through_a_link_into_another_case() {
    let space = Space::with(&sum(), "1 2", "3");
    space
        .link("problems/p/tests/2.in", "problems/p/tests/1.in")
        .link("problems/p/tests/2.out", "problems/p/tests/1.out");
    space
        .judge_with_input("add p 2 --overwrite", "9 9")
        .exits(2)
        .stderr_has("is a link");
    assert_eq!(space.read("problems/p/tests/1.in"), "1 2");
}
