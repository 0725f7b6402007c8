//! `judge gen`, which writes cases with a generator, and the validation of new inputs.

use crate::support::*;

#[test]
fn add_gen_and_bless_refuse_an_invalid_input() {
    let cases = "generate = [
        { case = 'big/ok', args = ['2', '2'] },
        { case = 'big/bad', args = [100, 1] },
    ]";
    let workspace = problem_with_validator();
    workspace.write_settings(cases);
    let before = workspace.snapshot();
    workspace
        .judge_with_input("add p new/x", "100 1")
        .exits(2)
        .stderr_has("A is too large");
    workspace
        .judge("gen")
        .exits(2)
        .stderr_has("big/bad is not valid")
        .stderr_has("A is too large");
    assert_eq!(workspace.snapshot(), before);
    workspace.judge_with_input("add p x", "2 1").exits(0);
    workspace
        .write("problems/p/tests/y.in", "100 1")
        .judge("bless")
        .exits(2)
        .stderr_has("A is too large");
}

#[test]
fn gen_writes_cases_and_replaces_them_only_when_asked() {
    let workspace = problem_with_validator();
    let listing = |a: u8| {
        format!("groups.big.points = 1\ngenerate = [{{ case = 'big/max', args = ['{a}', '9'] }}]")
    };
    let files = || {
        ["in", "out"]
            .map(|extension| workspace.read(format!("problems/p/tests/big/max.{extension}")))
    };
    workspace
        .write_settings(&listing(1))
        .judge("run")
        .exits(2)
        .stderr_has("lacks its generated case big/max");
    workspace.judge("gen").exits(0);
    workspace.judge("gen").exits(0).stdout_has("up to date");
    workspace
        .write_settings(&listing(2))
        .judge("check")
        .exits(0)
        .stdout_has("big/max has drifted");
    workspace.judge("gen").exits(1).stdout_has("--overwrite");
    assert_eq!(files(), ["1 9\n", "10\n"]);
    workspace
        .remove("problems/p/tests/big/max.out")
        .judge("gen")
        .exits(1);
    assert!(
        !workspace.path("problems/p/tests/big/max.out").exists(),
        "the answer to another input was written"
    );
    workspace.judge("gen --overwrite").exits(0);
    assert_eq!(files(), ["2 9\n", "11\n"]);
}

#[test]
fn gen_refuses_a_generator_that_fails_or_varies() {
    let workspace = problem_with_validator();
    workspace
        .write_settings("generate = [{ case = 'x', args = [] }]")
        .write("problems/p/generator.c", c_main("return 4;"));
    workspace
        .judge("gen")
        .exits(2)
        .stderr_has("exited with code 4");
    workspace
        .write(
            "problems/p/generator.c",
            c_main(r#"printf("1 %d\n", getpid());"#),
        )
        .judge("gen")
        .exits(2)
        .stderr_has("two different inputs");
    workspace
        .write_settings("generate = [{ case = '../x', args = [] }]")
        .judge("gen")
        .exits(2)
        .stderr_has("problem.toml:1");
}
